import { COUNT_MASK, DOC_SHIFT, type Postings, TF } from "./postings.ts";

/** How far below its IDF a term's floor is set. It is set again once the two meet, or are twice as far apart. */
const SLACK = 0.15;

/**
 * The length of a document's vector changes with every comment that arrives, since each IDF does. This keeps a close
 * lower bound, from a floor under each IDF that seldom moves.
 */
export class Lengths {
  /** By document: the bound, squared. */
  readonly squares: number[] = [];
  private readonly floors: number[] = [];

  /** A term's part in a document's square. */
  partOf(term: number, count: number): number {
    if (term === this.floors.length) this.floors.push(0);
    return (TF[count] * this.floors[term]) ** 2;
  }

  /** Makes the bounds hold for these IDFs. */
  settle(postings: Postings, idfOf: (term: number) => number): void {
    const { floors, squares } = this;
    let change = 0;
    const visit = (cells: Int32Array, from: number, to: number): void => {
      for (let at = from; at < to; at++) {
        const weight = TF[cells[at] & COUNT_MASK];
        squares[cells[at] >>> DOC_SHIFT] += weight * weight * change;
      }
    };
    for (let term = 0; term < floors.length; term++) {
      const idf = Math.max(0, idfOf(term));
      if (floors[term] <= idf && floors[term] >= idf - 2 * SLACK) continue;
      const floor = Math.max(0, idf - SLACK);
      change = floor ** 2 - floors[term] ** 2;
      floors[term] = floor;
      postings.eachBlock(term, visit);
    }
  }
}
