import { Gap } from "./fold.ts";

/** A stretch of a comment that is not the writer's words. */
export interface Hidden {
  start: number;
  end: number;
  gap: number;
}

const INLINE = "a|abbr|b|code|color|del|em|font|i|ins|mark|s|size|small|span|spoiler|strike|strong|sub|sup|u|url";
const BLOCK = "br|center|details|div|h[1-6]|hr|iframe|img|li|list|ol|p|pre|summary|table|tbody|td|th|thead|tr|ul";
const ATTRIBUTES = `(?:\\s(?:[^<>"]|"[^"<]{0,2000}"){0,2000})?/?>`;
const PATH = `[^\\s<>"\\[\\]]*`;
const QUOTE_MARK = "(?:>|&gt;)";
/** In HTML, these start a line. */
const LINE_TAG = "<(?:br ?/?|/?p)>";

// Every repeat either stops at the character that opens it or is bounded, so a scan takes linear time.
const MARKUP = new RegExp(
  [
    `<(?<html>/?(?:blockquote|aside|script|style))${ATTRIBUTES}`,
    `\\[(?<bb>/?(?:quote|img|youtube))(?:[= ][^\\[\\]]*)?\\]`,
    `(?<inline></?(?:${INLINE})${ATTRIBUTES}|\\[/?(?:${INLINE})(?:=[^\\[\\]]*)?\\])`,
    `</?(?:${BLOCK})${ATTRIBUTES}|<[a-z][\\w-]*(?=\\s+[\\w-]+=)${ATTRIBUTES}|</[a-z][\\w-]*>|<!--[^<>]*-->`,
    `\\[/?(?:${BLOCK}|\\*)(?:=\\w*)?\\]`,
    `${QUOTE_MARK}(?<=(?:^|${LINE_TAG}) {0,3}${QUOTE_MARK})(?![!<.:_]|&lt;).*?(?=$|${LINE_TAG})`,
    `(?<link>(?<=\\])\\((?:https?:|/|#|www\\.)[^()\\n]*\\)|\\b(?:https?://|www\\.)${PATH}|(?<![\\w/])/?[ru]/\\w+` +
      `|(?<![\\w.@-])[\\w.@-]{1,80}\\.(?:(?:com|net|org)\\b(?:/${PATH})?|[a-z]{2}/${PATH}))`,
  ].join("|"),
  "gim",
);

const MAY_HOLD_MARKUP = /[<>[/]|\(#|&gt;|www\.|\.(?:com|net|org)/gi;
/** How far before such a sign its markup can start, as a host's name does. */
const MAX_LEAD = 90;

/** The full pattern is slow, so it starts only at the word that holds the next sign of markup. */
function nextMarkup(text: string, from: number): RegExpExecArray | null {
  MAY_HOLD_MARKUP.lastIndex = from;
  if (!MAY_HOLD_MARKUP.test(text)) return null;
  let start = MAY_HOLD_MARKUP.lastIndex - 1;
  const least = Math.max(from, start - MAX_LEAD);
  while (start > least && text.charCodeAt(start - 1) > 32) start--;
  MARKUP.lastIndex = start;
  return MARKUP.exec(text);
}

export const NOTHING_HIDDEN: readonly Hidden[] = [];

/** Finds tags, links and quoted replies in HTML, Markdown and BBCode, in order and without overlap. */
export function findHidden(text: string): readonly Hidden[] {
  const first = nextMarkup(text, 0);
  if (first === null) return NOTHING_HIDDEN;
  const hidden: Hidden[] = [];
  const open = new Map<string, number[]>();
  for (let match: RegExpExecArray | null = first; match !== null; match = nextMarkup(text, MARKUP.lastIndex)) {
    const { html, bb, inline, link } = match.groups as Record<string, string | undefined>;
    const container = (html ?? bb)?.toLowerCase();
    let start = match.index;
    if (container?.startsWith("/")) {
      // A closed container hides all that it holds. An unclosed one hides only its tag.
      start = open.get(container.slice(1))?.pop() ?? start;
      while (hidden.length > 0 && hidden[hidden.length - 1].end > start)
        start = Math.min(start, hidden.pop()?.start ?? start);
    } else if (container) {
      open.getOrInsert(container, []).push(start);
    }
    hidden.push({ start, end: MARKUP.lastIndex, gap: inline ? Gap.Emphasis : Gap.Wall | (link ? Gap.Link : 0) });
  }
  return hidden;
}

/** Whether an offset lies in one of the stretches that `findHidden` gave. */
export function isHidden(hidden: readonly Hidden[], offset: number): boolean {
  let [low, high] = [0, hidden.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (hidden[middle].end <= offset) low = middle + 1;
    else high = middle;
  }
  return low < hidden.length && hidden[low].start <= offset;
}
