import type { Step } from "../../../shared/contracts/charts.ts";

export const number = (value: number): string => value.toLocaleString("en");
export const signed = (value: number): string => (value > 0 ? "+" : "") + number(value).replace("-", "−");
export const percent = (share: number): string => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`);
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${number(count)} ${count === 1 ? one : many}`;
export const capital = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
export const sourceName = (source: string | null): string => source || "no source";

const DAY = { day: "numeric", month: "short", year: "numeric" } as const;
const FORMS: Record<Step, Intl.DateTimeFormatOptions> = {
  hour: { ...DAY, hour: "2-digit", minute: "2-digit" },
  day: DAY,
  week: DAY,
  month: { month: "short", year: "numeric" },
  year: { year: "numeric" },
};

/** Shows the clock time that an ISO time has in its own zone, moved by so many milliseconds. */
export function when(iso: string, step: Step, shift = 0): string {
  const clock = Date.parse(iso.replace(/(?:Z|[+-]\d\d:\d\d)$/, "Z")) + shift;
  return new Date(clock).toLocaleString("en-GB", { ...FORMS[step], timeZone: "UTC" });
}

export function periodText({ from, to, tz }: { from: string | null; to: string | null; tz: string }): string {
  const bound = (iso: string, shift: number): string =>
    iso.includes("T00:00:00") ? when(iso, "day", shift) : when(iso, "hour");
  if (from && to) return `${[...new Set([bound(from, 0), bound(to, -1)])].join(" – ")} (${tz})`;
  if (from) return `Since ${bound(from, 0)} (${tz})`;
  return to ? `Up to ${bound(to, -1)} (${tz})` : "All time";
}
