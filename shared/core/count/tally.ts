import { doubled } from "../tables/int-list.ts";
import { KeyTable, MISSING } from "../tables/key-table.ts";
import { type Entry, type Evidence, highOf, type Id, joinId, lowOf, personOf, SENTIMENTS, timeOf } from "./entry.ts";
import {
  ANONYMOUS_BIT,
  MARKS,
  PASTE,
  PERSON,
  ROW,
  Series,
  SOURCE,
  STRIDE,
  setTime,
  UNDATED_BIT,
  VERSION_SHIFT,
} from "./series.ts";
import { TopicSets } from "./topic-sets.ts";

/** Work that is put off until a query needs it is done anyway after so many changes. */
const MAX_UNSETTLED = 2000;
const LEAST_WASTE = 100_000;

const Kind = { Absent: 0, Erased: 1, Spam: 2, Plain: 3, Mentioning: 4 } as const;

function kindOf(entry: Entry | null): number {
  if (!entry?.post) return entry ? Kind.Erased : Kind.Absent;
  if (!entry.post.evidence) return Kind.Spam;
  return entry.post.evidence.mentions.length > 0 ? Kind.Mentioning : Kind.Plain;
}

const intern = (table: KeyTable, id: Id | null): number => (id ? table.intern(highOf(id), lowOf(id)) : MISSING);

/** A ledger's entries without their text, arranged for charts: a row for each comment, a series for each entity. */
export class Tally {
  readonly series: Series[] = [];
  /** The empty name stands for comments without a source. */
  readonly sources = new Map<string, number>();
  readonly topicSets = new TopicSets();
  readonly persons = new KeyTable();
  readonly pastes = new KeyTable();
  private readonly byEntity = new Map<string, Series>();
  private readonly rows = new KeyTable();
  private readonly inputKeys = new KeyTable();
  private readonly byKind = [0, 0, 0, 0, 0];
  private readonly columns: Record<"high" | "low" | "kind" | "version" | "inputKey" | "topicSet", Int32Array> = {
    high: new Int32Array(64),
    low: new Int32Array(64),
    kind: new Int32Array(64),
    version: new Int32Array(64),
    inputKey: new Int32Array(64),
    topicSet: new Int32Array(64),
  };
  private readonly times: number[] = [];
  /** By row: the series that it is in. */
  private readonly homes: (Series | Series[] | undefined)[] = [];
  private readonly grown = new Set<Series>();
  /** The times at which a series holds mentions that were replaced. */
  private readonly stale = new Map<Series, Set<number>>();
  private readonly mention = new Int32Array(STRIDE);
  private replaced = 0;

  /** How many rows there are. */
  get size(): number {
    return this.times.length;
  }

  get totals(): { comments: number; mentioning: number; spam: number; erased: number } {
    const [, erased, spam, plain, mentioning] = this.byKind;
    return { comments: spam + plain + mentioning, mentioning, spam, erased };
  }

  /** Rows are never freed, so after retention has dropped most comments a new tally is much smaller. */
  get isMostlyWaste(): boolean {
    return this.byKind[Kind.Absent] > Math.max(LEAST_WASTE, this.rows.size / 2);
  }

  /** By row. */
  get topicSetOf(): Int32Array {
    return this.columns.topicSet;
  }

  /** By row: 1 if its comment has the topic. */
  rowsOn(topic: string): Uint8Array {
    const having = this.topicSets.having(topic);
    const { topicSet } = this.columns;
    const rows = new Uint8Array(this.size);
    for (let row = 0; row < rows.length; row++) rows[row] = having[topicSet[row]];
    return rows;
  }

  find(entity: string): Series | undefined {
    return this.byEntity.get(entity);
  }

  seriesOf(entity: string, type: string, name: string): Series {
    let series = this.byEntity.get(entity);
    if (!series) {
      series = new Series(entity, this.series.length, type, name);
      this.byEntity.set(entity, series);
      this.series.push(series);
    } else if (series.name !== name || series.type !== type) Object.assign(series, { type, name });
    return series;
  }

