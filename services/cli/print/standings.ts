import type { Figures, ModelsReport } from "../../../shared/contracts/models.ts";
import { counted, table } from "../terminal.ts";

const COLUMNS = { f1: "F1", precision: "precision", recall: "recall", mse: "MSE", mean: "mean", variance: "variance" };
const HEADINGS = Object.values(COLUMNS);

const fixed = (value: number | null, digits = 3): string => value?.toFixed(digits) ?? "-";
const cellsOf = (figures: Figures): string[] =>
  Object.keys(COLUMNS).map((name) => fixed(figures[name as keyof Figures]));

export function formatStandings(report: ModelsReport): string {
  const { models, pinned, floor, waiting, judged, refused, refusals } = report;
  const rows = models.map(({ name, version, share, judged, figures, velocity, acceleration, lead }) => [
    name,
    version,
    name === pinned ? "pinned" : share > 0 ? `${share}%` : "shadow",
    String(judged),
    ...cellsOf(figures),
    fixed(velocity.f1, 4),
    fixed(acceleration.f1, 4),
    lead ? `${fixed(lead.gap)} ± ${fixed(lead.error)}` : "",
  ]);
  return [
    table([["name", "version", "share", "judged", ...HEADINGS, "F1/day", "F1/day²", "lead"], ...rows]),
    "",
    `The floor is ${floor}%. ${counted(judged, "comment")} judged, ${report.counted} with a known chance; ${waiting} waiting.`,
    ...(refused > 0 ? [`${counted(refused, "record")} of the verdict topic refused. The latest:`] : []),
    ...refusals.map(({ partition, offset, cause }) =>
      table([[`  partition ${partition}, offset ${offset}: ${cause}`]]),
    ),
  ].join("\n");
}

export function formatHistory({ models, changes }: ModelsReport): string {
  const days = models
    .flatMap(({ name, history }) =>
      history.map(({ day, comments, judged, figures }) => [day, name, `${comments}`, `${judged}`, ...cellsOf(figures)]),
    )
    .sort(([a], [b]) => a.localeCompare(b));
  const moves = changes.toReversed().map(({ at, cause, shares }) => [at, cause, shares]);
  return [
    table([["day", "name", "comments", "judged", ...HEADINGS], ...days]),
    table([["time", "change", "shares"], ...moves]),
  ].join("\n\n");
}
