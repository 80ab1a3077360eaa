import { type CommentIndex, RUNS_ON, TERM_SHIFT } from "./comment-index.ts";
import type { Matches } from "./matches.ts";
import { COUNT_MASK, TF } from "./postings.ts";
import type { Query } from "./query.ts";

/** What a comment with all of the query's phrases gains, as a share of its cosine. */
const PHRASE_BONUS = 1;
const PRECISION = 1e4;

export const rounded = (value: number): number => Math.round(value * PRECISION) / PRECISION;

/** A document's score. It may give -1 in place of a score below `floor`. */
export type Scorer = (doc: number, floor: number) => number;

function countBits(mask: number): number {
  let count = 0;
  for (let rest = mask; rest !== 0; rest &= rest - 1) count++;
  return count;
}

/** A document's words are read only if the bounds on its length and its phrases leave it a chance. */
export function scorerFor(index: CommentIndex, { dots, places }: Matches, { stems, runsOn }: Query): Scorer {
  if (stems.size === 0) return () => 0;
  const words = index.words.items;
  const starts = index.starts.items;
  const least = index.lengths.squares;
  const gain = runsOn === 0 ? 0 : PHRASE_BONUS / countBits(runsOn);
  const placesOf = new Map(stems.entries().map(([stem, { places }]) => [index.vocabulary.termOf(stem), places]));

  function lengthOf(doc: number): number {
    let squares = 0;
    for (let at = starts[doc]; at < starts[doc + 1]; at++) {
      const weight = TF[words[at] & COUNT_MASK] * index.idf(words[at] >>> TERM_SHIFT);
      squares += weight * weight;
    }
    return Math.sqrt(squares);
  }

  function pairsIn(doc: number): number {
    let pairs = 0;
    for (let at = starts[doc], before = 0; at < starts[doc + 1]; at++) {
      const own = placesOf.get(words[at] >>> TERM_SHIFT) ?? 0;
      if (words[at] & RUNS_ON) pairs |= (before << 1) & own;
      before = own;
    }
    return pairs & runsOn;
  }

  return (doc, floor) => {
    const possible = (places[doc] << 1) & places[doc] & runsOn;
    const most = dots[doc] * (1 + gain * countBits(possible));
    const needed = floor - 1 / PRECISION;
    if (needed > 0 && most * most < needed * needed * least[doc]) return -1;
    const score = dots[doc] * (1 + gain * countBits(possible && pairsIn(doc)));
    return needed > 0 && score * score < needed * needed * least[doc] ? -1 : rounded(score / lengthOf(doc));
  };
}
