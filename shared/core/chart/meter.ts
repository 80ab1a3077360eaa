import type { Counts } from "../../contracts/charts.ts";
import {
  ANONYMOUS_BIT,
  MARKS,
  PASTE,
  PERSON,
  ROW,
  SENTIMENT_MASK,
  type Series,
  SOURCE,
  STRIDE,
  UNDATED_BIT,
} from "../count/series.ts";
import type { Tally } from "../count/tally.ts";
import type { IntList } from "../tables/int-list.ts";
import type { Interval } from "./period.ts";

export const ANY_SOURCE = -1;

/** Which mentions count. */
export interface Sieve {
  source: number;
  /** By row: 0 leaves a comment out. */
  rows?: Uint8Array;
}

/** Mentions taken from several series, and where those of each begin. */
export interface Runs {
  mentions: IntList;
  starts: number[];
}

/** What a person has been counted as so far, a bit for each. The two lowest are a sentiment's: praiser and critic. */
const AUTHOR_BIT = 2;
const VOICE_BIT = 3;
const ROLE_BITS = 4;
const ROLES = (1 << ROLE_BITS) - 1;
const LAST_PASS = 2 ** 26;

/** All bits set if the two differ, else none. */
const differ = (a: number, b: number): number => ((a - b) | (b - a)) >> 31;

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
  private pass = 0;

  /** Makes room for all that a tally holds now. */
  fit(tally: Tally): void {
    const spent = this.pass > LAST_PASS / 2;
    const roomy = (array: Int32Array<ArrayBuffer>, size: number): Int32Array<ArrayBuffer> =>
      array.length < size || spent ? new Int32Array(Math.ceil(size * 1.25)) : array;
    this.persons = roomy(this.persons, tally.persons.size);
    this.pastes = roomy(this.pastes, tally.pastes.size + 1);
    this.bySource = roomy(this.bySource, tally.sources.size);
    if (spent) this.pass = 0;
  }

  measure(group: readonly Series[], { from, to }: Interval, sieve: Sieve): this {
    const stamp = this.begin();
    for (const series of group) {
      const start = series.find(from);
      const end = series.find(to, start);
      if (start < end) this.scan(series.items, start, end, sieve, stamp);
    }
    return this;
  }

  measureRuns({ mentions, starts }: Runs, sieve: Sieve): this {
    const stamp = this.begin();
    for (const [run, start] of starts.entries()) {
      this.scan(mentions.items, start, starts[run + 1] ?? mentions.length, sieve, stamp);
    }
    return this;
  }

  counts(): Counts {
    const { people, authors, mentions, positive, negative, sentiment, anonymous, undated } = this;
    return { people, authors, mentions, positive, negative, sentiment, anonymous, undated };
  }

  private begin(): number {
    this.people = this.authors = this.mentions = this.positive = this.negative = 0;
    this.sentiment = this.anonymous = this.undated = 0;
    while (this.sources.length > 0) this.bySource[this.sources.pop() as number] = 0;
    return ++this.pass << ROLE_BITS;
  }

  /** Masks stand in for branches, which no processor could predict here. */
  private scan(items: Int32Array, start: number, end: number, { source: only, rows }: Sieve, stamp: number): void {
    const { persons, pastes, bySource } = this;
    let { people, authors, mentions, positive, negative, sentiment, anonymous, undated } = this;
    const pass = ++this.pass;
    let lastRow = -1;
    let original = 0;
    for (let at = start; at < end; at += STRIDE) {
      const source = items[at + SOURCE];
      if (only !== ANY_SOURCE && source !== only) continue;
      const row = items[at + ROW];
      if (rows !== undefined && rows[row] === 0) continue;
      const marks = items[at + MARKS];
      mentions++;
      positive += marks & 1;
      negative += (marks >> 1) & 1;
      undated += (marks >> UNDATED_BIT) & 1;

      // The earliest comment with a text is its original. The mentions of one comment are next to each other.
      const paste = items[at + PASTE];
      original = differ(pastes[paste], pass) | ~differ(paste, 0) | (original & ~differ(row, lastRow));
      pastes[paste] = pass;
      lastRow = row;

      const person = items[at + PERSON];
      const had = persons[person] & ROLES & ~differ(persons[person] & ~ROLES, stamp);
      const gained = ((1 << AUTHOR_BIT) | (original & ((1 << VOICE_BIT) | (marks & SENTIMENT_MASK)))) & ~had;
      persons[person] = stamp | had | gained;
      const voice = gained >> VOICE_BIT;
      people += voice;
      authors += (gained >> AUTHOR_BIT) & 1;
      sentiment += (gained & 1) - ((gained >> 1) & 1);
      anonymous += voice & (marks >> ANONYMOUS_BIT);
      if (bySource[source] === 0 && voice === 1) this.sources.push(source);
      bySource[source] += voice;
    }
    this.people = people;
    this.authors = authors;
    this.mentions = mentions;
    this.positive = positive;
    this.negative = negative;
    this.sentiment = sentiment;
    this.anonymous = anonymous;
    this.undated = undated;
  }
}
