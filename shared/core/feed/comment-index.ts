import type { Sentiment } from "../../contracts/comment.ts";
import { type Entry, type Evidence, highOf, type Id, joinId, lowOf, SENTIMENTS, timeOf } from "../count/entry.ts";
import { IntList } from "../tables/int-list.ts";
import { KeyTable, MISSING } from "../tables/key-table.ts";
import { Gap } from "../text/fold.ts";
import { highHash, lowHash } from "../text/hash.ts";
import type { Tokens } from "../text/tokens.ts";
import { internText } from "./copies.ts";
import { Lengths } from "./lengths.ts";
import { COUNT_MASK, DOC_SHIFT, Postings } from "./postings.ts";
import { STOP, tokensOf, Vocabulary } from "./vocabulary.ts";

/** A word is a term, whether it runs on from the one before, and at the term's first place its count. */
export const TERM_SHIFT = 7;
export const RUNS_ON = 1 << DOC_SHIFT;

/** What ends a phrase. */
export const BREAK = Gap.Stop | Gap.Wall;
export const NO_AUTHOR = 0;
const LEAST_WASTE = 100_000;

/** What a comment can be filtered by. */
export const Facet = {
  entity: (id: string): string => `e${id}`,
  source: (name: string): string => `s${name}`,
  topic: (id: string): string => `t${id}`,
  anyMention: "m",
} as const;

export const sentimentMark = (sentiment: Sentiment): number => SENTIMENTS.indexOf(sentiment);

/**
 * An inverted index of a ledger's comments, without their text. Each version of a comment is a new document. The one
 * that it replaces loses its time and its words, and so matches nothing and counts nowhere.
 */
export class CommentIndex {
  readonly vocabulary = new Vocabulary();
  readonly postings = new Postings();
  readonly facets = new Postings();
  readonly facetLists = new Map<string, number>();
  readonly lengths = new Lengths();
  /** By term: the comments that have it. */
  readonly frequencies = new IntList();
  /** Each document's words in order, from `starts[doc]` up to `starts[doc + 1]`. */
  readonly words = new IntList();
  readonly starts = new IntList();
  /** By document. NaN once it is gone. */
  readonly times: number[] = [];
  /** By document: a hash of its source and author. */
  readonly authors: number[] = [];
  /** By document: a number that its copies share. */
  readonly texts = new IntList();
  /** How many comments there are, and the sum of their distinct terms. */
  size = 0;
  volume = 0;
  private readonly docs = new KeyTable();
  private readonly textKeys = new KeyTable();
  private readonly highs = new IntList();
  private readonly lows = new IntList();
  /** By term: its first place in the newest document that has it. */
  private readonly firsts = new IntList();
  private readonly logs = [Number.POSITIVE_INFINITY, 0];

  private isSettled = true;

  constructor() {
    this.starts.push(0);
  }

  /** Documents are never freed, so after many edits or much retention a new index is far smaller. */
  get isMostlyWaste(): boolean {
    return this.times.length - this.size > Math.max(LEAST_WASTE, this.size);
  }

  id(doc: number): Id {
    return joinId(this.highs.items[doc], this.lows.items[doc]);
  }

  /** Not above 0 for a term that no comment has any more. */
  idf(term: number): number {
    return this.logs[this.size + 1] - this.logs[this.frequencies.items[term]];
  }

  /** The newer first, and then by id, so that the order does not depend on arrival. */
  compareAge(a: number, b: number): number {
    const { times, highs, lows } = this;
    return times[b] - times[a] || highs.items[b] - highs.items[a] || lows.items[b] - lows.items[a];
  }

  /** A document's distinct terms. */
  termsOf(doc: number): number[] {
    const terms: number[] = [];
    const { items } = this.words;
    for (let at = this.starts.items[doc]; at < this.starts.items[doc + 1]; at++) {
      if (items[at] & COUNT_MASK) terms.push(items[at] >>> TERM_SHIFT);
    }
    return terms;
  }

  set(id: Id, entry: Entry | null): void {
    this.isSettled = false;
    const high = highOf(id);
    const low = lowOf(id);
    const old = this.docs.get(high, low);
    if (old !== MISSING && !Number.isNaN(this.times[old])) this.remove(old);
    if (!entry?.post?.evidence) return;
    const { evidence } = entry.post;
    const doc = this.times.push(timeOf(entry.post)) - 1;
    const tokens = tokensOf(evidence.text);
    this.docs.set(high, low, doc);
    this.highs.push(high);
    this.lows.push(low);
    this.authors.push(authorOf(evidence));
    this.texts.push(internText(this.textKeys, tokens));
    this.addWords(doc, tokens);
    this.addFacets(doc, evidence);
    if (++this.size + 1 === this.logs.length) this.logs.push(Math.log(this.logs.length));
  }

  /** Brings the lengths up to date. Call it before reading one. */
  settle(): void {
    if (!this.isSettled) this.lengths.settle(this.postings, (term) => this.idf(term));
    this.isSettled = true;
  }

  private remove(doc: number): void {
    const terms = this.termsOf(doc);
    for (const term of terms) this.frequencies.items[term]--;
    this.volume -= terms.length;
    this.words.items.fill(0, this.starts.items[doc], this.starts.items[doc + 1]);
    this.times[doc] = Number.NaN;
    this.authors[doc] = NO_AUTHOR;
    this.size--;
  }

  private addWords(doc: number, tokens: Tokens): void {
    const { words, firsts, frequencies } = this;
    const start = words.length;
    for (let token = 0, runsOn = 0; token < tokens.count; token++) {
      if (tokens.gaps[token] & BREAK) runsOn = 0;
      const term = this.vocabulary.learn(tokens, token);
      if (term === STOP) continue;
      if (term === firsts.length) {
        firsts.push(-1);
        frequencies.push(0);
      }
      if (firsts.items[term] < start) firsts.items[term] = words.length;
      words.push((term << TERM_SHIFT) | runsOn);
      if ((words.items[firsts.items[term]] & COUNT_MASK) < COUNT_MASK) words.items[firsts.items[term]]++;
      runsOn = RUNS_ON;
    }
    this.starts.push(words.length);
    let square = 0;
    for (let at = start; at < words.length; at++) {
      const count = words.items[at] & COUNT_MASK;
      if (count === 0) continue;
      const term = words.items[at] >>> TERM_SHIFT;
      this.postings.add(term, (doc << DOC_SHIFT) | count);
      frequencies.items[term]++;
      this.volume++;
      square += this.lengths.partOf(term, count);
    }
    this.lengths.squares.push(square);
  }

  private addFacets(doc: number, { source, topics, mentions }: Evidence): void {
    const add = (facet: string, mark = 0): void =>
      this.facets.add(this.facetLists.getOrInsert(facet, this.facetLists.size), (doc << DOC_SHIFT) | mark);
    if (source) add(Facet.source(source));
    for (const topic of topics) add(Facet.topic(topic));
    for (const { entity, sentiment } of mentions) {
      add(Facet.entity(entity), sentimentMark(sentiment));
      add(Facet.anyMention, sentimentMark(sentiment));
    }
  }
}

function authorOf({ source, author }: Evidence): number {
  if (!author) return NO_AUTHOR;
  const person = `${source ?? ""}\0${author}`;
  return highHash(person) * 2 ** 20 + (lowHash(person) >>> 12) + 0.5;
}
