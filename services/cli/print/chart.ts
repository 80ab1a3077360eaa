import type { Chart, ChartRow } from "../../../shared/contracts/charts.ts";
import { counted, table } from "../terminal.ts";

const signed = (value: number): string => (value > 0 ? `+${value}` : String(value));
const percent = (share: number): string => `${Math.round(share * 100)}%`;
export const oneLine = (text: string): string => text.replace(/\s+/g, " ");

export const periodWords = ({ from, to }: Pick<Chart, "from" | "to">): string =>
  [from && `from ${from}`, to && `until ${to}`].filter(Boolean).join(" ") || "of all time";

const TOPICS_SHOWN = 5;

function topicList({ topics = [] }: ChartRow): string {
  const shown = topics.slice(0, TOPICS_SHOWN).map(({ topic, people }) => `${topic} ${people}`);
  return [...shown, ...(topics.length > TOPICS_SHOWN ? [`${topics.length - TOPICS_SHOWN} more`] : [])].join(", ");
}

/** A chart as a table, with a line beneath on what it covers. */
export function formatChart({ by, from, to, previousFrom, totals, rows }: Chart): string {
  const period = periodWords({ from, to });
  if (rows.length === 0) return `The chart ${period} is empty.\n`;
  const columns: [heading: string, shown: boolean, cell: (row: ChartRow) => string | number][] = [
    ["#", true, ({ rank }) => rank],
    ["change", previousFrom !== null, ({ change }) => (change === null ? "new" : signed(change))],
    ["name", true, ({ name, owner }) => (owner ? `${name} (${owner.name})` : name)],
    ["type", true, ({ type }) => type],
    [by === "rising" ? "gain" : "points", by === "rising" || by === "combined", ({ score }) => score],
    ["people", true, ({ people }) => people],
    ["mentions", true, ({ mentions }) => mentions],
    ["sentiment", true, ({ sentiment }) => signed(sentiment)],
    ["votes", by === "combined", ({ votes = [] }) => votes.map(({ source, rank }) => `${source} #${rank}`).join(", ")],
    ["people by topic", rows[0].topics !== undefined, topicList],
  ];
  const shown = columns.filter(([, isShown]) => isShown);
  const cells = rows.map((row) => shown.map(([, , cell]) => oneLine(String(cell(row)))));
  const notes = [
    `${counted(totals.mentions, "mention")} of ${counted(totals.entities, "entity", "entities")} ${period}`,
    totals.anonymousShare > 0 && `${percent(totals.anonymousShare)} of the people are comments without an author`,
    totals.undatedShare > 0 && `${percent(totals.undatedShare)} of the mentions are dated by their arrival`,
  ];
  return `${table([shown.map(([heading]) => heading), ...cells])}\n\n${notes.filter(Boolean).join("; ")}.\n`;
}
