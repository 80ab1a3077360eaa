import { dot, type Lexicon, phraseKey, type Reading, type TopicReader } from "../../core/annotate/topics/reader.ts";
import { highHash, lowHash } from "../../core/text/hash.ts";
import { foldWords, Tokenizer } from "../../core/text/tokenize.ts";
import type { Topic } from "../../io/topics/material.ts";
import { normalised, sumVectors, type Weighted } from "./background.ts";
import type { Labelled } from "./weights.ts";

/** The weight of a word as a feature, and how many labels all of a topic's words count as. */
const TRUST = { term: { weight: 2.5, worth: 8 }, name: { weight: 0.6, worth: 2 } };
/** A word whose cosine with a topic's terms is past `closeness` speaks for it, by `weight` times the excess. */
const NEIGHBOUR = { closeness: 0.3, weight: 0.4 };

/** What a topic's own words say of it, before any label. */
export interface Terms {
  /** Whether the topic has only the words of its id. */
  named: boolean;
  centre: Float32Array;
  /** How many labels the centre counts as. */
  worth: number;
  /** The rows of the terms themselves. */
  rows: Set<number>;
  /** By row, for the terms and for words that are close to them. */
  weights: Map<number, number>;
}

/** A term, with and without the ending of an English plural. */
function formsOf(words: string[]): string[] {
  const joined = words.join("");
  return [joined, `${joined}s`, ...(/\p{L}{3}[^s]s$/u.test(joined) ? [joined.slice(0, -1)] : [])];
}

/** Gives each term a row in the reader's table. A topic without terms has the words of its id, which count for less. */
export function readTerms(topics: Topic[], reader: TopicReader, lexicon: Lexicon): Terms[] {
  const tokenizer = new Tokenizer();
  const all = topics.map(({ id, terms }): Terms => {
    const named = terms.length === 0;
    const trust = named ? TRUST.name : TRUST.term;
    const phrases = named ? foldWords(id) : terms;
    const rows = new Set<number>();
    const vectors = phrases.map((phrase): Weighted => {
      const words = foldWords(phrase);
      lexicon.longest = Math.max(lexicon.longest, words.length);
      for (const form of formsOf(words)) {
        // Hashtags run the words together.
        for (const count of [words.length, 1])
          rows.add(reader.table.intern(phraseKey(highHash(form), count), lowHash(form)));
      }
      const reading = reader.read(tokenizer.name(phrase));
      return [{ ...reading, vector: reading.vector.slice() }, 1];
    });
    const centre = normalised(sumVectors(vectors, lexicon.dimensions));
    const worth = centre.some(Boolean) ? trust.worth : 0;
    return { named, centre, worth, rows, weights: new Map(rows.values().map((row) => [row, trust.weight])) };
  });
  addNeighbours(
    all.filter(({ worth }) => worth > 0),
    lexicon,
  );
  return all;
}

function addNeighbours(all: Terms[], { vectors, scales, dimensions }: Lexicon): void {
  const vector = new Float32Array(dimensions);
  const bytes = new Int8Array(vectors.buffer);
  for (let row = 0; row < scales.length; row++) {
    vector.set(bytes.subarray(row * dimensions, (row + 1) * dimensions));
    const length = Math.sqrt(dot(vector, vector, 0));
    for (const { centre, weights } of all) {
      const excess = dot(vector, centre, 0) / length - NEIGHBOUR.closeness;
      if (excess > 0.02) weights.getOrInsert(row, NEIGHBOUR.weight * excess);
    }
  }
}

/** Finds the topics whose terms a comment holds, as pairs of a topic and the term's row. */
export function termFinder(all: Terms[]): (reading: Reading) => [topic: number, row: number][] {
  const owners = new Map<number, [number, number][]>();
  for (const [topic, { rows }] of all.entries()) for (const row of rows) owners.getOrInsert(row, []).push([topic, row]);
  return ({ rows }) => rows.flatMap((row) => owners.get(row) ?? []);
}

/** Weighs each term by how often the labelled comments that hold it are on its topic. */
export function correctTerms(all: Terms[], labelled: Labelled[]): void {
  const termsIn = termFinder(all);
  const uses = all.map(() => new Map<number, boolean[]>());
  for (const { reading, topics } of labelled) {
    for (const [topic, row] of termsIn(reading)) uses[topic].getOrInsert(row, [true]).push(topics.includes(topic));
  }
  for (const [topic, { weights }] of all.entries()) {
    for (const [row, rights] of uses[topic]) {
      weights.set(row, (weights.get(row) as number) * (rights.filter(Boolean).length / rights.length) ** 2);
    }
  }
}
