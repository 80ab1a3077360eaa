import { type Groups, groupByKey } from "../tables/groups.ts";
import { IntList } from "../tables/int-list.ts";
import { type Strings, StringsBuilder, stringAt } from "../tables/strings.ts";
import { mix } from "../text/hash.ts";
import { Cost, editCost, MAX_WORD_LENGTH, soundKey } from "./spelling.ts";

/** The words of names, filed under keys that their misspellings share. */
export interface WordIndexData {
  words: Strings;
  /** The standing of the best known name that holds the word. */
  weights: Uint8Array;
  /** An item is a word, with eight more bits of its key on top. */
  buckets: Groups;
}

export interface Correction {
  word: string;
  cost: number;
}

const CORRECTABLE = new RegExp(`^[a-z]{4,${MAX_WORD_LENGTH}}$`);
const WORD_BITS = 0xffffff;
const MAX_CORRECTIONS = 3;
const MAX_COST = Cost.Plain + Cost.Neighbour;
/** How far two words that sound alike may differ in spelling. */
const MAX_COST_BY_EAR = 3 * Cost.Plain;

/** A word's sound, its letters without doubling, and those with each one left out. */
function forEachKey(word: string, visit: (key: number) => void): void {
  visit(mix(soundKey(word), 1));
  const letters: number[] = [];
  for (let at = 0; at < word.length; at++) if (word[at] !== word[at - 1]) letters.push(word.charCodeAt(at));
  for (let skip = letters.length < 4 ? letters.length : 0; skip <= letters.length; skip++) {
    let key = 0;
    for (let at = 0; at < letters.length; at++) if (at !== skip) key = (Math.imul(key, 131) + letters[at]) | 0;
    visit(mix(key, 0));
  }
}

const bucketOf = (key: number, buckets: number): number => (key & WORD_BITS) % buckets;

/** The few words of names that a typed word most likely stands for. */
export function findCorrections({ words, weights, buckets }: WordIndexData, typed: string): Correction[] {
  if (!CORRECTABLE.test(typed)) return [];
  const found = new Set<number>();
  forEachKey(typed, (key) => {
    const bucket = bucketOf(key, buckets.starts.length - 1);
    for (let at = buckets.starts[bucket]; at < buckets.starts[bucket + 1]; at++) {
      if ((buckets.items[at] ^ key) >>> 24 === 0) found.add(buckets.items[at] & WORD_BITS);
    }
  });
  const sound = soundKey(typed);
  const corrections: (Correction & { order: number })[] = [];
  for (const index of found) {
    const word = stringAt(words, index);
    let cost = editCost(typed, word);
    if (cost > Cost.ByEar && cost <= MAX_COST_BY_EAR && typed.length > 5 && soundKey(word) === sound) cost = Cost.ByEar;
    if (cost > 0 && cost <= MAX_COST) corrections.push({ word, cost, order: cost * 4 - weights[index] });
  }
  return corrections.sort((a, b) => a.order - b.order).slice(0, MAX_CORRECTIONS);
}

export class WordIndexBuilder {
  private readonly weights = new Map<string, number>();

  add(word: string, weight: number): void {
    const known = this.weights.get(word);
    if (known === undefined ? CORRECTABLE.test(word) : weight > known) this.weights.set(word, weight);
  }

  finish(): WordIndexData {
    const words = new StringsBuilder();
    const [keys, items] = [new IntList(), new IntList()];
    let index = 0;
    for (const word of this.weights.keys()) {
      words.push(word);
      forEachKey(word, (key) => {
        keys.push(key);
        items.push((key & ~WORD_BITS) | index);
      });
      index++;
    }
    const count = (keys.length >> 1) + 1;
    const buckets = groupByKey(
      keys.toArray().map((key) => bucketOf(key, count)),
      count,
    );
    return {
      words: words.finish(),
      weights: Uint8Array.from(this.weights.values()),
      buckets: { starts: buckets.starts, items: buckets.items.map((at) => items.items[at]) },
    };
  }
}
