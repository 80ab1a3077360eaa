import type {
  Chart,
  ChartQuery,
  CommentPage,
  CommentsQuery,
  CountedComment,
  EntityQuery,
  EntityReport,
  MentionsQuery,
  Status,
} from "../../contracts/charts.ts";
import { readComments } from "../count/counted-comment.ts";
import type { Counter } from "../count/counter.ts";
import type { Id } from "../count/entry.ts";
import { STRIDE, timeAt } from "../count/series.ts";
import { Best } from "./best.ts";
import { makeChart } from "./chart.ts";
import { type Catalogs, Directory } from "./directory.ts";
import { Meter } from "./meter.ts";
import { describePeriod, divide, isoOf } from "./period.ts";
import { Selection } from "./selection.ts";

/** The period of a rising chart that names no start. */
const RISING_DAYS = 7;
const EXPORTED_AT_ONCE = 500;

const toIso = (time: number | null): string | null => (time === null ? null : new Date(time).toISOString());

/** Answers queries from a counter's tally, with what the catalogs know. */
export class Charts {
  private readonly counter: Counter;
  private readonly catalogs: () => Catalogs;
  private readonly meter = new Meter();
  private directory?: Directory;

  constructor(counter: Counter, catalogs: () => Catalogs) {
    this.counter = counter;
    this.catalogs = catalogs;
  }

  /** Does the work that the next query would otherwise begin with. */
  prepare(): Directory {
    const { tally } = this.counter;
    const catalogs = this.catalogs();
    if (this.directory?.tally !== tally || this.directory.catalogs !== catalogs) {
      this.directory = new Directory(tally, catalogs);
    }
    tally.settle();
    this.directory.update();
    this.meter.fit(tally);
    return this.directory;
  }

  chart(query: ChartQuery): Chart {
    const days = query.by === "rising" && !query.from ? (query.days ?? RISING_DAYS) : query.days;
    return makeChart(this.select({ ...query, days }), query);
  }

  entity(query: EntityQuery): EntityReport {
    const selection = this.select(query);
    const { entities, period, sourceNames } = selection;
    const [series] = entities;
    const { step, parts } = divide(selection.span(entities), query.step);
    const history = parts.map((part) => ({
      time: isoOf(part.from, period.zone),
      ...selection.measure(series, part).counts(),
    }));
    const topics = selection.byTopic(series);
    const meter = selection.measure(series);
    const sources = meter.sources
      .map((source) => ({ source: sourceNames[source], people: meter.bySource[source] }))
      .sort((a, b) => b.people - a.people || (a.source < b.source ? -1 : 1));
    return {
      ...selection.describe(series),
      ...describePeriod(period),
      ...meter.counts(),
      step,
      history,
      sources,
      topics,
    };
  }

  /** The comments behind an entity's numbers. */
  async comments(query: CommentsQuery): Promise<CommentPage> {
    const selection = this.select(query);
    const { tally } = this.counter;
    const end = query.offset + query.limit;
    const seen = new Uint8Array(tally.size);
    type Found = { row: number; time: number };
    const compare = (a: Found, b: Found): number => b.time - a.time || tally.compareRows(b.row, a.row);
    const newest = new Best(end, compare);
    let total = 0;
    selection.eachMention(selection.entities[0], (row, time) => {
      if (seen[row]) return;
      seen[row] = 1;
      total++;
      newest.offer({ row, time });
    });
    const ids = newest
      .sorted()
      .slice(query.offset)
      .map(({ row }) => tally.id(row));
    return { total, comments: await this.read(ids) };
  }

  /** The comments that a query selects, each with only the mentions that it selects. Refuses a bad query at once. */
  mentions(query: MentionsQuery): AsyncIterable<CountedComment[]> {
    const selection = this.select(query);
    const { tally } = this.counter;
    const wanted = new Set(selection.entities.flatMap((one) => selection.groupOf(one)).map(({ entity }) => entity));
    const selected = new Uint8Array(tally.size);
    for (const series of selection.entities) {
      selection.eachMention(series, (row) => {
        selected[row] = 1;
      });
    }
    const read = (ids: Id[]): Promise<CountedComment[]> => this.read(ids);
    return (async function* () {
      for (let row = 0; row < selected.length; ) {
        const ids: Id[] = [];
        for (; row < selected.length && ids.length < EXPORTED_AT_ONCE; row++)
          if (selected[row]) ids.push(tally.id(row));
        const comments = await read(ids);
        yield comments.map((one) => ({ ...one, mentions: one.mentions.filter(({ entity }) => wanted.has(entity)) }));
      }
    })();
  }

  summary(): Omit<Status, "state" | "cause" | "lag"> {
    const directory = this.prepare();
    const { tally, head } = this.counter;
    const now = this.counter.clock();
    let latest: number | null = null;
    for (const series of tally.series) {
      const end = series.find(now + 1);
      if (end > 0) latest = Math.max(latest ?? Number.NEGATIVE_INFINITY, timeAt(series.items, end - STRIDE));
    }
    return {
      revision: head.revision,
      countedAt: toIso(head.countedAt),
      ...tally.totals,
      expired: head.expired,
      skipped: head.skipped,
      latest: toIso(latest),
      types: directory.types(),
      sources: [...tally.sources.keys()].filter(Boolean).sort(),
      topics: tally.topicSets.names.toSorted(),
    };
  }

  private select(query: MentionsQuery): Selection {
    return new Selection(this.prepare(), this.meter, query, this.counter.clock());
  }

  private async read(ids: Id[]): Promise<CountedComment[]> {
    return (await readComments(this.counter.ledger, ids)).filter((comment) => comment !== undefined);
  }
}
