import type { Span } from "../../contracts/comment.ts";

/** Many people write the same short praise. A text with this much besides its names is not repeated by chance. */
export const LONG_WORDS = 6;
const LONG_LETTERS = 30;

/** What is varied to make copies look different: links, handles, words with digits, and all that is no letter. */
const FILLER = /https?:\/\/\S*|@\S*|(?<![\p{L}\p{N}])\p{L}*\p{N}[\p{L}\p{N}]*/gu;
const UNSEEN = /[\p{M}\p{Cf}'’]/gu;
const WORD = /\p{L}+/gu;

const wordsOf = (text: string): string[] =>
  text.normalize("NFKD").toLowerCase().replace(UNSEEN, "").replace(FILLER, " ").match(WORD) ?? [];

/** The letters of a long text, which its copies share. Null for a short text. */
export function pasteOf(text: string, mentions: Span[]): string | null {
  let rest = "";
  let at = 0;
  for (const { start, end } of mentions) {
    rest += `${text.slice(at, start)} `;
    at = end;
  }
  const words = wordsOf(rest + text.slice(at));
  return words.length >= LONG_WORDS || words.join("").length >= LONG_LETTERS ? wordsOf(text).join("") : null;
}
