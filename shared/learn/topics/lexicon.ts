import type { Lexicon } from "../../core/annotate/topics/reader.ts";
import type { Weights } from "../../core/annotate/topics/scorer.ts";
import { Count, readUsage } from "../../core/domain/usage-file.ts";
import { KeyTable } from "../../core/tables/key-table.ts";
import { highHash, lowHash } from "../../core/text/hash.ts";
import { Tokenizer } from "../../core/text/tokenize.ts";
import { readDomainFiles } from "../../io/domain/domains.ts";
import { readVectors, type WordVectors } from "../../io/topics/vectors.ts";
import { seededRandom } from "../logistic.ts";

/** A model keeps the vectors of so many of the most frequent words, and of the others that training saw. */
const COMMON_WORDS = 30_000;
/** The share of all text that the word of rank 1 is taken to have. */
const ZIPF = 0.03;
/** A word with this share of all text counts half. */
const HALF = { vector: 3e-5, value: 3e-4 };

export interface Language {
  vectors: WordVectors;
  /** Each word's share of the text in fans' comments, and in comments on other subjects. */
  usage: ReadonlyMap<string, [number, number]>;
}

export interface Vocabulary {
  lexicon: Lexicon;
  words: string[];
  /** The share of fans' text that the words up to each one have. */
  reach: Float64Array;
}

export function wordsOf(texts: Iterable<string>): Set<string> {
  const tokenizer = new Tokenizer();
  const words = new Set<string>();
  for (const text of texts) {
    const tokens = tokenizer.comment(text);
    for (let token = 0; token < tokens.count; token++) words.add(tokens.word(token));
  }
  return words;
}

export async function readLanguage(path: string, wanted: ReadonlySet<string>): Promise<Language> {
  const { phrases, counts, ordinaryWords, domainWords } = readUsage((await readDomainFiles()).usage as Buffer);
  const usage = new Map<string, [number, number]>(
    phrases.map((phrase, at) => [
      phrase,
      [counts[Count.Domain][at] / domainWords, counts[Count.Ordinary][at] / ordinaryWords],
    ]),
  );
  return { usage, vectors: await readVectors(path, COMMON_WORDS, wanted) };
}

/** Centres the vectors, weighs frequent words down, and stores each number as a byte. */
export function buildVocabulary({ vectors, usage }: Language, wanted: ReadonlySet<string>): Vocabulary {
  const entries = [...vectors].filter(([word], at) => at < COMMON_WORDS || wanted.has(word));
  const common = Math.min(entries.length, COMMON_WORDS);
  const dimensions = entries[0][1].vector.length;
  const mean = new Float64Array(dimensions);
  let squares = 0;
  for (const [, { vector }] of entries.slice(0, common)) {
    for (let at = 0; at < dimensions; at++) {
      mean[at] += vector[at] / common;
      squares += vector[at] ** 2 / common;
    }
  }
  const usualLength = Math.sqrt(squares - Math.hypot(...mean) ** 2) || 1;

  // A short file holds chosen words, so a place near its top does not make a word frequent.
  const skipped = COMMON_WORDS - common;
  // Vectors are mostly learned from news, where `lol` is rare. A word that is frequent on any subject is small talk.
  const shares = Float32Array.from(entries, ([word, { rank }]) =>
    Math.max(ZIPF / (rank + skipped), Math.min(...(usage.get(word) ?? [0]))),
  );
  const table = new KeyTable(entries.length);
  const bytes = new Int8Array(entries.length * dimensions);
  const scales = new Float32Array(entries.length);
  for (const [row, [word, { vector }]] of entries.entries()) {
    table.set(highHash(word), lowHash(word), row);
    let [most, squared] = [Number.EPSILON, 0];
    for (let at = 0; at < dimensions; at++) {
      most = Math.max(most, Math.abs(vector[at] - mean[at]));
      squared += (vector[at] - mean[at]) ** 2;
    }
    for (let at = 0; at < dimensions; at++)
      bytes[row * dimensions + at] = Math.round((127 * (vector[at] - mean[at])) / most);
    // A long vector belongs to a word with a definite meaning.
    const weight = (HALF.vector / (HALF.vector + shares[row])) ** 0.7 * Math.sqrt(Math.sqrt(squared) / usualLength);
    scales[row] = (weight * most) / 127 / usualLength;
  }
  const values = shares.map((share) => (HALF.value / (HALF.value + share)) * Math.min(1, -Math.log(share) / 12));
  const lexicon = {
    slots: table.slots,
    dimensions,
    vectors: new Uint8Array(bytes.buffer),
    scales,
    values,
    common,
    longest: 1,
  };
  const words = entries.map(([word]) => word);
  const reach = Float64Array.from(words, (word, row) => usage.get(word)?.[0] ?? shares[row]);
  for (let row = 1; row < reach.length; row++) reach[row] += reach[row - 1];
  return { lexicon, words, reach };
}

/** Comments of 3 to 30 words, each drawn as often as fans use it. */
export function inventComments({ words, reach }: Vocabulary, count: number): string[] {
  const random = seededRandom(1);
  const word = (): string => {
    const drawn = random() * reach[reach.length - 1];
    let [low, high] = [0, reach.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (reach[middle] < drawn) low = middle + 1;
      else high = middle;
    }
    return words[low];
  };
  return Array.from({ length: count }, () => Array.from({ length: 3 * 10 ** random() }, word).join(" "));
}

/** Leaves out the features that training met and that have neither a vector nor a weight. */
export function compact(lexicon: Lexicon, table: KeyTable, weights: Weights): { lexicon: Lexicon; weights: Weights } {
  const { starts, items } = weights.postings;
  const kept = [...Array(table.size).keys()].filter(
    (row) => row < lexicon.scales.length || starts[row + 1] > starts[row],
  );
  const rows = new Map(kept.map((row, at) => [row, at]));
  const smaller = new KeyTable(kept.length);
  table.forEach((high, low, row) => {
    if (rows.has(row)) smaller.set(high, low, rows.get(row) as number);
  });
  const postings = { starts: Int32Array.from([...kept.map((row) => starts[row]), items.length]), items };
  return { lexicon: { ...lexicon, slots: smaller.slots }, weights: { ...weights, postings } };
}
