/** A date as the number YYYYMMDD, with 00 for a missing month or day. NaN is unknown. */
export type Day = number;

const DATE = /^\s*(\d{4})(?:[-/.](\d\d?|\?\?)(?:[-/.](\d\d?|\?\?))?)?(?![\d/.-])/;

/** Reads a date that starts with its year. A month or day of `00` or `??` is missing. */
export function parseDay(value: unknown): Day {
  const match = typeof value === "string" || typeof value === "number" ? DATE.exec(String(value)) : null;
  if (!match) return Number.NaN;
  const year = Number(match[1]);
  const month = Number(match[2]) || 0;
  const day = month === 0 ? 0 : Number(match[3]) || 0;
  return year === 0 || month > 12 || day > 31 ? Number.NaN : year * 10_000 + month * 100 + day;
}

export const yearOf = (day: Day): number => Math.floor(day / 10_000);

/** Whole years. A partial date counts from its first day. */
export const yearsBetween = (from: Day, to: Day): number => Math.floor((to - from) / 10_000);

/** Counts from March, so that a leap day ends its year. */
function dayNumber(day: Day): number {
  const month = Math.floor(day / 100) % 100 || 1;
  const year = yearOf(day) - (month < 3 ? 1 : 0);
  const leapDays = Math.floor(year / 4) - Math.floor(year / 100) + Math.floor(year / 400);
  return year * 365 + leapDays + Math.floor((153 * ((month + 9) % 12) + 2) / 5) + (day % 100 || 1);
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
