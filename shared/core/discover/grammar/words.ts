import { Gap } from "../../text/fold.ts";
import { Tokenizer } from "../../text/tokenize.ts";
import { Shape } from "../../text/tokens.ts";

export interface Word {
  folded: string;
  start: number;
  end: number;
  /** `Shape` bits. */
  shape: number;
  /** `Gap` bits of what stands before it. */
  gap: number;
}

/** The most words that a name may have. */
export const MAX_WORDS = 12;

const SIGNS = /[+#]{1,2}(?![\p{L}\p{N}+#])/uy;
const tokenizer = new Tokenizer();

/** The words of a text. `C++`, `.NET`, `R&D` and `Macy's` are one each, since each has one class. */
export function readWords(text: string): Word[] {
  const tokens = tokenizer.name(text);
  const { count, starts, ends, shapes, gaps } = tokens;
  const words: Word[] = [];
  for (let token = 0; token < count; token++) {
    const last = words.at(-1);
    const inWord = shapes[token] & (Shape.Ampersand | Shape.Possessive) || shapes[token - 1] & Shape.Ampersand;
    const folded = tokens.word(token);
    if (last?.end === starts[token] && inWord) {
      last.folded += folded;
      last.end = ends[token];
      continue;
    }
    const dotted = text[starts[token] - 1] === "." && /[\s,(/]/.test(text[starts[token] - 2] ?? " ");
    SIGNS.lastIndex = ends[token];
    const signs = shapes[token] & Shape.Digit ? "" : (SIGNS.exec(text)?.[0] ?? "");
    words.push({
      folded: `${dotted ? "." : ""}${folded}${signs}`,
      start: starts[token] - Number(dotted),
      end: ends[token] + signs.length,
      shape: shapes[token],
      gap: dotted ? gaps[token] & ~Gap.Stop : gaps[token],
    });
  }
  return words;
}

export const foldedWords = (text: string): string[] => readWords(text).map(({ folded }) => folded);

/** Names that differ only in case, accents, spaces and punctuation have one key. */
export const keyOf = (name: string): string => foldedWords(name).join("");
