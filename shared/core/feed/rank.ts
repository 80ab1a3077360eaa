import { type CommentIndex, NO_AUTHOR } from "./comment-index.ts";
import { NearCopies } from "./copies.ts";
import type { Scorer } from "./scorer.ts";

const MAX_BY_AUTHOR = 3;
/** How far down the ranking it looks for comments that are no near copies. */
const MAX_DEPTH = 10_000;

export interface Ranked {
  doc: number;
  score: number;
}

/** The best documents, without near copies of better ones. */
export function rank(index: CommentIndex, docs: Int32Array, scoreOf: Scorer, limit: number): Ranked[] {
  for (let depth = limit * 2; ; depth = MAX_DEPTH) {
    const best = shortlist(index, docs, scoreOf, depth);
    const copies = new NearCopies(index.frequencies.items);
    const fresh = best.values().filter(({ doc }) => copies.isNew(index.termsOf(doc)));
    const kept = fresh.take(limit).toArray();
    if (kept.length === limit || best.length < depth || depth === MAX_DEPTH) return kept;
  }
}

/** The best so many, with only the best few of any one author. */
function shortlist(index: CommentIndex, docs: Int32Array, scoreOf: Scorer, depth: number): Ranked[] {
  const compare = (a: Ranked, b: Ranked): number => b.score - a.score || index.compareAge(a.doc, b.doc);
  const isBehind = (doc: number, score: number, bar?: Ranked): boolean =>
    bar !== undefined && (bar.score - score || index.compareAge(doc, bar.doc)) > 0;
  let best: Ranked[] = [];
  /** What a document must beat: the last of a full list, and the last of an author who has his share. */
  let last: Ranked | undefined;
  const lastBy = new Map<number, Ranked>();

  function trim(): void {
    const counts = new Map<number, number>();
    const isWithinShare = (one: Ranked): boolean => {
      const author = index.authors[one.doc];
      if (author === NO_AUTHOR) return true;
      const count = (counts.get(author) ?? 0) + 1;
      counts.set(author, count);
      if (count === MAX_BY_AUTHOR) lastBy.set(author, one);
      return count <= MAX_BY_AUTHOR;
    };
    best = best.sort(compare).values().filter(isWithinShare).take(depth).toArray();
    last = best[depth - 1];
  }

  for (let at = 0; at < docs.length; at++) {
    const doc = docs[at];
    const score = scoreOf(doc, last?.score ?? 0);
    if (isBehind(doc, score, last) || isBehind(doc, score, lastBy.get(index.authors[doc]))) continue;
    if (best.push({ doc, score }) === depth * 2) trim();
  }
  trim();
  return best;
}
