import { DateTime, Duration, Info, type Zone } from "luxon";
import { type ChartQuery, STEPS, type Step } from "../../contracts/charts.ts";
import { NamedropError } from "../../contracts/errors.ts";

const MAX_POINTS = 2000;
/** A step is chosen to give no more points than this. */
const FITTING_POINTS = 100;

/** Epoch milliseconds; `to` is exclusive, and an open end is infinite. */
export interface Interval {
  from: number;
  to: number;
}

export interface Period extends Interval {
  zone: Zone;
}

const refuse = (message: string): NamedropError => new NamedropError("BAD_QUERY", message);

export const isoOf = (time: number, zone: Zone): string =>
  DateTime.fromMillis(time, { zone }).toISO({ suppressMilliseconds: true }) as string;

/** A day, month or year as `to` means its end. */
function readBound(name: "from" | "to", written: string, zone: Zone): DateTime {
  // In a URL, a plus that was not escaped reads as a space.
  const text = written
    .toUpperCase()
    .replace(/^([\d-]{10}) /, "$1T")
    .replace(" ", "+");
  const time = DateTime.fromISO(text, { zone });
  if (!time.isValid || !/^\d{4}(?:-\d\d(?:-\d\d(?:T.+)?)?)?$/.test(text)) {
    throw refuse(`${name}: expected a day such as 2024-06-01, or a time such as 2024-06-01T12:00:00Z`);
  }
  if (name === "from" || text.includes("T")) return time;
  return time.endOf((["year", "month", "day"] as const)[text.split("-").length - 1]).plus(1);
}

export function readPeriod(query: Pick<ChartQuery, "from" | "to" | "days" | "tz">, now: number): Period {
  const zone = Info.normalizeZone(query.tz);
  if (!zone.isValid) throw refuse("tz: expected a time zone such as Europe/Paris or UTC+5:30");
  if (query.days && query.from) throw refuse("give from or days, not both");
  let from = query.from ? readBound("from", query.from, zone) : undefined;
  let to = query.to ? readBound("to", query.to, zone) : undefined;
  if (query.days) {
    to ??= DateTime.fromMillis(now, { zone }).endOf("day").plus(1);
    from = to.minus({ days: query.days });
  }
  if (from && to && from >= to) throw refuse("from must be before to");
  return { from: from?.toMillis() ?? Number.NEGATIVE_INFINITY, to: to?.toMillis() ?? Number.POSITIVE_INFINITY, zone };
}

/** The period of the same length that ends where this one begins. Days are calendar days, of 23 to 25 hours. */
export function periodBefore({ from, to, zone }: Period, now: number): Interval | undefined {
  const end = Number.isFinite(to) ? to : now;
  if (!Number.isFinite(from) || end <= from) return undefined;
  const start = DateTime.fromMillis(from, { zone });
  const length = DateTime.fromMillis(end, { zone }).diff(start, ["days", "milliseconds"]);
  return { from: start.minus(length).toMillis(), to: from };
}

export function describePeriod({ from, to, zone }: Period): { from: string | null; to: string | null; tz: string } {
  const bound = (time: number): string | null => (Number.isFinite(time) ? isoOf(time, zone) : null);
  return { from: bound(from), to: bound(to), tz: zone.name };
}

/** Cuts a finite period at the start of each hour, day or longer step. */
export function divide({ from, to, zone }: Period, given?: Step): { step: Step; parts: Interval[] } {
  const pointsAt = (step: Step): number => (to - from) / Duration.fromObject({ [step]: 1 }).toMillis();
  const step = given ?? STEPS.find((step) => pointsAt(step) <= FITTING_POINTS) ?? "year";
  if (given && pointsAt(given) > MAX_POINTS) {
    throw refuse(`step: at most ${MAX_POINTS} points; take a longer step or a shorter period`);
  }
  const stride = { [step]: Math.ceil(pointsAt(step) / (given ? MAX_POINTS : FITTING_POINTS)) };
  const parts: Interval[] = [];
  for (let start = from; start < to; ) {
    const first = DateTime.fromMillis(start, { zone }).startOf(step);
    const next = first.plus(stride);
    // A day that begins at one o'clock is followed by one that does not; an hour may be cut short by a clock change.
    const aligned = next.hour === 0 || step === "hour" ? next : next.startOf("day");
    const end = Math.min(aligned.toMillis() > start ? aligned.toMillis() : aligned.plus(stride).toMillis(), to);
    parts.push({ from: start, to: end });
    start = end;
  }
  return { step, parts };
}
