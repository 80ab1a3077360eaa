import { Gap } from "../../text/fold.ts";
import { Shape, type Tokens } from "../../text/tokens.ts";
import { Tag, tagger } from "./tagger.ts";
import { COMMA, type Word, wordsOf } from "./words.ts";

/** How many tokens before and after a spot are read. */
export const REACH_BEFORE = 4;
export const REACH_AFTER = 5;

const NO_TOKEN = -1;

// Ample for the reach and both ends of a spot, were every token a contraction.
const MAX_CELLS = 64;
const PAUSE = Gap.Comma | Gap.Colon | Gap.Slash | Gap.Open | Gap.Close | Gap.Emoji;
const SYMBOLS: Word = { text: "ZQ", traits: 0 };

/** The tagged words around a spot, a cell each. It is reused from spot to spot. */
export class Window {
  /** The spot's first and last cell. */
  start = 0;
  end = 0;
  private count = 0;
  private text = "";
  private readonly tags = new Uint8Array(MAX_CELLS);
  private readonly traits = new Int32Array(MAX_CELLS);
  private readonly shapes = new Int32Array(MAX_CELLS);
  private readonly owners = new Int32Array(MAX_CELLS);

  /** Reads out to the reach, the end of the sentence, or a pause other than one beside the spot. */
  read(tokens: Tokens, first: number, last: number): void {
    const symbols = last < first;
    // A name made of symbols stands in a gap, and may itself be what looks like a stop or a pause there.
    const joins = (token: number): boolean =>
      symbols ? (tokens.gaps[token] & Gap.Wall) === 0 : (tokens.shapes[token] & Shape.SentenceStart) === 0;
    let from = first;
    if (from > 0 && joins(from)) from--;
    while (from < first && from > first - REACH_BEFORE && continues(tokens, from)) from--;
    let to = last;
    if (to + 1 < tokens.count && joins(to + 1)) to++;
    while (to > last && to < last + REACH_AFTER && continues(tokens, to + 1)) to++;

    this.count = 0;
    this.text = "";
    this.addTokens(tokens, from, first - 1);
    if (!symbols && from < first && pauses(tokens, first)) this.add(COMMA, NO_TOKEN, 0);
    this.start = this.count;
    if (symbols) this.add(SYMBOLS, NO_TOKEN, 0);
    // The middle of a long name says little about its ends.
    this.addTokens(tokens, first, Math.min(first + 1, last));
    this.addTokens(tokens, Math.max(first + 2, last - 1), last);
    this.end = this.count - 1;
    if (!symbols && to > last && pauses(tokens, last + 1)) this.add(COMMA, NO_TOKEN, 0);
    this.addTokens(tokens, last + 1, to);
    tagger().tag(this.text, this.tags);
  }

  /** The tag of a cell; `NONE` outside the window. */
  tag(cell: number): number {
    return this.holds(cell) ? this.tags[cell] : Tag.NONE;
  }

  /** Whether the word in a cell has any of the `Trait` bits. */
  has(cell: number, traits: number): boolean {
    return this.holds(cell) && (this.traits[cell] & traits) !== 0;
  }

  /** Whether the word is capitalised as a name is: not for opening a sentence, nor in capitals throughout. */
  isCapitalised(cell: number): boolean {
    const name = Shape.FirstCapital | Shape.Lower;
    return (this.shapes[cell] & (name | Shape.SentenceStart)) === name;
  }

  token(cell: number): number {
    return this.owners[cell];
  }

  private holds(cell: number): boolean {
    return cell >= 0 && cell < this.count;
  }

  private addTokens(tokens: Tokens, from: number, to: number): void {
    for (let token = from; token <= to; token++) {
      for (const word of wordsOf(tokens, token)) this.add(word, token, tokens.shapes[token]);
    }
  }

  private add(word: Word, token: number, shape: number): void {
    const cell = this.count++;
    this.text = cell === 0 ? word.text : `${this.text} ${word.text}`;
    this.traits[cell] = word.traits;
    this.shapes[cell] = shape;
    this.owners[cell] = token;
  }
}

/** Whether a comma or the like stands before the token. A hyphen is no pause. */
function pauses({ gaps }: Tokens, token: number): boolean {
  return (gaps[token] & PAUSE) !== 0 || ((gaps[token] & Gap.Dash) !== 0 && (gaps[token] & Gap.Space) !== 0);
}

/** Whether the token runs on from the one before it. */
function continues(tokens: Tokens, token: number): boolean {
  return token < tokens.count && (tokens.shapes[token] & Shape.SentenceStart) === 0 && !pauses(tokens, token);
}
