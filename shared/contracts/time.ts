import { NamedropError } from "./errors.ts";

// Matches nearly every real time, and only valid ones; the last days of a month take the long way.
const SURELY_VALID =
  /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|[+-](?:0\d|1[0-4]):[0-5]\d)$/;
const RFC_3339 = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)$/;
const CLOCK =
  /(?:t|,? (?:at )?)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?(?:([ap])\.?m\.?)? ?(?:z|utc|gmt)? ?(?:([+-])(\d\d?):?([0-5]\d)?)?(?: utc| \(.*\))?(?= |$)/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]* /;
const MONTHS = "january february march april may june july august september october november december".split(" ");
const SERIAL = /^\d{5}(?:[.,]\d+)?$/;
const MAX_LENGTH = 100;

/** How to read a date such as 01/02/2009. */
export type DateOrder = "day-first" | "month-first";

type Day = [year: number, month: number, day: number];

/**
 * Reads a time as people and programs write it, and gives it as ISO 8601. An RFC 3339 time is kept as it is; any other
 * is given in UTC, and taken to be in UTC if it names no zone. A day without a time stays a day.
 */
export function readTime(value: unknown, field: string, order?: DateOrder): string {
  if (typeof value === "string" && SURELY_VALID.test(value)) return value;
  const written = typeof value === "string" || typeof value === "number" ? String(value).normalize("NFKC").trim() : "";
  const time = written.length > MAX_LENGTH ? undefined : (readEpoch(written) ?? readWritten(written, field, order));
  if (time === undefined) {
    const hint = SERIAL.test(written) ? ", and not a spreadsheet's day number; format the column as dates" : "";
    throw new NamedropError("BAD_COMMENT", `${field}: expected a date such as 2009-10-29, or an epoch time${hint}`);
  }
  return RFC_3339.test(written) ? written : time;
}

const toIso = (milliseconds: number): string => new Date(milliseconds).toISOString().replace(".000Z", "Z");

/** The size tells seconds from milli-, micro- and nanoseconds, for every time since 1973. */
function readEpoch(written: string): string | undefined {
  if (!/^\d{9,19}(?:\.\d+)?$/.test(written)) return undefined;
  let milliseconds = Number(written) * 1000;
  while (milliseconds >= 1e14) milliseconds /= 1000;
  return toIso(Math.round(milliseconds));
}

function readWritten(written: string, field: string, order?: DateOrder): string | undefined {
  const text = written.toLowerCase().replace(/\s+/g, " ");
  const found = readDay(text.replace(CLOCK, "").replace(WEEKDAY, ""), field, order);
  if (!found) return undefined;
  const [year, month, day] = found;
  const midnight = new Date(Date.UTC(year, month - 1, day));
  if (midnight.getUTCFullYear() !== year || midnight.getUTCMonth() !== month - 1) return undefined;

  const clock = CLOCK.exec(text);
  if (!clock) return midnight.toISOString().slice(0, 10);
  const [, hour, minute, second = 0, fraction = 0, half, sign, zoneHour = 0, zoneMinute = 0] = clock;
  if (+hour > (half ? 12 : 23) || +minute > 59 || +second > 59 || +zoneHour > 14) return undefined;
  const hours = half ? (+hour % 12) + (half === "p" ? 12 : 0) : +hour;
  const zone = (sign === "-" ? -1 : 1) * (+zoneHour * 60 + +zoneMinute);
  const seconds = (hours * 60 + +minute - zone) * 60 + Number(`${second}.${fraction}`);
  return toIso(midnight.getTime() + Math.round(seconds * 1000));
}

function readDay(text: string, field: string, order?: DateOrder): Day | undefined {
  const spaced = text.replace(/^(\d{4})(\d\d)(\d\d)$/, "$1 $2 $3").replace(/(?<=\d)(?:st|nd|rd|th)\b(?: of)?/, "");
  const parts = spaced.split(/[ ,./-]+/);
  if (parts.length !== 3) return undefined;
  const [a, b, c] = parts;
  const month = (part: string): number =>
    part.length < 3 ? Number(part) : MONTHS.findIndex((name) => name.startsWith(part)) + 1;
  if (/^\d{4}$/.test(a)) return /^\d\d?$/.test(c) ? [+a, month(b), +c] : undefined;
  if (!/^\d{4}$/.test(c)) return undefined;
  if (Number.isNaN(+a)) return [+c, month(a), +b];
  if (Number.isNaN(+b)) return [+c, month(b), +a];
  if (order ? order === "month-first" : +b > 12) return [+c, +a, +b];
  // Whoever writes a date with dots puts the day first.
  if (order || +a > 12 || +a === +b || text.includes(".")) return [+c, +b, +a];
  const cure = "give --date-order day-first or month-first, or write it as YYYY-MM-DD";
  throw new NamedropError("BAD_COMMENT", `${field}: ${text} may be day or month first; ${cure}`);
}

/** Reads a date that may lack its day or month, and gives it as `YYYY[-MM[-DD]]`. */
export function readDate(value: unknown, field: string, order?: DateOrder): string {
  const written = String(value).trim();
  const year = /^(\d{4})(?:\.0|-00(?:-00)?)?$/.exec(written);
  if (year) return year[1];
  const month = /^(\d{4})[-/](\d\d?)(?:-00)?$/.exec(written) ?? /^(\d\d?|[a-z]+)[ ,./-]+(\d{4})$/i.exec(written);
  if (!month) return readTime(value, field, order).slice(0, 10);
  const [first, second] = month[1].length === 4 && +month[1] > 0 ? [month[1], month[2]] : [month[2], month[1]];
  return readTime(`${first} ${second} 1`, field).slice(0, 7);
}
