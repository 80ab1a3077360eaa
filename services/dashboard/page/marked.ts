import type { Mention, Span } from "../../../shared/contracts/comment.ts";
import { entityLink } from "./address.ts";
import { type Child, html } from "./dom.ts";

/** Longer stretches without a mention are cut short. */
const MAX_GAP = 600;

const shorten = (text: string): string =>
  text.length > MAX_GAP ? `${text.slice(0, MAX_GAP / 2)} […] ${text.slice(-MAX_GAP / 2)}` : text;

/** A comment's text with its mentions highlighted, each a link to its entity, and the `hits` between them in bold. */
export function markedText(text: string, mentions: Omit<Mention, "surface">[], hits: Span[] = []): Child {
  let at = 0;
  function plainUpTo(stop: number): Child {
    const parts = hits
      .filter(({ start, end }) => start >= at && end <= stop)
      .map(({ start, end }) => {
        const before = shorten(text.slice(at, start));
        at = end;
        return [before, html("b", {}, text.slice(start, end))];
      });
    return [parts, shorten(text.slice(at, stop))];
  }
  const parts = mentions.map(({ start, end, entity, name, type, sentiment }) => {
    const before = plainUpTo(start);
    const mark = html("mark", { class: sentiment, title: `${name}: ${type}, ${sentiment}` }, text.slice(start, end));
    at = end;
    return [before, entity === null ? mark : html("a", { href: entityLink(entity, { rollup: undefined }) }, mark)];
  });
  return html("p", { class: "text", dir: "auto" }, parts, plainUpTo(text.length));
}
