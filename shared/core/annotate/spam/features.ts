import { z } from "zod";
import { IntList } from "../../tables/int-list.ts";
import { KeyTable, MISSING } from "../../tables/key-table.ts";
import { Gap } from "../../text/fold.ts";
import { HIGH_BASE, highHash, LOW_BASE, lowHash } from "../../text/hash.ts";
import type { Hidden } from "../../text/hidden.ts";
import { Shape, type Tokens } from "../../text/tokens.ts";

const WORD_BITS = 17;
const CLASS_BITS = 14;
/** Features of single words come first. Those from here on are of classes, which carry over to new spam. */
export const FIRST_CLASS_FEATURE = 1 << WORD_BITS;
export const SPAM_FEATURES = FIRST_CLASS_FEATURE + (1 << CLASS_BITS);

const classesSchema = z
  .record(z.string(), z.string())
  .refine((classes) => Object.keys(classes).length <= 32, "at most 32 classes");

/** Each list is of folded words, with spaces between. */
export const spamListsSchema = z.object({
  words: classesSchema,
  /** Classes of the names in a link's host. */
  hosts: classesSchema,
  /** Top-level domains, which give away a link that is broken up to slip past filters: `example . com`. */
  endings: z.string(),
});
export type SpamLists = z.infer<typeof spamListsSchema>;

const Kind = { Word: 1, Pair: 2, Stem: 3, AfterClass: 4, BeforeClass: 5, LinkWord: 6, Length: 7 };
const ClassKind = { One: 1, Pair: 2, Triple: 3, InLink: 4, Host: 5, Form: 6 };
const Form = { Bare: 0, Markdown: 1, Tag: 2 };

const STEM_LETTERS = 4;
/** How many tokens apart two classed words may stand and still make a pair. */
const REACH = 2;
const MAX_LINKS = 3;
const LINK_WORDS = 6;
/** How many words a link counts as. */
const LINK_LENGTH = 4;
/** Past this many words, a text is judged by their mean, so its length alone moves nothing. */
const LONG = 128;
const TITLE_CASE = Shape.FirstCapital | Shape.Lower;
const LINK_TAG = /<a\s[^<>]*?href=|\[url=/iy;

function tableOf(classes: Record<string, string>): KeyTable {
  const table = new KeyTable(1024);
  Object.values(classes).forEach((words, index) => {
    for (const word of words.split(" ")) table.set(highHash(word), lowHash(word), index);
  });
  return table;
}

const scatter = (kind: number, key: number): number => Math.imul(key ^ Math.imul(kind, LOW_BASE), 0x9e3779b1);
const join = (first: number, second: number): number => (Math.imul(first + 1, HIGH_BASE) + second) | 0;

/** Turns a comment into hashed features. Each call overwrites those of the call before. */
export class SpamFeatures {
  readonly found = new IntList();
  /** The value that every feature has. */
  value = 0;
  private readonly classes: KeyTable;
  private readonly hosts: KeyTable;
  private readonly endings: KeyTable;
  private links = 0;
  /** The number of binary digits in the number of words. */
  private magnitude = 0;

  constructor({ words, hosts, endings }: SpamLists) {
    this.classes = tableOf(words);
    this.hosts = tableOf(hosts);
    this.endings = tableOf({ endings });
  }

  read(tokens: Tokens): void {
    const { count, hidden, text } = tokens;
    this.magnitude = 32 - Math.clz32(Math.min(count, LONG));
    this.found.length = this.links = 0;
    this.add(Kind.Length, this.magnitude);
    this.readWords(tokens);
    for (let at = 0; at < hidden.length && this.links < MAX_LINKS; at++) this.readMarkup(text, hidden[at]);
    const length = count + LINK_LENGTH * this.links + 1;
    this.value = Math.sqrt(Math.min(length, LONG)) / length;
  }

  private readWords({ count, highs, lows, shapes, gaps, letters, letterStarts }: Tokens): void {
    let previous = 0;
    let seen = 0;
    // The last two classes of a run, and where the last stood.
    let lastClass = MISSING;
    let classBefore = MISSING;
    let classedAt = -REACH - 1;
    for (let token = 0; token < count; token++) {
      const first = letterStarts[token];
      const length = letterStarts[token + 1] - first;
      // Of a number, only the size matters.
      const word = (shapes[token] & Shape.Digit) === 0 ? highs[token] : -16 * (shapes[token] & 7) - Math.min(length, 9);
      this.add(Kind.Word, word);
      this.add(Kind.Pair, join(previous, word));
      if (length > STEM_LETTERS) {
        let stem = 0;
        for (let at = first; at < first + STEM_LETTERS; at++) stem = join(stem, letters[at]);
        this.add(Kind.Stem, stem);
      }
      const mayEndHost = (gaps[token] & Gap.Stop) !== 0 && (shapes[token] & TITLE_CASE) !== TITLE_CASE;
      if (mayEndHost && this.endings.get(highs[token], lows[token]) !== MISSING) this.addLink(MISSING, Form.Bare);
      if (classedAt === token - 1) this.add(Kind.AfterClass, join(lastClass, word));
      const wordClass = this.classes.get(highs[token], lows[token]);
      if (wordClass !== MISSING) {
        this.add(Kind.BeforeClass, join(previous, wordClass));
        if ((seen & (1 << wordClass)) === 0) this.addClass(ClassKind.One, wordClass);
        seen |= 1 << wordClass;
        if (token - classedAt > REACH) lastClass = MISSING;
        else this.addRun(classBefore, lastClass, wordClass);
        classBefore = lastClass;
        lastClass = wordClass;
        classedAt = token;
      }
      previous = word;
    }
  }

  /** Adds "check out", "out my" and "check out my", by their classes. */
  private addRun(first: number, second: number, third: number): void {
    this.addClass(ClassKind.Pair, join(second, third));
    if (first !== MISSING) this.addClass(ClassKind.Triple, join(join(first, second), third));
  }

  private readMarkup(text: string, { start, end, gap }: Hidden): void {
    LINK_TAG.lastIndex = start;
    if ((gap & Gap.Link) !== 0) {
      this.addLink(this.readAddress(text, start, end), text[start] === "(" ? Form.Markdown : Form.Bare);
    } else if (LINK_TAG.test(text)) this.addLink(this.readAddress(text, LINK_TAG.lastIndex, end), Form.Tag);
  }

  private addLink(host: number, form: number): void {
    if (this.links === MAX_LINKS) return;
    this.links++;
    this.add(Kind.LinkWord, 0);
    this.addClass(ClassKind.Host, host);
    this.addClass(ClassKind.Form, join(host, form));
    this.addClass(ClassKind.Form, join(join(host, form), this.magnitude));
  }

  /** Adds the first few runs of letters in an address, and returns the class of its host. */
  private readAddress(text: string, start: number, end: number): number {
    let host = MISSING;
    let inHost = true;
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
        if (wordClass !== MISSING) this.addClass(ClassKind.InLink, wordClass);
        if (inHost && host === MISSING) host = this.hosts.get(high, low);
        if (text[at] === "/") inHost = false;
        high = low = 0;
        words++;
      }
    }
    return host;
  }

  private add(kind: number, key: number): void {
    this.found.push(scatter(kind, key) >>> (32 - WORD_BITS));
  }

  private addClass(kind: number, key: number): void {
    this.found.push(FIRST_CLASS_FEATURE + (scatter(kind, key) >>> (32 - CLASS_BITS)));
  }
}
