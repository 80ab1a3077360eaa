/** A date as the number YYYYMMDD, with 00 for a missing month or day. NaN is unknown. */
export type Day = number;

const DATE = /^(\d{4})(?:-(\d\d)(?:-(\d\d))?)?(?![\d-])/;
const DAY_MS = 86_400_000;

export function parseDay(value: unknown): Day {
  const match = typeof value === "string" || typeof value === "number" ? DATE.exec(String(value)) : null;
  return match ? Number(match[1]) * 10_000 + Number(match[2] ?? 0) * 100 + Number(match[3] ?? 0) : Number.NaN;
}

export const yearOf = (day: Day): number => Math.floor(day / 10_000);

/** Whole years. A partial date counts from its first day. */
export const yearsBetween = (from: Day, to: Day): number => Math.floor((to - from) / 10_000);

function dayNumber(day: Day): number {
  return Date.UTC(yearOf(day), (Math.floor(day / 100) % 100 || 1) - 1, day % 100 || 1) / DAY_MS;
}

export const daysBetween = (from: Day, to: Day): number => dayNumber(to) - dayNumber(from);

/** Days to the nearest anniversary of `from`; unknown unless it has a day of the month. */
export function daysFromAnniversary(from: Day, to: Day): number {
  if (from % 100 === 0) return Number.NaN;
  const last = from + yearsBetween(from, to) * 10_000;
  return Math.min(daysBetween(last, to), daysBetween(to, last + 10_000));
}

/** Orders a date against a bound, as finely as the bound is given; NaN if the date is too coarse to tell. */
export function compareDays(day: Day, bound: Day): number {
  for (const unit of [10_000, 100, 1]) {
    const [ours, theirs] = [Math.floor(day / unit), Math.floor(bound / unit)];
    if (unit < 10_000 && theirs % 100 === 0) break;
    if (unit < 10_000 && ours % 100 === 0) return Number.NaN;
    if (ours !== theirs) return ours - theirs;
  }
  return 0;
}
