import { z } from "zod";
import { doubled } from "../../tables/int-list.ts";
import { type Weights, weightsSchema } from "../../tables/weights.ts";
import { HIGH_BASE } from "../../text/hash.ts";
import type { Tokens } from "../../text/tokens.ts";
import type { Target } from "./opinions.ts";

const BITS = 16;
export const TONE_FEATURES = 1 << BITS;

const scaleSchema = weightsSchema(TONE_FEATURES);

/** Three scales on which every word and pair of words has a learned weight. */
export const scalesSchema = z.object({
  /** Glad against displeased. */
  polarity: scaleSchema,
  /** Reads like a review, where a name is seldom neutral. */
  review: scaleSchema,
  /** Reads like a headline, where it usually is. */
  headline: scaleSchema,
});

export type Scales = z.output<typeof scalesSchema>;

const slot = (hash: number): number => Math.imul(hash, 0x9e3779b1) >>> (32 - BITS);
export const wordFeature = (word: number): number => slot(word);
export const pairFeature = (previous: number, word: number): number => slot(Math.imul(previous + 1, HIGH_BASE) ^ word);

export const Scale = { Polarity: 0, Review: 1, Headline: 2 } as const;
const WORDS = 3;
const STRIDE = 4;
const LIMIT = 6;

/** The tone of a comment's words outside its mentions, for any run of its sentences. */
export class Tone {
  private readonly scales: Weights[];
  /** The scales side by side, so that a word costs one cache line. */
  private readonly table = new Int8Array(TONE_FEATURES * STRIDE);
  /** For each sentence, the sums of the scales and the number of words in those before it. */
  private totals: Int32Array = new Int32Array(64);

  constructor({ polarity, review, headline }: Scales) {
    this.scales = [polarity, review, headline];
    this.scales.forEach(({ bytes }, scale) => {
      for (let at = 0; at < TONE_FEATURES; at++) this.table[at * STRIDE + scale] = bytes[at];
    });
  }

  /** Returns the number of sentences. */
  read({ count, highs, sentences }: Tokens, targets: Target[]): number {
    const sentenceCount = count === 0 ? 1 : sentences[count - 1] + 1;
    while (this.totals.length < (sentenceCount + 1) * STRIDE) this.totals = doubled(this.totals);
    const { table, totals } = this;
    for (let at = STRIDE; at < (sentenceCount + 1) * STRIDE; at++) totals[at] = 0;
    for (let next = 0, token = 0; next <= targets.length; next++) {
      const end = next < targets.length ? targets[next].first : count;
      for (let previous = 0; token < end; previous = highs[token++]) {
        const word = wordFeature(highs[token]) * STRIDE;
        const pair = pairFeature(previous, highs[token]) * STRIDE;
        const at = (sentences[token] + 1) * STRIDE;
        totals[at] += table[word] + table[pair];
        totals[at + 1] += table[word + 1] + table[pair + 1];
        totals[at + 2] += table[word + 2] + table[pair + 2];
        totals[at + WORDS]++;
      }
      if (next < targets.length) token = targets[next].last + 1;
    }
    for (let at = STRIDE; at < (sentenceCount + 1) * STRIDE; at++) totals[at] += totals[at - STRIDE];
    return sentenceCount;
  }

  /** The log odds on a scale of the sentences from `from` up to `to`. */
  of(scale: number, from: number, to: number): number {
    const { totals } = this;
    const words = totals[to * STRIDE + WORDS] - totals[from * STRIDE + WORDS];
    const sum = (totals[to * STRIDE + scale] - totals[from * STRIDE + scale]) * this.scales[scale].unit;
    return words === 0 ? 0 : Math.max(-LIMIT, Math.min(LIMIT, sum / Math.sqrt(words)));
  }
}
