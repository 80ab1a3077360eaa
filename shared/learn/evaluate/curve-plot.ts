import { THRESHOLDS } from "../../core/annotate/annotator.ts";
import { type Axis, plot } from "../plot.ts";
import type { Report } from "./report.ts";

function percentAxis(label: string, values: number[]): Axis {
  const least = Math.min(Math.floor(Math.min(...values) / 10) * 10, 80);
  return { label, ticks: Array.from({ length: (100 - least) / 10 + 1 }, (_, at) => least + at * 10) };
}

/** Precision against recall as the threshold moves, with the presets marked. */
export function curvePlot(curves: Record<string, Report["curve"]>): string {
  const presets = new Map(Object.entries(THRESHOLDS).map(([name, threshold]): [number, string] => [threshold, name]));
  const series = Object.entries(curves).map(([name, curve], at) => ({
    name,
    points: curve.map(({ recall, precision, threshold }) => ({
      x: recall,
      y: precision,
      label: at === 0 ? presets.get(threshold) : undefined,
    })),
  }));
  const points = series.flatMap((each) => each.points);
  const across = percentAxis(
    "recall, %",
    points.map(({ x }) => x),
  );
  return plot(
    "Linked mentions",
    across,
    percentAxis(
      "precision, %",
      points.map(({ y }) => y),
    ),
    series,
  );
}
