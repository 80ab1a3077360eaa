import { COUNT_MASK, type CommentIndex, RUNS_ON, TERM_SHIFT, TF } from "./comment-index.ts";
import type { Query } from "./query.ts";

/** What a comment with all of the query's phrases gains, as a share of its cosine. */
const PHRASE_BONUS = 1;
const PRECISION = 1e4;

export const rounded = (value: number): number => Math.round(value * PRECISION) / PRECISION;

/** A document's score. It may give -1 in place of a score below `floor`. */
export type Scorer = (doc: number, floor: number) => number;

/** A vector's length changes with every comment that arrives, so it is worked out here, and only as far as needed. */
export function scorerFor(index: CommentIndex, dots: Float64Array, { weights, pairs }: Query): Scorer {
  if (weights.size === 0) return () => 0;
  const words = index.words.items;
  const starts = index.starts.items;
  const most = pairs.length > 0 ? 1 + PHRASE_BONUS : 1;
  const terms = pairs.map((pair) => pair.map((stem) => index.vocabulary.termOf(stem)));
  const followers = Map.groupBy(terms, ([first]) => first);
  const found = new Set<number[]>();

  function bonusOf(doc: number): number {
    if (found.size > 0) found.clear();
    for (let at = starts[doc] + 1; at < starts[doc + 1]; at++) {
      const expected = words[at] & RUNS_ON ? followers.get(words[at - 1] >>> TERM_SHIFT) : undefined;
      if (expected) for (const pair of expected) if (pair[1] === words[at] >>> TERM_SHIFT) found.add(pair);
    }
    return 1 + (PHRASE_BONUS * found.size) / pairs.length;
  }

  return (doc, floor) => {
    const longest = ((dots[doc] * most) / Math.max(0, floor - 1 / PRECISION)) ** 2;
    let squares = 0;
    for (let at = starts[doc], end = starts[doc + 1]; at < end; at++) {
      const weight = TF[words[at] & COUNT_MASK] * index.idf(words[at] >>> TERM_SHIFT);
      squares += weight * weight;
      if (squares > longest) return -1;
    }
    return rounded((dots[doc] / Math.sqrt(squares)) * (pairs.length > 0 ? bonusOf(doc) : 1));
  };
}
