import type { Counts } from "../../contracts/charts.ts";
import {
  MARKS,
  NONE,
  PASTE,
  PERSON,
  ROW,
  SENTIMENT_MASK,
  type Series,
  SOURCE,
  STRIDE,
  UNDATED,
} from "../count/series.ts";
import type { Tally } from "../count/tally.ts";
import type { Interval } from "./period.ts";

export const ANY_SOURCE = -1;

const POSITIVE = 1;
const NEGATIVE = 2;

/** What a person has been counted as so far. The first two are the marks of a sentiment. */
const PRAISER = POSITIVE;
const CRITIC = NEGATIVE;
const AUTHOR = 4;
const VOICE = 8;
const ROLE_BITS = 4;
const ROLES = (1 << ROLE_BITS) - 1;
const LAST_PASS = 2 ** 26;

/**
 * Counts the mentions of an entity, or of an owner's entities, in one pass. In place of sets it stamps each person and
 * pasted text with the number of the pass, so nothing is allocated or cleared between passes.
 */
export class Meter implements Counts {
  people = 0;
  authors = 0;
  mentions = 0;
  positive = 0;
  negative = 0;
  sentiment = 0;
  anonymous = 0;
  undated = 0;
  /** The sources that the people came from, and how many from each. */
  readonly sources: number[] = [];
  bySource = new Int32Array(0);
  private persons = new Int32Array(0);
  private pastes = new Int32Array(0);
  /** For comments without an author, each of which is a person. */
  private rows = new Int32Array(0);
  private pass = 0;

  /** Makes room for all that a tally holds now. */
  fit(tally: Tally): void {
    const spent = this.pass > LAST_PASS / 2;
    const roomy = (array: Int32Array<ArrayBuffer>, size: number): Int32Array<ArrayBuffer> =>
      array.length < size || spent ? new Int32Array(Math.ceil(size * 1.25)) : array;
    this.persons = roomy(this.persons, tally.persons.size);
    this.pastes = roomy(this.pastes, tally.pastes.size);
    this.rows = roomy(this.rows, tally.size);
    this.bySource = roomy(this.bySource, tally.sources.size);
    if (spent) this.pass = 0;
  }

  measure(group: readonly Series[], { from, to }: Interval, source: number): this {
    this.people = this.authors = this.mentions = this.positive = this.negative = 0;
    this.sentiment = this.anonymous = this.undated = 0;
    while (this.sources.length > 0) this.bySource[this.sources.pop() as number] = 0;
    const stamp = ++this.pass << ROLE_BITS;
    for (const series of group) {
      const start = series.find(from);
      const end = series.find(to, start);
      if (start < end) this.scan(series.items, start, end, source, stamp);
    }
    return this;
  }

  counts(): Counts {
    const { people, authors, mentions, positive, negative, sentiment, anonymous, undated } = this;
    return { people, authors, mentions, positive, negative, sentiment, anonymous, undated };
  }

  private scan(items: Float64Array, start: number, end: number, only: number, stamp: number): void {
    const { pastes } = this;
    const pass = ++this.pass;
    let lastRow = NONE;
    let isCopy = false;
    for (let at = start; at < end; at += STRIDE) {
      const source = items[at + SOURCE] | 0;
      if (only !== ANY_SOURCE && source !== only) continue;
      const row = items[at + ROW] | 0;
      const marks = items[at + MARKS] | 0;
      const feeling = marks & SENTIMENT_MASK;
      this.mentions++;
      this.positive += feeling & POSITIVE;
      this.negative += feeling >> 1;
      if (marks & UNDATED) this.undated++;

      // The mentions of one comment are next to each other, and the earliest comment with a text is its original.
      if (row !== lastRow) {
        const paste = items[at + PASTE] | 0;
        isCopy = paste !== NONE && pastes[paste] === pass;
        if (paste !== NONE) pastes[paste] = pass;
        lastRow = row;
      }

      const person = items[at + PERSON] | 0;
      const seen = person === NONE ? this.rows : this.persons;
      const who = person === NONE ? row : person;
      const had = (seen[who] & ~ROLES) === stamp ? seen[who] & ROLES : 0;
      const gained = (isCopy ? AUTHOR : AUTHOR | VOICE | feeling) & ~had;
      seen[who] = stamp | had | gained;
      if (gained & AUTHOR) this.authors++;
      this.sentiment += (gained & PRAISER) - ((gained & CRITIC) >> 1);
      if (gained & VOICE) {
        this.people++;
        if (person === NONE) this.anonymous++;
        if (this.bySource[source]++ === 0) this.sources.push(source);
      }
    }
  }
}
