import { doubled } from "../tables/int-list.ts";
import { Gap } from "./fold.ts";
import { type Hidden, NOTHING_HIDDEN } from "./hidden.ts";

/** How a token is written. */
export const Shape = {
  Lower: 1,
  Upper: 2,
  Digit: 4,
  FirstCapital: 8,
  Unspaced: 16,
  /** The `s` of `Adele's`. */
  Possessive: 32,
  /** `&`, which folds to `and`. */
  Ampersand: 64,
  SentenceStart: 128,
} as const;

/** The words of one text, in flat arrays that are reused from text to text. */
export class Tokens {
  text = "";
  /** The markup of the text, which has no tokens. */
  hidden: readonly Hidden[] = NOTHING_HIDDEN;
  count = 0;
  starts: Int32Array = new Int32Array(64);
  ends: Int32Array = new Int32Array(64);
  /** The two hashes of the folded word. */
  highs: Int32Array = new Int32Array(64);
  lows: Int32Array = new Int32Array(64);
  /** `Shape` bits; `shapes[count]` is 0. */
  shapes: Int32Array = new Int32Array(64);
  /** `Gap` bits of what stands before the token; `gaps[count]` is what follows the last. */
  gaps: Int32Array = new Int32Array(64);
  sentences: Int32Array = new Int32Array(64);
  /** The folded words end to end: token `n` is `letters[letterStarts[n]]` up to `letters[letterStarts[n + 1]]`. */
  letters: Int32Array = new Int32Array(1024);
  letterStarts: Int32Array = new Int32Array(64);

  /** The number of folded letters from token `first` to token `last`. */
  length(first: number, last: number = first): number {
    return this.letterStarts[last + 1] - this.letterStarts[first];
  }

  /** The folded word. It allocates: hot paths use the hashes. */
  word(token: number): string {
    let word = "";
    for (let at = this.letterStarts[token]; at < this.letterStarts[token + 1]; at++) {
      word += String.fromCharCode(this.letters[at]);
    }
    return word;
  }

  push(start: number, end: number, high: number, low: number, shape: number, gap: number, letterEnd: number): void {
    const token = this.count++;
    if (token + 2 > this.starts.length) this.grow();
    const opens = token === 0 || (gap & Gap.Wall) !== 0 || ((gap & Gap.Stop) !== 0 && !this.isAbbreviation(token - 1));
    this.starts[token] = start;
    this.ends[token] = end;
    this.highs[token] = high;
    this.lows[token] = low;
    this.shapes[token] = opens ? shape | Shape.SentenceStart : shape;
    this.gaps[token] = gap;
    this.sentences[token] = token === 0 ? 0 : this.sentences[token - 1] + (opens ? 1 : 0);
    this.letterStarts[token + 1] = letterEnd;
  }

  /** An initial, or a short form such as `Dr.`, whose dot ends no sentence. */
  private isAbbreviation(token: number): boolean {
    const length = this.length(token);
    if (length > 4 || this.text[this.ends[token]] !== "." || this.text[this.ends[token] + 1] === ".") return false;
    if (length === 1) return (this.shapes[token] & (Shape.Possessive | Shape.Digit | Shape.Unspaced)) === 0;
    return ABBREVIATIONS.has(this.word(token));
  }

  private grow(): void {
    this.starts = doubled(this.starts);
    this.ends = doubled(this.ends);
    this.highs = doubled(this.highs);
    this.lows = doubled(this.lows);
    this.shapes = doubled(this.shapes);
    this.gaps = doubled(this.gaps);
    this.sentences = doubled(this.sentences);
    this.letterStarts = doubled(this.letterStarts);
  }
}

const ABBREVIATIONS = new Set(["dr", "mr", "mrs", "ms", "st", "jr", "vs", "ft", "feat", "pt", "vol"]);
