import { styleText } from "node:util";
import type { AnnotatedComment, Mention } from "../../../shared/contracts/comment.ts";
import { topicsOf } from "../../../shared/contracts/read-annotated.ts";
import type { Settings } from "../../../shared/contracts/settings.ts";
import { printable, table } from "../terminal.ts";
import { explanationLines } from "./explanation.ts";

type Style = (format: Parameters<typeof styleText>[0], text: string) => string;

export const printsText = (form: Settings["print"]): boolean =>
  form === "auto" ? process.stdout.isTTY : form === "text";

export const printJson = (comment: AnnotatedComment): string => `${JSON.stringify(comment)}\n`;

/** What turns an annotated comment into lines of standard output. */
export function printerFor(form: Settings["print"]): (comment: AnnotatedComment) => string {
  if (!printsText(form)) return printJson;
  const colours = process.stdout.isTTY && process.stdout.hasColors();
  return (comment) => formatComment(comment, colours ? styleText : (_, text) => text);
}

/** The text with its mentions in brackets, and a line for each beneath. */
function formatComment(comment: AnnotatedComment, style: Style): string {
  const { text, mentions } = comment;
  let marked = comment.spam ? style("red", "(spam) ") : "";
  let at = 0;
  for (const { start, end, surface } of mentions) {
    marked += printable(text.slice(at, start)) + style(["bold", "cyan"], `[${printable(surface)}]`);
    at = end;
  }
  const details = mentions.length > 0 ? [table(mentions.map(mentionRow))] : [];
  const topics = topicsOf(comment).map(({ id, score }) => `${id} ${score.toFixed(2)}`);
  if (topics.length > 0) details.push(printable(`topics: ${topics.join(", ")}`));
  for (const catalog of comment.explanation ?? []) details.push(...explanationLines(catalog).map(printable));
  const beneath = details.map((block) => style("dim", block.replace(/^/gm, "    ")));
  return `${[marked + printable(text.slice(at)), ...beneath].join("\n")}\n\n`;
}

function mentionRow({ type, name, entity, confidence, sentiment }: Mention): string[] {
  return [type, name, confidence.toFixed(2), sentiment, entity ?? "not in the catalog"];
}
