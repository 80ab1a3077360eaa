import type { Groups } from "../../tables/groups.ts";
import { dot, type Reading } from "./reader.ts";

/** A topic's score is its bias, plus its direction times the comment's vector, plus the weights of its features. */
export interface Weights {
  biases: Float32Array;
  directions: Float32Array;
  /** For each feature, the few topics that it speaks for most: see `posting`. */
  postings: Groups;
}

const WEIGHT_UNIT = 1 / 8192;
const SHORTLIST = 20;

export const posting = (topic: number, weight: number): number =>
  (topic << 16) | Math.min(Math.round(weight / WEIGHT_UNIT), 0xffff);

export const topicOf = (item: number): number => item >> 16;
export const weightOf = (item: number): number => (item & 0xffff) * WEIGHT_UNIT;

/** Scores the few topics that a comment's words point to, so that the cost hardly depends on how many there are. */
export class Scorer {
  /** The topics that `score` scored, and their scores. */
  readonly topics: Int32Array;
  readonly scores: Float32Array;
  count = 0;
  private readonly weights: Weights;
  private readonly sums: Float32Array;
  private readonly touched: Int32Array;

  constructor(weights: Weights, shortlist = SHORTLIST) {
    const { length } = weights.biases;
    this.weights = weights;
    this.topics = Int32Array.from({ length: Math.min(length, shortlist) }, (_, topic) => topic);
    this.scores = new Float32Array(this.topics.length);
    this.sums = new Float32Array(length);
    this.touched = new Int32Array(length);
  }

  score({ vector, count, rows, values }: Reading): void {
    const { topics, scores, sums, touched } = this;
    const { biases, directions, postings } = this.weights;
    const { starts, items } = postings;
    let touches = 0;
    for (let at = 0; at < count; at++) {
      const row = rows[at];
      const value = values[at];
      for (let item = starts[row], end = starts[row + 1]; item < end; item++) {
        const topic = topicOf(items[item]);
        if (sums[topic] === 0) touched[touches++] = topic;
        sums[topic] += value * weightOf(items[item]);
      }
    }
    this.count = topics.length === biases.length ? topics.length : this.shortlist(touches);
    for (let at = 0; at < this.count; at++) {
      const topic = topics[at];
      scores[at] = biases[topic] + sums[topic] + dot(vector, directions, topic * vector.length);
    }
    for (let at = 0; at < touches; at++) sums[touched[at]] = 0;
  }

  /** Puts the topics with the greatest sums in `topics`, and returns how many. */
  private shortlist(touches: number): number {
    const { topics, scores, sums, touched } = this;
    let count = 0;
    for (let at = 0; at < touches; at++) {
      const sum = sums[touched[at]];
      if (count === topics.length && sum <= scores[count - 1]) continue;
      let place = count < topics.length ? count++ : count - 1;
      for (; place > 0 && scores[place - 1] < sum; place--) {
        scores[place] = scores[place - 1];
        topics[place] = topics[place - 1];
      }
      scores[place] = sum;
      topics[place] = touched[at];
    }
    return count;
  }
}
