import type { Interval } from "../chart/period.ts";
import { type CommentIndex, RUNS_ON, TERM_SHIFT } from "./comment-index.ts";
import { COUNT_MASK, DOC_SHIFT, TF } from "./postings.ts";
import type { Query } from "./query.ts";
import { UNKNOWN } from "./vocabulary.ts";

/** A comment must have one of the facets, and with the mark if there is one. */
export interface Demand {
  facets: string[];
  mark?: number;
}

export interface Filter extends Interval {
  demands: Demand[];
}

const BANNED = 255;

/** The comments that pass a filter and have a word of a query. Its arrays are reused, so `find` overwrites them. */
export class Matches {
  /** How many there are, copies included. */
  total = 0;
  /** The newest of each text. */
  docs = new Int32Array(0);
  /** By document: the dot product of its vector with the query's, which is 1 long. */
  dots = new Float64Array(0);
  /** By document: the places in the query of the words that it has. */
  places = new Int32Array(0);
  /** By text: how many of the matches have it. */
  copies = new Int32Array(0);
  /** By document: how many demands it has met. */
  private met = new Uint8Array(0);
  /** By text: its slot among those found. */
  private slots = new Int32Array(0);
  private found = new Int32Array(0);

  find(index: CommentIndex, { demands, from, to }: Filter, { stems, banned }: Query): this {
    this.clear(index.times.length);
    for (const [place, demand] of demands.entries()) this.meet(index, demand, place);
    for (const run of banned) this.ban(index, run);
    this.multiply(index, stems);

    const { met, places, copies, slots, found } = this;
    const { times } = index;
    const texts = index.texts.items;
    const needed = demands.length;
    const isRanked = stems.size > 0;
    let total = 0;
    let count = 0;
    for (let doc = times.length - 1; doc >= 0; doc--) {
      if (met[doc] !== needed || (isRanked && places[doc] === 0) || !(times[doc] >= from && times[doc] < to)) continue;
      total++;
      const text = texts[doc];
      if (copies[text]++ === 0) {
        slots[text] = count;
        found[count++] = doc;
      } else if (index.compareAge(doc, found[slots[text]]) < 0) found[slots[text]] = doc;
    }
    this.total = total;
    this.docs = found.subarray(0, count);
    return this;
  }

  private clear(size: number): void {
    if (this.met.length >= size && this.met.length <= size * 2) {
      for (const array of [this.met, this.dots, this.places, this.copies]) array.fill(0);
      return;
    }
    const room = Math.ceil(size * 1.25);
    this.met = new Uint8Array(room);
    this.dots = new Float64Array(room);
    this.places = new Int32Array(room);
    this.copies = new Int32Array(room);
    this.slots = new Int32Array(room);
    this.found = new Int32Array(room);
  }

  private meet(index: CommentIndex, { facets, mark }: Demand, place: number): void {
    const { met } = this;
    const visit = (cells: Int32Array, from: number, to: number): void => {
      for (let at = from; at < to; at++) {
        const doc = cells[at] >>> DOC_SHIFT;
        if (met[doc] === place && (mark === undefined || (cells[at] & COUNT_MASK) === mark)) met[doc]++;
      }
    };
    for (const facet of facets) {
      const list = index.facetLists.get(facet);
      if (list !== undefined) index.facets.eachBlock(list, visit);
    }
  }

  private ban(index: CommentIndex, stems: string[]): void {
    const terms = stems.map((stem) => index.vocabulary.termOf(stem));
    if (terms.includes(UNKNOWN)) return;
    // Counts the terms that a document has, in an array that is not in use yet.
    const { met, places: seen } = this;
    for (const [place, term] of terms.entries()) {
      index.postings.eachBlock(term, (cells, from, to) => {
        for (let at = from; at < to; at++) {
          const doc = cells[at] >>> DOC_SHIFT;
          if (seen[doc] !== place || ++seen[doc] < terms.length || met[doc] === BANNED) continue;
          if (terms.length === 1 || hasRun(index, doc, terms)) met[doc] = BANNED;
        }
      });
    }
    seen.fill(0);
  }

  private multiply(index: CommentIndex, stems: Query["stems"]): void {
    const known = [...stems]
      .map(([stem, given]) => ({ term: index.vocabulary.termOf(stem), ...given }))
      .filter(({ term }) => term !== UNKNOWN && index.idf(term) > 0);
    const length = Math.hypot(...known.map(({ term, weight }) => weight * index.idf(term)));
    const blocks: { cells: Int32Array; from: number; to: number; factor: number; own: number }[] = [];
    for (const { term, weight, places: own } of known) {
      const factor = (weight * index.idf(term) ** 2) / length;
      index.postings.eachBlock(term, (cells, from, to) => blocks.push({ cells, from, to, factor, own }));
    }
    // In order of their documents, the blocks of all terms write to what is in the processor's cache.
    blocks.sort((a, b) => a.cells[a.from] - b.cells[b.from]);
    const { dots, places } = this;
    for (const { cells, from, to, factor, own } of blocks) {
      for (let at = from; at < to; at++) {
        const doc = cells[at] >>> DOC_SHIFT;
        dots[doc] += factor * TF[cells[at] & COUNT_MASK];
        places[doc] |= own;
      }
    }
  }
}

/** Whether a document has these terms in a row, within one sentence. */
function hasRun({ words: { items }, starts }: CommentIndex, doc: number, terms: number[]): boolean {
  const [first] = terms;
  for (let at = starts.items[doc], last = starts.items[doc + 1] - terms.length; at <= last; at++) {
    if (items[at] >>> TERM_SHIFT !== first) continue;
    let n = 1;
    while (n < terms.length && items[at + n] >>> TERM_SHIFT === terms[n] && items[at + n] & RUNS_ON) n++;
    if (n === terms.length) return true;
  }
  return false;
}
