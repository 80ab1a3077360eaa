import { IntList } from "../tables/int-list.ts";
import { KeyTable, MISSING } from "../tables/key-table.ts";
import { Gap } from "../text/fold.ts";
import { HIGH_BASE, highHash, LOW_BASE, lowHash, mix } from "../text/hash.ts";
import { Shape, type Tokens } from "../text/tokens.ts";

const BITS = 17;
export const SPAM_FEATURES = 1 << BITS;

/** Lists of folded words that play one part in an advert, by the name of the part. */
export type WordClasses = Record<string, string>;

const Kind = {
  Word: 1,
  Pair: 2,
  Stem: 3,
  Class: 4,
  ClassPair: 5,
  Link: 6,
  LinkWord: 7,
  LinkClass: 8,
  Length: 9,
  Mark: 10,
};
const STEM_LETTERS = 5;
/** How many tokens apart two classed words may stand and still make a pair. */
const REACH = 3;
const LINK_WORDS = 6;
/** Past this many features, a text is judged by their mean, so its length alone moves nothing. */
const LONG = 400;

/** Turns a comment into hashed features. Each call overwrites those of the call before. */
export class SpamFeatures {
  readonly found = new IntList();
  /** The value that every feature has. */
  value = 0;
  private readonly classes = new KeyTable();

  constructor(classes: WordClasses) {
    Object.values(classes).forEach((words, index) => {
      for (const word of words.split(" ")) this.classes.set(highHash(word), lowHash(word), index);
    });
  }

  read(tokens: Tokens): void {
    this.found.length = 0;
    this.readWords(tokens);
    const length = 32 - Math.clz32(tokens.count);
    for (const { start, end, gap } of tokens.hidden) {
      if ((gap & Gap.Link) !== 0) this.readLink(tokens.text, start, end, length);
    }
    this.add(Kind.Length, length);
    const count = this.found.length;
    this.value = Math.sqrt(Math.min(count, LONG)) / count;
  }

  private readWords({ count, highs, lows, shapes, gaps, letters, letterStarts }: Tokens): void {
    let previous = 0;
    let lastClass = MISSING;
    let lastClassed = -REACH - 1;
    for (let token = 0; token < count; token++) {
      const first = letterStarts[token];
      const length = letterStarts[token + 1] - first;
      const word = (shapes[token] & Shape.Digit) === 0 ? highs[token] : mix(shapes[token] & 7, Math.min(length, 9));
      this.add(Kind.Word, word);
      this.add(Kind.Pair, Math.imul(previous, LOW_BASE) + word);
      previous = word;
      if (length >= STEM_LETTERS) {
        let stem = 0;
        for (let at = first; at < first + STEM_LETTERS; at++) stem = (Math.imul(stem, HIGH_BASE) + letters[at]) | 0;
        this.add(Kind.Stem, stem);
      }
      const marks = gaps[token] & (Gap.Symbol | Gap.At | Gap.Slash | Gap.Emoji);
      if (marks !== 0) this.add(Kind.Mark, marks);
      const wordClass = this.classes.get(highs[token], lows[token]);
      if (wordClass === MISSING) continue;
      this.add(Kind.Class, wordClass);
      if (token - lastClassed <= REACH) this.add(Kind.ClassPair, (lastClass << 8) | wordClass);
      lastClass = wordClass;
      lastClassed = token;
    }
  }

  /** A link gives its first few runs of letters, which hold its host. */
  private readLink(text: string, start: number, end: number, length: number): void {
    this.add(Kind.Link, 0);
    this.add(Kind.Link, length + 1);
    let high = 0;
    let low = 0;
    for (let at = start, words = 0; at <= end && words < LINK_WORDS; at++) {
      const letter = at < end ? text.charCodeAt(at) | 32 : 0;
      if (letter >= 97 && letter <= 122) {
        high = (Math.imul(high, HIGH_BASE) + letter) | 0;
        low = (Math.imul(low, LOW_BASE) + letter) | 0;
      } else if (high !== 0) {
        this.add(Kind.LinkWord, high);
        const wordClass = this.classes.get(high, low);
        if (wordClass !== MISSING) this.add(Kind.LinkClass, wordClass);
        high = low = 0;
        words++;
      }
    }
  }

  private add(kind: number, hash: number): void {
    this.found.push(Math.imul((hash | 0) ^ Math.imul(kind, LOW_BASE), 0x9e3779b1) >>> (32 - BITS));
  }
}
