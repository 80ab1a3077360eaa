import { decodeHTMLStrict } from "entities/decode";
import { doubled } from "../tables/int-list.ts";
import { Char, type Folded, foldChar, Gap } from "./fold.ts";
import { HIGH_BASE, highHash, LOW_BASE, lowHash } from "./hash.ts";
import { findHidden, type Hidden, NOTHING_HIDDEN } from "./hidden.ts";
import { Shape, Tokens } from "./tokens.ts";

const SHAPE_OF_KIND = [0, Shape.Lower, Shape.Upper, Shape.Digit, 0, Shape.Unspaced, 0];
const ENTITY = /&(?:amp;)?(?:[a-z][a-z\d]{1,9}|#\d{1,7}|#x[\da-f]{1,6});/iy;
const SYLLABLE = /[\u1100-\u1112][\u1161-\u1175][\u11a8-\u11c2]?/y;
const JAMO_BLOCK = 0x11;
const SPACE = 32;
const AMPERSAND = 38;
// Room for the longest folding of one character.
const MAX_FOLD = 20;

/** For ASCII letters and digits, the folded character in the low byte and its shape in the high one. */
const ASCII_LETTERS = new Uint16Array(128);
/** For ASCII separators that need no look at their neighbours, their gap. */
const ASCII_GAPS = new Uint16Array(128);
for (let code = 0; code < 128; code++) {
  const { kind, text, gap } = foldChar(code);
  if (kind < Char.Mark) ASCII_LETTERS[code] = text.charCodeAt(0) | (SHAPE_OF_KIND[kind] << 8);
  else if (!"&'`$!".includes(String.fromCharCode(code))) ASCII_GAPS[code] = gap;
}

const END: Folded = foldChar(SPACE);
const AS_S: Folded = { kind: Char.Caseless, text: "s", gap: 0 };
const AS_I: Folded = { kind: Char.Caseless, text: "i", gap: 0 };

const isCased = ({ kind }: Folded): boolean => kind === Char.Lower || kind === Char.Upper;

/** Splits, folds and hashes a text in one pass. Each call overwrites the tokens of the call before. */
export class Tokenizer {
  private readonly tokens = new Tokens();
  private gap = 0;
  /** Where the character that `read` returned ends. */
  private next = 0;

  /** Tokenizes a comment, leaving out its markup. */
  comment(text: string): Tokens {
    return this.run(text, findHidden(text));
  }

  /** Tokenizes a name, all of which counts. */
  name(text: string): Tokens {
    return this.run(text, NOTHING_HIDDEN);
  }

  private run(text: string, hidden: readonly Hidden[]): Tokens {
    const { tokens } = this;
    tokens.text = text;
    tokens.count = 0;
    tokens.hidden = hidden;
    this.gap = 0;
    let from = 0;
    for (const { start, end, gap } of hidden) {
      this.scan(text, from, start);
      this.gap |= gap;
      from = end;
    }
    this.scan(text, from, text.length);
    tokens.gaps[tokens.count] = this.gap;
    tokens.shapes[tokens.count] = 0;
    return tokens;
  }

  /** The fast path: plain ASCII words and separators. Anything else goes to `scanWord`. */
  private scan(text: string, from: number, to: number): void {
    const { tokens } = this;
    let at = from;
    while (at < to) {
      let code = text.charCodeAt(at);
      if (code < 128 && ASCII_GAPS[code] !== 0) {
        this.gap |= ASCII_GAPS[code];
        at++;
        continue;
      }
      const start = at;
      let used = tokens.letterStarts[tokens.count];
      const letters = this.reserve(used + to - at);
      let high = 0;
      let low = 0;
      let shape = 0;
      while (code < 128 && ASCII_LETTERS[code] !== 0) {
        const letter = ASCII_LETTERS[code] & 0xff;
        shape |= ASCII_LETTERS[code] >> 8;
        high = (Math.imul(high, HIGH_BASE) + letter) | 0;
        low = (Math.imul(low, LOW_BASE) + letter) | 0;
        letters[used++] = letter;
        code = ++at < to ? text.charCodeAt(at) : SPACE;
      }
      if (code < 128 && ASCII_GAPS[code] !== 0) {
        if (ASCII_LETTERS[text.charCodeAt(start)] >> 8 === Shape.Upper) shape |= Shape.FirstCapital;
        tokens.push(start, at, high, low, shape, this.gap, used);
        this.gap = 0;
      } else at = this.scanWord(text, start, to);
    }
  }

  /** Reads one word or one separator of any kind, and returns where to go on. */
  private scanWord(text: string, start: number, to: number): number {
    const { tokens } = this;
    const first = tokens.letterStarts[tokens.count];
    let used = first;
    let high = 0;
    let low = 0;
    let shape = 0;
    let end = start;
    let previous = END;
    for (let at = start; at < to; ) {
      let char = this.read(text, at, to);
      const after = this.next;
      if (char.kind === Char.Separator) char = this.asLetter(char, previous, used - first, text, to);
      if (used === first) {
        if (char.kind >= Char.Mark) return this.separator(char, text, at, after, to);
        if (char.kind === Char.Upper) shape = Shape.FirstCapital;
      } else if (char.kind === Char.Invisible || (char.kind === Char.Apostrophe && this.joins(text, after, to))) {
        at = after;
        continue;
      } else if (char.kind > Char.Mark) break;
      else if (char.kind !== Char.Mark && (char.kind === Char.Unspaced || (shape & Shape.Unspaced) !== 0)) break;

      const letters = this.reserve(used + MAX_FOLD);
      for (let n = 0; n < char.text.length; n++) {
        const letter = char.text.charCodeAt(n);
        high = (Math.imul(high, HIGH_BASE) + letter) | 0;
        low = (Math.imul(low, LOW_BASE) + letter) | 0;
        letters[used++] = letter;
      }
      shape |= SHAPE_OF_KIND[char.kind];
      previous = char;
      at = end = after;
    }
    if (used > first) tokens.push(start, end, high, low, shape, this.gap, used);
    this.gap = 0;
    return end;
  }

  /** Reads the `$` of `Ke$ha` and the `!` of `P!nk` as letters. */
  private asLetter(char: Folded, previous: Folded, length: number, text: string, to: number): Folded {
    if (char.text !== "$" && char.text !== "!") return char;
    const following = this.read(text, this.next, to);
    if (char.text === "$") return isCased(previous) || previous === AS_S || isCased(following) ? AS_S : char;
    const startsSentence = previous.kind === Char.Lower && following.kind === Char.Upper;
    return length <= 2 && isCased(previous) && isCased(following) && !startsSentence ? AS_I : char;
  }

  /** Whether an apostrophe that ends at `at` is inside a word, as in `don't`. */
  private joins(text: string, at: number, to: number): boolean {
    return isCased(this.read(text, at, to)) && this.possessiveEnd(text, at, to) < 0;
  }

  /** Where the lone `s` at `at` ends, or -1. */
  private possessiveEnd(text: string, at: number, to: number): number {
    if (this.read(text, at, to).text !== "s") return -1;
    const end = this.next;
    return isCased(this.read(text, end, to)) ? -1 : end;
  }

  private separator(char: Folded, text: string, start: number, end: number, to: number): number {
    const { tokens } = this;
    if (char.text === "&") return this.pushWord("and", start, end, Shape.Ampersand);
    if (char.kind === Char.Apostrophe && tokens.count > 0 && (this.gap & (Gap.Space | Gap.Wall)) === 0) {
      const wordEnd = this.possessiveEnd(text, end, to);
      if (wordEnd >= 0) return this.pushWord("s", start, wordEnd, Shape.Possessive);
    }
    this.gap |= char.gap;
    return end;
  }

  private pushWord(word: string, start: number, end: number, shape: number): number {
    let used = this.tokens.letterStarts[this.tokens.count];
    const letters = this.reserve(used + word.length);
    for (let n = 0; n < word.length; n++) letters[used++] = word.charCodeAt(n);
    this.tokens.push(start, end, highHash(word), lowHash(word), shape, this.gap, used);
    this.gap = 0;
    return end;
  }

  /** The character at `at`, or the one that an HTML entity there stands for. */
  private read(text: string, at: number, to: number): Folded {
    if (at >= to) return END;
    const code = text.codePointAt(at) as number;
    this.next = at + (code > 0xffff ? 2 : 1);
    if (code >> 8 === JAMO_BLOCK) return this.readSyllable(text, at);
    if (code !== AMPERSAND) return foldChar(code);
    ENTITY.lastIndex = at;
    const entity = ENTITY.exec(text)?.[0] ?? "";
    // Feeds often escape an entity twice.
    const decoded = decodeHTMLStrict(decodeHTMLStrict(entity));
    if (decoded.length === 0 || decoded.length > 2) return foldChar(code);
    this.next = at + entity.length;
    return foldChar(decoded.codePointAt(0) as number);
  }

  /** Composes a Hangul syllable that is stored letter by letter, as in file names on macOS. */
  private readSyllable(text: string, at: number): Folded {
    SYLLABLE.lastIndex = at;
    const letters = SYLLABLE.exec(text)?.[0] ?? text[at];
    this.next = at + letters.length;
    return foldChar(letters.normalize("NFC").charCodeAt(0));
  }

  private reserve(size: number): Int32Array {
    while (this.tokens.letters.length < size) this.tokens.letters = doubled(this.tokens.letters);
    return this.tokens.letters;
  }
}

const shared = new Tokenizer();

/** The folded words of a name or phrase. */
export function foldWords(text: string): string[] {
  const tokens = shared.name(text);
  return Array.from({ length: tokens.count }, (_, token) => tokens.word(token));
}
