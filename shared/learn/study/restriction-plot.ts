import type { LabelledComment } from "../../contracts/comment.ts";
import { NamedropError } from "../../contracts/errors.ts";
import type { NamedCatalog } from "../../core/annotate/finder.ts";
import { type Day, parseDay } from "../../core/catalog/dates.ts";
import { countLeft } from "../../core/restrict/count.ts";
import { compileCondition, Truth } from "../../core/restrict/evaluate.ts";
import { parseRestriction } from "../../core/restrict/parse.ts";
import { type Axis, plot, type Series } from "../plot.ts";
import { type NaiveReading, naivePrecision, readNaively } from "./naive-spots.ts";
import { type Point, randomLine } from "./random-line.ts";

/** NaN if no comment has a date. */
export function latestDay(comments: readonly LabelledComment[]): Day {
  return comments.reduce((latest, { createdAt }) => Math.max(latest, parseDay(createdAt) || 0), 0) || Number.NaN;
}

/** What restrictions together leave of the catalog on a day, and naive precision under them on each comment's `dayOf`. */
export function restrictedPoint(
  readings: readonly NaiveReading[],
  { compiled, domain }: NamedCatalog,
  expressions: string[],
  day: Day,
  dayOf: (comment: LabelledComment) => Day = () => day,
): Point {
  const meets = compileCondition({ kind: "and", parts: expressions.map(parseRestriction) }, compiled, domain.rules);
  return {
    share: (100 * countLeft(compiled, meets, day, Truth.Yes).entities) / compiled.catalog.size,
    precision: naivePrecision(readings, ({ entity }, { comment }) => meets(entity, dayOf(comment)) === Truth.Yes),
  };
}

function percentAxis(label: string, values: number[], steps: number[]): Axis {
  const least = Math.min(...values.filter((value) => value > 0), 10);
  const ticks = [-4, -3, -2, -1, 0, 1].flatMap((power) => steps.map((step) => Number(`${step}e${power}`)));
  const first = ticks.findLastIndex((tick) => tick <= least);
  return { label, ticks: [...ticks.slice(Math.max(first, 0)), 100], log: true };
}

/** Naive precision against the share of the catalog kept, on log-log axes. */
export function sharePlot(lines: Record<string, Point[]>, marks: Record<string, Point[]>): string {
  const seriesOf = (named: Record<string, Point[]>, scatter: boolean): Series[] =>
    Object.entries(named).map(([name, points]) => ({
      name,
      scatter,
      points: points.map(({ share, precision }) => ({ x: share, y: precision })),
    }));
  const series = [...seriesOf(lines, false), ...seriesOf(marks, true)];
  const along = (axis: "x" | "y"): number[] => series.flatMap(({ points }) => points.map((point) => point[axis]));
  return plot(
    "Naive precision against the share of the catalog kept",
    percentAxis("entities kept, %", along("x"), [1]),
    percentAxis("precision, %", along("y"), [1, 2, 5]),
    series,
  );
}

/** A user's restrictions beside random draws of their catalog, on their own labelled comments. */
export function restrictionPlot(
  comments: readonly LabelledComment[],
  catalogs: NamedCatalog[],
  expressions: string[],
): string {
  if (catalogs.length > 1) throw new NamedropError("BAD_SETTING", "--restriction-plot takes one --catalog");
  const [catalog] = catalogs;
  const readings = readNaively(comments, catalog.compiled);
  const lines = { "random draws": randomLine(readings, catalog.compiled.catalog) };
  if (expressions.length === 0) return sharePlot(lines, {});
  const point = restrictedPoint(readings, catalog, expressions, latestDay(comments), ({ createdAt }) =>
    parseDay(createdAt),
  );
  return sharePlot(
    lines,
    Number.isNaN(point.precision) ? { "--restrict finds nothing": [] } : { "--restrict": [point] },
  );
}
