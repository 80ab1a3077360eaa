import type { Language } from "../../domain/rules.ts";
import { Stat, type Usage } from "../../domain/usage.ts";
import { KeyTable, MISSING } from "../../tables/key-table.ts";
import { HIGH_BASE, highHash, LOW_BASE, lowHash } from "../../text/hash.ts";
import type { Spelling, Written } from "./spelling.ts";

/** What is known of words from outside the list. */
export interface Background {
  language: Language;
  usage: Usage;
}

/** Spellings that are taken for one name so far. */
export interface Form<T extends Written = Written> {
  scope: string;
  /** What is left of its words once those that make no difference are gone. */
  words: string[];
  /** The number of its scope and letters, or `MISSING` once it has been merged into another. */
  key: number;
  count: number;
  spellings: Spelling<T>[];
}

/** A word with this rate in the usage counts, about five uses in a million words, is a real one. */
export const REAL_WORD = 4;

/** Among up to so many names, a likeness is hardly ever a coincidence. */
const FEW_NAMES = 1000;

const isDigit = (code: number): boolean => code >= 48 && code <= 57;

/** Hashes a scope and the letters of words. Spaces count only between numbers: 1.5 is not 15. */
function hashOf(scope: string, words: readonly string[]): [number, number] {
  let [high, low, last] = [~highHash(scope), ~lowHash(scope), 0];
  for (const word of words) {
    if (isDigit(last) && isDigit(word.charCodeAt(0))) [high, low] = [~high, ~low];
    for (let at = 0; at < word.length; at++) {
      last = word.charCodeAt(at);
      high = (Math.imul(high, HIGH_BASE) + last) | 0;
      low = (Math.imul(low, LOW_BASE) + last) | 0;
    }
  }
  return [high, low];
}

interface Word {
  text: string;
  support: number;
}

/** The forms of a list by their letters. Each step of the clustering merges some. */
export class Forms<T extends Written = Written> {
  readonly language: Language;
  readonly smallWords: Set<string>;
  private readonly usage: Usage;
  private readonly keys = new KeyTable();
  private readonly byKey: (Form<T> | undefined)[] = [];
  private readonly scopeSizes = new Map<string, number>();
  private readonly words = new Map<string, Word>();

  constructor(spellings: Iterable<Spelling<T>>, { language, usage }: Background) {
    this.language = language;
    this.smallWords = new Set(language.smallWords);
    this.usage = usage;
    for (const spelling of spellings) {
      const { scope = "", count } = spelling.written;
      const isNew = this.put({ scope, words: spelling.words, key: MISSING, count, spellings: [spelling] });
      if (isNew) this.scopeSizes.set(scope, this.sizeOf(scope) + 1);
      for (const [at, text] of spelling.words.entries()) {
        const word = this.words.getOrInsert(text, { text, support: 0 });
        // One string for all uses of a word halves the memory, and the time of every later look-up.
        spelling.words[at] = word.text;
        if (isNew) word.support++;
      }
    }
  }

  all(): Form<T>[] {
    return this.byKey.filter((form) => form !== undefined);
  }

  find(scope: string, words: readonly string[]): Form<T> | undefined {
    const key = this.keys.get(...hashOf(scope, words));
    return key === MISSING ? undefined : this.byKey[key];
  }

  /** Gives a form other words, and so merges it with the form that has them. */
  rewrite(form: Form<T>, words: string[]): void {
    if (!this.remove(form)) return;
    form.words = words;
    this.put(form);
  }

  /** Does nothing if either has been merged into a third, so that likenesses never form a chain. */
  merge(form: Form<T>, into: Form<T>): void {
    if (form !== into && into.key !== MISSING && this.remove(form)) absorb(into, form);
  }

  /** How many names a scope had at the start. */
  sizeOf(scope: string): number {
    return this.scopeSizes.get(scope) ?? 0;
  }

  isSmall(scope: string): boolean {
    return this.sizeOf(scope) <= FEW_NAMES;
  }

  /** In how many names a word stood at the start. */
  support(word: string): number {
    return this.words.get(word)?.support ?? 0;
  }

  vocabulary(): MapIterator<string> {
    return this.words.keys();
  }

  /** How common a word is outside the list, as a logarithm. */
  rate(word: string): number {
    const row = this.usage.ofWords([word]);
    return Math.max(this.usage.stat(row, Stat.OrdinaryRate), this.usage.stat(row, Stat.DomainRate));
  }

  /** Whether it is a real word in talk on other subjects. */
  isOrdinary(word: string): boolean {
    return this.usage.stat(this.usage.ofWords([word]), Stat.OrdinaryRate) >= REAL_WORD;
  }

  private remove(form: Form<T>): boolean {
    if (form.key === MISSING) return false;
    this.byKey[form.key] = undefined;
    form.key = MISSING;
    return true;
  }

  /** Returns whether no other form has its letters. */
  private put(form: Form<T>): boolean {
    const key = this.keys.intern(...hashOf(form.scope, form.words));
    const same = this.byKey[key];
    if (same) {
      absorb(same, form);
      // "ed sheeran" has initials and a last word, which "edsheeran" lacks.
      if (same.words.length === 1) same.words = form.words;
    } else {
      this.byKey[key] = form;
      form.key = key;
    }
    return !same;
  }
}

function absorb<T extends Written>(into: Form<T>, form: Form<T>): void {
  into.count += form.count;
  for (const spelling of form.spellings) into.spellings.push(spelling);
}
