import type { DerivedName, RemovedName } from "../../../contracts/grammar.ts";
import type { Grammar } from "./grammar.ts";
import type { Lists } from "./lists.ts";
import { foldedWords, MAX_WORDS, readWords, type Word } from "./words.ts";

/**
 * Takes each other's entries out of the lists. What parses as the grammar's type has that type. A name that does
 * not, and stands in several lists, stays in the most trusted; the word classes may vouch for the derived type too.
 */
export function cleanLists(grammar: Grammar, lists: Lists): RemovedName[] {
  const { type: own, derives, trust } = grammar.rules;
  const rank = (type: string): number => (trust.includes(type) ? trust.indexOf(type) : trust.length);
  const removed: RemovedName[] = [];
  for (const from of lists.types) {
    for (const name of lists.names(from)) {
      const words = foldedWords(name);
      const types = lists.typesOf(words.join(""));
      const parse = words.length > MAX_WORDS ? undefined : grammar.parse(words);
      const [trusted] = types.filter((type) => type !== own).sort((a, b) => rank(a) - rank(b));
      let to: string | null = from;
      if (words.every((word) => grammar.isOutside(word))) to = null;
      else if (parse && (parse.guesses.length === 0 || types.includes(own))) to = own;
      else if (from === own) to = trusted ?? own;
      else if (rank(trusted) < rank(from) && !(from === derives && vouched(grammar, words))) to = trusted;
      if (to !== from) removed.push({ name, from, to });
    }
  }
  for (const { name, from, to } of removed) {
    lists.remove(from, name);
    if (to === own) lists.add(own, name);
  }
  return removed;
}

const vouched = (grammar: Grammar, words: readonly string[]): boolean => words.every((word) => grammar.isOpen(word));

/** The second list: each run of the open class in the grammar's own names, less the names that other lists hold. */
export function deriveNames(grammar: Grammar, lists: Lists): DerivedName[] {
  const { type: own, open, derives } = grammar.rules;
  const derived = new Map<string, DerivedName>();
  for (const name of lists.names(own)) {
    const words = readWords(name);
    if (words.length > MAX_WORDS) continue;
    const folded = words.map((word) => word.folded);
    const count = (start: number, end: number, refusedAs?: string): void => {
      const entry = { name: name.slice(words[start].start, words[end - 1].end), count: 0, refusedAs };
      derived.getOrInsert(folded.slice(start, end).join(""), entry).count++;
    };
    const left = grammar.parse(folded)?.classes.map((each) => each === open);
    if (!left) continue;
    for (const { start, end, types } of lists.find(words).sort((a, b) => b.end - b.start - (a.end - a.start))) {
      const other = types.find((type) => type !== own && type !== derives);
      if (!other || left.slice(start, end).includes(false) || vouched(grammar, folded.slice(start, end))) continue;
      count(start, end, other);
      left.fill(false, start, end);
    }
    for (const [start, end] of runs(grammar, name, words, left)) count(start, end);
  }
  return [...derived.values()].sort((a, b) => b.count - a.count);
}

/** The runs of words that are left. Punctuation with a space ends one, and outside words alone are none. */
function* runs(grammar: Grammar, name: string, words: readonly Word[], left: boolean[]): Generator<[number, number]> {
  const parted = (at: number): boolean => /\S\s|\s\S/.test(name.slice(words[at - 1].end, words[at].start));
  for (let start = 0, end = 1; start < words.length; start = end++) {
    if (!left[start]) continue;
    while (left[end] && !parted(end)) end++;
    if (!words.slice(start, end).every(({ folded }) => grammar.isOutside(folded))) yield [start, end];
  }
}
