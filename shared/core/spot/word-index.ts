import { type Groups, group, groupByKey } from "../tables/groups.ts";
import { IntList } from "../tables/int-list.ts";
import { resized, reviseGroups, reviseStrings } from "../tables/revise.ts";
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

/** Of the words that share a key, only the best known are compared. */
const MOST_PER_KEY = 6;

const keys = new Int32Array(MAX_WORD_LENGTH + 2);
const letters = new Int32Array(MAX_WORD_LENGTH);

/** Fills `keys` with a word's sound, its letters without doubling, and those with each one left out. Returns how many. */
function findKeys(word: string): number {
  let length = 0;
  for (let at = 0; at < word.length; at++) {
    if (length === 0 || word.charCodeAt(at) !== letters[length - 1]) letters[length++] = word.charCodeAt(at);
  }
  let count = 0;
  keys[count++] = mix(soundKey(word), 1);
  for (let skip = length < 4 ? length : 0; skip <= length; skip++) {
    let key = 0;
    for (let at = 0; at < length; at++) {
      // Leaving a letter out may bring two alike together, as in `baana`.
      const doubled = at === skip + 1 && skip > 0 && letters[at] === letters[skip - 1];
      if (at !== skip && !doubled) key = (Math.imul(key, 131) + letters[at]) | 0;
    }
    keys[count++] = mix(key, 0);
  }
  return count;
}

const bucketOf = (key: number, buckets: number): number => (key & WORD_BITS) % buckets;

/** The few words of names that a typed word most likely stands for. */
export function findCorrections({ words, weights, buckets }: WordIndexData, typed: string): Correction[] {
  if (!CORRECTABLE.test(typed)) return [];
  const { starts, items } = buckets;
  const seen: number[] = [];
  const corrections: (Correction & { order: number })[] = [];
  for (let key = 0, count = findKeys(typed); key < count; key++) {
    const bucket = bucketOf(keys[key], starts.length - 1);
    for (let at = starts[bucket], left = MOST_PER_KEY; at < starts[bucket + 1] && left > 0; at++) {
      if ((items[at] ^ keys[key]) >>> 24 !== 0) continue;
      left--;
      const index = items[at] & WORD_BITS;
      if (seen.includes(index)) continue;
      seen.push(index);
      const word = stringAt(words, index);
      let cost = editCost(typed, word);
      const soundsAlike =
        key === 0 && typed.length > 4 && cost <= MAX_COST_BY_EAR && soundKey(word) === soundKey(typed);
      if (soundsAlike) cost = Math.min(cost, Cost.ByEar);
      if (cost > 0 && cost <= MAX_COST) corrections.push({ word, cost, order: cost * 4 - weights[index] });
    }
  }
  return corrections.sort((a, b) => a.order - b.order).slice(0, MAX_CORRECTIONS);
}

/** A copy of an index with those words of another that it lacks. */
export function mergeWordIndexes(index: WordIndexData, other: WordIndexData): WordIndexData {
  const weights = resized(index.weights, index.weights.length + other.weights.length);
  const words = new Map<number, string>();
  const buckets = new Map<number, number[]>();
  const bucketCount = index.buckets.starts.length - 1;
  for (const [at, weight] of other.weights.entries()) {
    const word = stringAt(other.words, at);
    const own = keys.subarray(0, findKeys(word));
    const alike = group(index.buckets, bucketOf(own[0], bucketCount));
    if (alike.some((item) => stringAt(index.words, item & WORD_BITS) === word)) continue;
    const place = index.weights.length + words.size;
    words.set(place, word);
    weights[place] = weight;
    for (const key of own) {
      const bucket = bucketOf(key, bucketCount);
      const items = [...(buckets.get(bucket) ?? group(index.buckets, bucket)), (key & ~WORD_BITS) | place];
      items.sort((a, b) => weights[b & WORD_BITS] - weights[a & WORD_BITS]);
      buckets.set(bucket, items);
    }
  }
  return {
    words: reviseStrings(index.words, words),
    weights: weights.subarray(0, index.weights.length + words.size),
    buckets: reviseGroups(index.buckets, buckets),
  };
}

export class WordIndexBuilder {
  private readonly weights = new Map<string, number>();

  add(word: string, weight: number): void {
    const known = this.weights.get(word);
    if (known === undefined ? CORRECTABLE.test(word) : weight > known) this.weights.set(word, weight);
  }

  finish(): WordIndexData {
    const bestFirst = [...this.weights].sort((a, b) => b[1] - a[1]);
    const words = new StringsBuilder();
    const [allKeys, items] = [new IntList(), new IntList()];
    for (const [index, [word]] of bestFirst.entries()) {
      words.push(word);
      for (const key of keys.subarray(0, findKeys(word))) {
        allKeys.push(key);
        items.push((key & ~WORD_BITS) | index);
      }
    }
    const count = (allKeys.length >> 1) + 1;
    const buckets = groupByKey(
      allKeys.toArray().map((key) => bucketOf(key, count)),
      count,
    );
    return {
      words: words.finish(),
      weights: Uint8Array.from(bestFirst, ([, weight]) => weight),
      buckets: { starts: buckets.starts, items: buckets.items.map((at) => items.items[at]) },
    };
  }
}
