import type { MentionsQuery, Named, TopicCounts } from "../../contracts/charts.ts";
import { NamedropError } from "../../contracts/errors.ts";
import { ROW, type Series, SOURCE, STRIDE, timeAt } from "../count/series.ts";
import { breakDown } from "./breakdown.ts";
import { type Directory, nameOf } from "./directory.ts";
import { ANY_SOURCE, type Meter, type Sieve } from "./meter.ts";
import { type Interval, isoOf, type Period, readPeriod } from "./period.ts";

/** Matches no mention. */
const UNKNOWN_SOURCE = -2;

/** The entities, source, topic and period that a query asks about. It holds until the tally next changes. */
export class Selection {
  readonly period: Period;
  readonly entities: Series[];
  readonly sourceNames: string[];
  readonly now: number;
  private readonly directory: Directory;
  private readonly meter: Meter;
  private readonly sieve: Sieve;
  private readonly rollup: boolean;

  constructor(directory: Directory, meter: Meter, query: MentionsQuery, now: number) {
    const { sources } = directory.tally;
    this.directory = directory;
    this.meter = meter;
    this.now = now;
    this.period = readPeriod(query, now);
    this.sieve = {
      source: query.source === undefined ? ANY_SOURCE : (sources.get(query.source) ?? UNKNOWN_SOURCE),
      rows: query.topic === undefined ? undefined : directory.tally.rowsOn(query.topic),
    };
    this.sourceNames = [...sources.keys()];
    this.rollup = query.rollup;
    if (directory.catalogs.length === 0 && (query.rollup || query.where)) {
      throw new NamedropError("NO_CATALOG", "rollup and where need a catalog; run namedrop catalog load FILE");
    }
    this.entities = query.entity === undefined ? this.choose(query) : [this.find(query.entity)];
  }

  /** The result is overwritten by the next call. */
  measure(series: Series, interval: Interval = this.period): Meter {
    return this.meter.measure(this.groupOf(series), interval, this.sieve);
  }

  /** It too overwrites what `measure` gave. */
  byTopic(series: Series): TopicCounts[] {
    return breakDown(this.directory.tally, this.meter, this.groupOf(series), this.period, this.sieve);
  }

  groupOf(series: Series): readonly Series[] {
    return this.directory.group(series, this.rollup && this.directory.owner(series) === series);
  }

  describe(series: Series): Named & { owner: Named | null } {
    const owner = this.directory.owner(series);
    return { ...nameOf(series), owner: owner === series ? null : nameOf(owner) };
  }

  /** The period, with an open end closed at the first or last mention. Mentions in the future do not stretch it. */
  span(entities: Series[]): Period {
    const { period } = this;
    const until = Number.isFinite(period.to) ? period.to : this.now + 1;
    let first = Number.POSITIVE_INFINITY;
    let last = Number.NEGATIVE_INFINITY;
    for (const series of entities.flatMap((one) => this.groupOf(one))) {
      const start = series.find(period.from);
      const end = series.find(until, start);
      if (start === end) continue;
      first = Math.min(first, timeAt(series.items, start));
      last = Math.max(last, timeAt(series.items, end - STRIDE));
    }
    const from = Number.isFinite(period.from) ? period.from : Math.min(first, until);
    return { from, to: Number.isFinite(period.to) ? period.to : Math.max(from, last + 1), zone: period.zone };
  }

  /** Visits the comment of each mention that counts for an entity, the newest of each series first. */
  eachMention(entity: Series, visit: (row: number, time: number) => void): void {
    const { source, rows } = this.sieve;
    for (const series of this.groupOf(entity)) {
      const { items } = series;
      const start = series.find(this.period.from);
      for (let at = series.find(this.period.to, start) - STRIDE; at >= start; at -= STRIDE) {
        const row = items[at + ROW];
        if ((source === ANY_SOURCE || items[at + SOURCE] === source) && rows?.[row] !== 0)
          visit(row, timeAt(items, at));
      }
    }
  }

  private find(entity: string): Series {
    const series = this.directory.tally.find(entity);
    if (
      series &&
      this.directory
        .group(series, true)
        .concat(series)
        .some(({ length }) => length > 0)
    )
      return series;
    throw new NamedropError("NOT_FOUND", "no counted comment mentions this entity");
  }

  private choose({ type, where }: MentionsQuery): Series[] {
    const { directory, period } = this;
    const day = isoOf(Math.min(period.to - 1, this.now), period.zone).slice(0, 10);
    const passes = where ? directory.filter(where, day) : undefined;
    const wanted = type === undefined ? undefined : this.readType(type);
    return directory.tally.series.filter(
      (series) =>
        (wanted === undefined || series.type === wanted) &&
        (!this.rollup || directory.owner(series) === series) &&
        (!passes || passes(series)),
    );
  }

  /** Without a catalog, a type that nobody has mentioned cannot be told from a mistyped one. */
  private readType(type: string): string {
    const known = this.directory.types();
    const found =
      known.find((name) => name === type) ?? known.find((name) => name.toLowerCase() === type.toLowerCase());
    if (found || this.directory.catalogs.length === 0) return found ?? type;
    throw new NamedropError("BAD_QUERY", `type: expected one of ${known.join(", ")}`);
  }
}
