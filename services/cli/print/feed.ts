import type { Feed, FeedResult, WordsReport } from "../../../shared/contracts/feeds.ts";
import { counted, printable, table } from "../terminal.ts";
import { oneLine, periodWords } from "./chart.ts";

const SHOWN_LENGTH = 400;
const LEAD_LENGTH = 100;

/** A long text is cut to the part around the first of the query's words. */
function excerpt({ text, hits }: FeedResult): string {
  const start = Math.max(0, Math.min((hits[0]?.start ?? 0) - LEAD_LENGTH, text.length - SHOWN_LENGTH));
  const end = start + SHOWN_LENGTH;
  return `${start > 0 ? "…" : ""}${text.slice(start, end).toWellFormed()}${end < text.length ? "…" : ""}`;
}

function formatResult(result: FeedResult): string {
  const { score, time, source, author, copies, topics, words } = result;
  const notes = [
    score !== null && `score ${score.toFixed(2)}`,
    `${time.slice(0, 16).replace("T", " ")} UTC`,
    source,
    author,
    topics.join(", "),
    copies > 0 && counted(copies, "copy", "copies"),
    words.length > 0 && `top words: ${words.map(({ word }) => word).join(", ")}`,
  ];
  return printable(`${oneLine(excerpt(result))}\n    ${oneLine(notes.filter(Boolean).join(" · "))}\n\n`);
}

export function formatFeed({ subject, total, comments, ...period }: Feed): string {
  const matching = `${counted(total, "matching comment")}${subject ? ` about ${subject.name}` : ""}`;
  return comments.map(formatResult).join("") + printable(`${comments.length} of ${matching} ${periodWords(period)}.\n`);
}

export function formatWords({ subject, sampled, words, ...period }: WordsReport): string {
  const sample = printable(`${counted(sampled, "comment")} about ${subject.name} ${periodWords(period)}`);
  if (words.length === 0) return `No word stands out in ${sample}.\n`;
  const rows = words.map(({ word, comments, lift }) => [word, String(comments), `${lift}x`]);
  return `${table([["word", "comments", "lift"], ...rows])}\n\nFrom ${sample}.\n`;
}
