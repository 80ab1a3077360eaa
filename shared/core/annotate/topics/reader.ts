import { KeyTable, MISSING } from "../../tables/key-table.ts";
import { joinHigh, joinLow, mix } from "../../text/hash.ts";
import type { Tokens } from "../../text/tokens.ts";

/** The words that have vectors, most frequent first, and the rows of all features. A word's row is its number. */
export interface Lexicon {
  /** A `KeyTable` of rows. */
  slots: Int32Array;
  dimensions: number;
  /** A signed byte a dimension, which the word's scale turns into its weighted vector. */
  vectors: Uint8Array;
  scales: Float32Array;
  /** How much each word says as a feature, from 0 to 1. */
  values: Float32Array;
  /** Words from this one on are rare. */
  common: number;
  /** The words of the longest term. */
  longest: number;
}

/** A comment as a topic model sees it. The vector, and the values as a whole, are about 1 long. */
export interface Reading {
  vector: Float32Array;
  /** How much the comment says: about 1 for each different word that is not small talk. */
  said: number;
  count: number;
  rows: number[];
  values: number[];
}

/** A word's first letters stand in for its stem. A rare word's first two find families such as `NSView`, `NSArray`. */
const STEM = { letters: 5, value: 0.8 };
const FAMILY = { letters: 2, value: 0.9 };
/** Added to the squared lengths, so that a comment that says little scores little. */
const VECTOR_SLACK = 1;
const VALUES_SLACK = 0.5;

/** Turns tokens into a reading. Each call overwrites the reading of the call before. */
export class TopicReader {
  readonly table: KeyTable;
  private readonly lexicon: Lexicon;
  private readonly vectors: Int8Array;
  private readonly reading: Reading;
  private readonly seen = new Set<number>();
  private readonly grows: boolean;

  /** A reader that `grows` gives each new word or stem a row in its table, for training. */
  constructor(lexicon: Lexicon, grows = false) {
    const { slots, vectors, dimensions } = lexicon;
    this.lexicon = lexicon;
    this.grows = grows;
    this.table = new KeyTable(grows ? slots.slice() : slots);
    this.vectors = new Int8Array(vectors.buffer, vectors.byteOffset, vectors.length);
    this.reading = { vector: new Float32Array(dimensions), said: 0, count: 0, rows: [], values: [] };
  }

  read(tokens: Tokens): Reading {
    const { reading, seen, vectors } = this;
    const { dimensions, scales, values, common, longest } = this.lexicon;
    const vector = reading.vector.fill(0);
    reading.count = 0;
    seen.clear();
    reading.said = 0;
    for (let token = 0; token < tokens.count; token++) {
      const row = this.rowOf(tokens.highs[token], tokens.lows[token]);
      const hasVector = row !== MISSING && row < scales.length;
      if (hasVector) {
        const scale = scales[row];
        const start = row * dimensions;
        for (let at = 0; at < dimensions; at++) vector[at] += scale * vectors[start + at];
      }
      if (longest > 1) this.addPhrases(tokens, token);
      const key = tokens.highs[token];
      if (seen.has(key)) continue;
      seen.add(key);
      const value = hasVector ? values[row] : 1;
      reading.said += value * value;
      this.add(row, value);
      this.add(this.startRow(tokens, token, STEM.letters), value * STEM.value);
      if (!hasVector || row >= common) this.add(this.startRow(tokens, token, FAMILY.letters), value * FAMILY.value);
    }
    const shrink = 1 / Math.sqrt(dot(vector, vector, 0) + VECTOR_SLACK);
    for (let at = 0; at < dimensions; at++) vector[at] *= shrink;
    const length = Math.sqrt(reading.said + VALUES_SLACK);
    for (let at = 0; at < reading.count; at++) reading.values[at] /= length;
    return reading;
  }

  private rowOf(high: number, low: number): number {
    return this.grows ? this.table.intern(high, low) : this.table.get(high, low);
  }

  private startRow({ letters, letterStarts }: Tokens, token: number, length: number): number {
    const end = Math.min(letterStarts[token] + length, letterStarts[token + 1]);
    let high = length;
    for (let at = letterStarts[token]; at < end; at++) high = mix(high, letters[at]);
    return this.rowOf(high, -length);
  }

  /** The terms of several words that start at a token. Their keys are those of the words written as one. */
  private addPhrases(tokens: Tokens, first: number): void {
    let high = tokens.highs[first];
    let low = tokens.lows[first];
    const end = Math.min(first + this.lexicon.longest, tokens.count);
    for (let token = first + 1; token < end; token++) {
      high = joinHigh(high, tokens.highs[token], tokens.length(token));
      low = joinLow(low, tokens.lows[token], tokens.length(token));
      const key = phraseKey(high, token - first + 1);
      const row = this.table.get(key, low);
      if (row === MISSING || this.seen.has(key)) continue;
      this.seen.add(key);
      this.add(row, 1);
    }
  }

  private add(row: number, value: number): void {
    if (row === MISSING) return;
    const { reading } = this;
    reading.rows[reading.count] = row;
    reading.values[reading.count++] = value;
  }
}

/** The high half of the key of so many words. */
export const phraseKey = (high: number, words: number): number => (high + words - 1) | 0;

/** The product of a vector and the row of a matrix that begins at `start`. */
export function dot(vector: Float32Array, matrix: Float32Array, start: number): number {
  let sum = 0;
  for (let at = 0; at < vector.length; at++) sum += vector[at] * matrix[start + at];
  return sum;
}
