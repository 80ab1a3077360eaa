import { Gap } from "../../text/fold.ts";
import { Tokenizer } from "../../text/tokenize.ts";
import { Shape, type Tokens } from "../../text/tokens.ts";

/** A name as it was written, and how often. Names of different scopes never share a cluster. */
export interface Written {
  text: string;
  count: number;
  scope?: string;
}

export interface Spelling<T extends Written = Written> {
  written: T;
  /** Folded. Dotted initials are one word, and so is a word with its possessive. */
  words: string[];
  /** A bit for each word that is written with a full stop. */
  dotted: number;
  /** The place of the first word in a closing bracket or after a spaced dash, or 0. */
  aside: number;
  /** The place of the word after the first comma, or 0. */
  comma: number;
}

const tokenizer = new Tokenizer();
/** The signs that tell C from C++ and C#. */
const SIGNS = /[+#♯]+(?![\p{L}\p{N}])/uy;
const NUMERAL = /\d|^(?:x{0,2}(?:i[vx]|v?i{0,3})|[js]r)$/;

/** Whether a word tells one of a series from the next, as 2, III and Jr do. */
export const isNumeral = (word: string): boolean => NUMERAL.test(word);

function continuesWord(tokens: Tokens, token: number): boolean {
  if (tokens.shapes[token] & Shape.Possessive) return true;
  const between = tokens.text.slice(tokens.ends[token - 1], tokens.starts[token]);
  const [last, next] = [tokens.shapes[token - 1], tokens.shapes[token]];
  if (last & next & Shape.Digit) return between === "," && tokens.length(token) === 3;
  const areLetters = tokens.length(token - 1, token) === 2 && !((last | next) & (Shape.Digit | Shape.Unspaced));
  return areLetters && /^(?:\. ?|\/)$/.test(between);
}

export function readSpelling<T extends Written>(written: T): Spelling<T> {
  const { text } = written;
  const tokens = tokenizer.name(text);
  const words: string[] = [];
  let [dotted, aside, comma] = [0, 0, 0];
  for (let token = 0; token < tokens.count; token++) {
    const gap = tokens.gaps[token];
    SIGNS.lastIndex = tokens.ends[token];
    const word = tokens.word(token) + (SIGNS.exec(text)?.[0].replaceAll("♯", "#") ?? "");
    if (token > 0 && continuesWord(tokens, token)) words[words.length - 1] += word;
    else {
      const opens = gap & Gap.Open && tokens.gaps[tokens.count] & Gap.Close;
      if (opens || (gap & Gap.Dash && gap & Gap.Space)) aside ||= words.length;
      if (gap & Gap.Comma) comma ||= words.length;
      words.push(word);
    }
    if (text[tokens.ends[token]] === "." && text[tokens.ends[token] + 1] !== ".") dotted |= 1 << (words.length - 1);
  }
  // A name of symbols alone, such as !!!, is its own word.
  if (words.length === 0) words.push(text.normalize("NFKC").replace(/\s/g, ""));
  return { written, words, dotted, aside, comma };
}

/** Whether a word can be short for another: Corp for Corporation, Intl for International, J for John. */
export function abbreviates(short: string, word: string): boolean {
  if (word.length < short.length + 2 || short[0] !== word[0] || isNumeral(word)) return false;
  if (word.startsWith(short)) return true;
  if (short.at(-1) !== word.at(-1)) return false;
  let matched = 0;
  for (const letter of word) if (letter === short[matched]) matched++;
  return matched === short.length && !/[aeiou]/.test(short.slice(1));
}