  id(row: number): Id {
    return joinId(this.columns.high[row], this.columns.low[row]);
  }

  set(id: Id, entry: Entry | null): void {
    const row = this.rowOf(id);
    const { kind, inputKey } = this.columns;
    const post = entry?.post;
    this.retire(row);
    this.byKind[kind[row]]--;
    kind[row] = kindOf(entry);
    this.byKind[kind[row]]++;
    inputKey[row] = intern(this.inputKeys, post?.inputKey ?? null);
    this.times[row] = post ? timeOf(post) : Number.NaN;
    if (post?.evidence) this.add(id, row, post.evidence, post.created === null);
    if (this.replaced > Math.max(MAX_UNSETTLED, this.rows.size / 4)) this.settle();
  }

  /** Brings every series up to date. Call it before reading one. */
  settle(): void {
    for (const series of this.grown) series.settle(this.compareRows);
    for (const [series, times] of this.stale) series.sweep(times, this.columns.version);
    this.grown.clear();
    this.stale.clear();
    this.replaced = 0;
  }

  /** By id, so that the order does not depend on arrival. */
  readonly compareRows = (a: number, b: number): number =>
    this.columns.high[a] - this.columns.high[b] || this.columns.low[a] - this.columns.low[b];

  /** The comments that are older than a time. */
  before(time: number): Id[] {
    return this.select((row) => this.times[row] < time);
  }

  /** The comments that came under one of these input keys. */
  withInputKey(keys: Id[]): Id[] {
    const wanted = new Set(keys.map((key) => this.inputKeys.get(highOf(key), lowOf(key))));
    wanted.delete(MISSING);
    return wanted.size > 0 ? this.select((row) => wanted.has(this.columns.inputKey[row])) : [];
  }

  private select(holds: (row: number) => boolean): Id[] {
    const ids: Id[] = [];
    for (let row = 0; row < this.times.length; row++) if (holds(row)) ids.push(this.id(row));
    return ids;
  }

  private rowOf(id: Id): number {
    const { columns } = this;
    const high = highOf(id);
    const low = lowOf(id);
    const row = this.rows.intern(high, low);
    if (row < this.times.length) return row;
    if (row === columns.high.length) {
      for (const name of Object.keys(columns) as (keyof typeof columns)[]) columns[name] = doubled(columns[name]);
    }
    columns.high[row] = high;
    columns.low[row] = low;
    this.times.push(Number.NaN);
    this.homes.push(undefined);
    this.byKind[Kind.Absent]++;
    return row;
  }

  private retire(row: number): void {
    const homes = this.homes[row];
    if (!homes) return;
    for (const series of [homes].flat()) {
      this.stale.set(series, (this.stale.get(series) ?? new Set<number>()).add(this.times[row]));
    }
    this.homes[row] = undefined;
    this.columns.version[row]++;
    this.replaced++;
  }

  private add(id: Id, row: number, { source, author, paste, mentions, topics }: Evidence, undated: boolean): void {
    const { mention, sources } = this;
    if (!sources.has(source ?? "")) sources.set(source ?? "", sources.size);
    this.columns.topicSet[row] = this.topicSets.intern(topics);
    if (mentions.length === 0) return;
    const marks =
      (this.columns.version[row] << VERSION_SHIFT) | (+!author << ANONYMOUS_BIT) | (+undated << UNDATED_BIT);
    setTime(mention, this.times[row]);
    mention[ROW] = row;
    mention[PERSON] = intern(this.persons, author ? personOf(source, author) : id);
    mention[PASTE] = intern(this.pastes, paste) + 1;
    mention[SOURCE] = sources.get(source ?? "") as number;
    const homes = mentions.map(({ entity, type, name, sentiment }) => {
      const series = this.seriesOf(entity, type, name);
      mention[MARKS] = marks + SENTIMENTS.indexOf(sentiment);
      series.add(mention);
      this.grown.add(series);
      return series;
    });
    this.homes[row] = homes.length === 1 ? homes[0] : homes;
  }
}
