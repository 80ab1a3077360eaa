import type { Report } from "./report.ts";
import type { Score } from "./score.ts";

const row = (name: string, cells: (string | number)[]): string =>
  name.padEnd(20) + cells.map((cell) => String(cell).padStart(12)).join("");

export function scoreTable(scores: [string, Score][]): string {
  const rows = scores.map(([name, { precision, recall, f1, mentions }]) =>
    row(name, [...[precision, recall, f1].map((figure) => figure.toFixed(1)), mentions]),
  );
  return [row("", ["precision", "recall", "F1", "mentions"]), ...rows].join("\n");
}

export function reportText(report: Report): string {
  const { comments, threshold, linked, intervals, named, slices, candidateRecall, calibrationError, errors } = report;
  const [head, first, ...rest] = scoreTable([["linked", linked], ["named", named], ...Object.entries(slices)]).split(
    "\n",
  );
  return [
    `${comments.toLocaleString("en")} comments, threshold ${threshold}`,
    head,
    first,
    row(
      "  95% interval",
      Object.values(intervals).map(([low, high]) => `${low.toFixed(1)}-${high.toFixed(1)}`),
    ),
    ...rest,
    "",
    `Right entity among the candidates: ${candidateRecall.toFixed(1)}%`,
    `Expected calibration error: ${calibrationError.toFixed(3)}`,
    `Errors: ${Object.entries(errors)
      .map(([kind, count]) => `${kind} ${count}`)
      .join(", ")}`,
  ].join("\n");
}
