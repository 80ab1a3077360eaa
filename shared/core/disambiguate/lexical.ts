import { mix } from "../text/hash.ts";
import type { Tokens } from "../text/tokens.ts";
import { Edge, edgeAt } from "./writing.ts";

export const LEXICAL_SIZE = 1 << 16;
export const LEXICAL_FEATURES = 11;

/** The questions that the words around a spot answer. */
export const Question = { IsName: 0, IsOwner: 1, IsCollection: 2 } as const;
export const QUESTIONS = 3;

/** Weights are stored as whole multiples of this. */
export const LEXICAL_STEP = 1 / 32;

export interface LexicalWeights {
  /** By feature, then by `Question`. */
  weights: Int8Array;
  biases: number[];
}

const side = new Int32Array(6);

/** Reads three items outward from a boundary, where an item is a word or punctuation. */
function readSide(tokens: Tokens, boundary: number, direction: number, offset: number): void {
  for (let count = 0; count < 3; boundary += direction) {
    const token = direction > 0 ? boundary : boundary - 1;
    const outside = token < 0 || token >= tokens.count;
    const edge = boundary < 0 || boundary > tokens.count ? Edge.Text : edgeAt(tokens, boundary);
    if (edge !== Edge.Space) side[offset + count++] = edge;
    if (count < 3) side[offset + count++] = outside ? Edge.Text : tokens.highs[token];
  }
}

/** Hashes the words around a spot, and none of its own, so that what is learned carries over to other names. */
export function lexicalFeatures(tokens: Tokens, first: number, last: number, features: Int32Array): void {
  readSide(tokens, first, -1, 0);
  readSide(tokens, last + 1, 1, 3);
  const left = mix(side[0], side[1]);
  const right = mix(side[3], side[4]);
  features[0] = side[0];
  features[1] = side[1];
  features[2] = side[3];
  features[3] = side[4];
  features[4] = left;
  features[5] = right;
  features[6] = mix(side[0], side[3]);
  features[7] = mix(left, side[2]);
  features[8] = mix(right, side[5]);
  features[9] = side[2];
  features[10] = side[5];
  for (let at = 0; at < LEXICAL_FEATURES; at++) features[at] = mix(features[at], at) & (LEXICAL_SIZE - 1);
}

/** The log odds of a yes to one `Question`. */
export function lexicalScore({ weights, biases }: LexicalWeights, features: Int32Array, question: number): number {
  let sum = 0;
  for (let at = 0; at < LEXICAL_FEATURES; at++) sum += weights[features[at] * QUESTIONS + question];
  return biases[question] + sum * LEXICAL_STEP;
}
