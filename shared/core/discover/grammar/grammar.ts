import type { NamePattern } from "../../../contracts/grammar.ts";
import { Memo } from "../../tables/memo.ts";
import type { GrammarRules } from "./rules.ts";
import { foldedWords, keyOf, MAX_WORDS } from "./words.ts";

/** How a row of words follows a pattern. */
export interface Parse {
  /** The class of each word. */
  classes: string[];
  /** The places of the words that take the open class without being known to have it. */
  guesses: number[];
  /** The share of names that follow the pattern. */
  share: number;
}

/** A tree of the patterns, in which each step is a class. */
interface Step {
  name: string;
  next: Map<string, Step>;
  share: number;
}

/** A pattern is frequent if two names follow it, and this share of a long list. In a short list every pattern is. */
const LEAST_SHARE = 0.001;
const SHORT_LIST = 30;
const ROUNDS = 5;
const MAX_ENDING = 12;
const NUMBER = /^\d+(?:st|nd|rd|th)?$/;
/** Bounds the work on a name in which every word has several classes. */
const MAX_READINGS = 64;

/** Word classes, and the patterns in which a list's names combine them. */
export class Grammar {
  readonly rules: GrammarRules;
  /** The frequent patterns, the most frequent first. */
  readonly patterns: NamePattern[];
  readonly #classes = new Map<string, string[]>();
  readonly #byForm = new Memo(10_000, (word: string) => this.#classesByForm(word));
  readonly #outside: Set<string>;
  readonly #root: Step = { name: "", next: new Map(), share: 0 };

  constructor(rules: GrammarRules, names: Iterable<string> = []) {
    this.rules = rules;
    this.#outside = new Set(rules.outside.map(keyOf));
    for (const [name, members] of Object.entries(rules.classes)) {
      for (const member of members) this.#add((/^[#*]/.exec(member)?.[0] ?? "") + keyOf(member), name);
    }
    const all = this.#induce([...rules.examples, ...names]);
    const total = all.reduce((sum, { count }) => sum + count, 0);
    this.patterns = all.filter(({ count }) => total < SHORT_LIST || count >= Math.max(2, total * LEAST_SHARE));
    for (const { classes, count } of this.patterns) {
      let step = this.#root;
      for (const name of classes) step = step.next.getOrInsert(name, { name, next: new Map(), share: 0 });
      step.share = count / total;
    }
  }

  classesOf(word: string): readonly string[] {
    return this.#classes.get(word) ?? this.#byForm.get(word);
  }

  isHead(word: string): boolean {
    return this.classesOf(word).some((name) => this.rules.heads.includes(name));
  }

  isOpen(word: string): boolean {
    return this.classesOf(word).includes(this.rules.open);
  }

  isOutside(word: string): boolean {
    return this.#outside.has(word);
  }

  /** The reading with the fewest guesses, and of those the one with the most frequent pattern. */
  parse(words: readonly string[]): Parse | undefined {
    if (!words.some((word) => this.isHead(word))) return undefined;
    const { open } = this.rules;
    let readings = new Map<Step, Parse>([[this.#root, { classes: [], guesses: [], share: 0 }]]);
    for (const [at, word] of words.entries()) {
      const known = this.classesOf(word);
      const next = new Map<Step, Parse>();
      for (const [from, { classes, guesses: before }] of readings) {
        for (const name of known.includes(open) ? known : [...known, open]) {
          const step = from.name === name ? from : from.next.get(name);
          const guesses = known.includes(name) ? before : [...before, at];
          if (!step || guesses.length >= (next.get(step)?.guesses.length ?? Infinity)) continue;
          next.set(step, { classes: [...classes, name], guesses, share: step.share });
        }
      }
      readings = next;
    }
    const whole = [...readings.values()].filter(({ share }) => share > 0);
    return whole.sort((a, b) => a.guesses.length - b.guesses.length || b.share - a.share)[0];
  }

  /** The classes of a word that is not listed: as a number, as the plural of a head, or by its ending. */
  #classesByForm(word: string): readonly string[] {
    if (NUMBER.test(word)) return this.#classes.get(/\d$/.test(word) ? "#" : "#th") ?? [];
    if (this.isOutside(word)) return [];
    const { plural, heads } = this.rules;
    const single = plural && word.endsWith(plural) ? word.slice(0, -plural.length) : word;
    let classes = single.length > 2 ? this.#classes.get(single) : undefined;
    for (let at = Math.max(2, single.length - MAX_ENDING); !classes && at < single.length; at++) {
      classes = this.#classes.get(`*${single.slice(at)}`);
    }
    return classes?.filter((name) => single === word || heads.includes(name)) ?? [];
  }

  #add(word: string, name: string): void {
    const classes = this.#classes.getOrInsert(word, []);
    if (!classes.includes(name)) classes.push(name);
  }

  /** A name with a word of several classes has several readings. Expectation-maximisation finds the likeliest. */
  #induce(names: readonly string[]): NamePattern[] {
    const kinds = new Map<string, { readings: string[]; count: number; example: string }>();
    for (const example of names) {
      const words = foldedWords(example);
      if (words.length > MAX_WORDS) continue;
      const options = words.map((word) => this.classesOf(word));
      const make = () => ({ readings: this.#readings(options), count: 0, example });
      kinds.getOrInsertComputed(options.join(" "), make).count++;
    }
    let counts = new Map<string, number>();
    const weigh = (reading: string): number => counts.get(reading) ?? 1;
    for (let round = 0; round < ROUNDS; round++) {
      const next = new Map<string, number>();
      for (const { readings, count } of kinds.values()) {
        const sum = readings.reduce((total, reading) => total + weigh(reading), 0);
        for (const reading of readings) next.set(reading, (next.get(reading) ?? 0) + (count * weigh(reading)) / sum);
      }
      counts = next;
    }
    const patterns = new Map<string, NamePattern>();
    for (const { readings, count, example } of [...kinds.values()].sort((a, b) => b.count - a.count)) {
      const [best] = readings.toSorted((a, b) => weigh(b) - weigh(a));
      if (best) patterns.getOrInsert(best, { classes: best.split(" "), count: 0, example }).count += count;
    }
    return [...patterns.values()].sort((a, b) => b.count - a.count);
  }

  /** Each pattern with a head that words of these classes can spell. */
  #readings(options: readonly (readonly string[])[]): string[] {
    let rows: string[][] = [[]];
    for (const classes of options) {
      const names = classes.length > 0 ? classes : [this.rules.open];
      rows = rows.flatMap((row) => names.map((name) => (row.at(-1) === name ? row : [...row, name])));
      rows.length = Math.min(rows.length, MAX_READINGS);
    }
    const headed = rows.filter((row) => row.some((name) => this.rules.heads.includes(name)));
    return [...new Set(headed.map((row) => row.join(" ")))];
  }
}
