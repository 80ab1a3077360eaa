import type { CountedComment } from "../../contracts/charts.ts";
import type { Span } from "../../contracts/comment.ts";
import type { FeedResult } from "../../contracts/feeds.ts";
import type { CommentIndex } from "./comment-index.ts";
import { COUNT_MASK, TF } from "./postings.ts";
import { rounded } from "./scorer.ts";
import { tokensOf } from "./vocabulary.ts";

const TOP_WORDS = 5;
/** A word sets comments apart if so many have it, and chance would give as many once in a hundred times. */
const LEAST_COMMENTS = 3;
const LEAST_SURPRISE = 6.63;
const LEAST_LIFT = 1.5;
const EXAMPLES = 7;

interface Word extends Span {
  term: number;
  word: string;
}

/** The indexed words of a text, as they are written. */
function wordsIn(index: CommentIndex, text: string, isWanted: (term: number) => boolean): Word[] {
  const tokens = tokensOf(text);
  const words: Word[] = [];
  for (let token = 0; token < tokens.count; token++) {
    const term = index.vocabulary.find(tokens, token);
    if (term < 0 || !isWanted(term)) continue;
    const [start, end] = [tokens.starts[token], tokens.ends[token]];
    const written = text.slice(start, end);
    words.push({ term, start, end, word: written.includes("&") ? tokens.word(token) : written });
  }
  return words;
}

/** A comment's heaviest words, and where it has the query's terms. */
export function describeText(
  index: CommentIndex,
  text: string,
  asked: Set<number>,
): Pick<FeedResult, "words" | "hits"> {
  const all = wordsIn(index, text, (term) => index.idf(term) > 0);
  const vector = [...Map.groupBy(all, ({ term }) => term).values()].map(({ 0: { term, word }, length }) => ({
    word,
    weight: TF[Math.min(length, COUNT_MASK)] * index.idf(term),
  }));
  const length = Math.sqrt(vector.reduce((sum, { weight }) => sum + weight ** 2, 0));
  const top = vector.sort((a, b) => b.weight - a.weight).slice(0, TOP_WORDS);
  return {
    words: top.map(({ word, weight }) => ({ word, weight: rounded(weight / length) })),
    hits: all.filter(({ term }) => asked.has(term)).map(({ start, end }) => ({ start, end })),
  };
}

export interface Distinctive {
  term: number;
  comments: number;
  lift: number;
  surprise: number;
  /** The first few documents that have it. */
  examples: number[];
}

/**
 * The terms that some documents have more often than all do, by Dunning's log-likelihood ratio. What is expected
 * follows the documents' length, or else long ones would seem to favour every common word.
 */
export function distinctiveTerms(index: CommentIndex, docs: number[]): Distinctive[] {
  const having = new Map<number, number[]>();
  let volume = 0;
  for (const doc of docs) {
    const terms = index.termsOf(doc);
    for (const term of terms) having.getOrInsertComputed(term, () => []).push(doc);
    volume += terms.length;
  }
  const part = (seen: number, expected: number): number => seen && seen * Math.log(seen / expected);
  const found: Distinctive[] = [];
  for (const [term, examples] of having) {
    const comments = examples.length;
    const all = index.frequencies.items[term];
    const expected = (all * volume) / index.volume;
    if (comments < LEAST_COMMENTS || comments < expected * LEAST_LIFT) continue;
    const surprise = 2 * (part(comments, expected) + part(all - comments, all - expected));
    if (surprise < LEAST_SURPRISE) continue;
    found.push({ term, comments, lift: comments / expected, surprise, examples: examples.slice(0, EXAMPLES) });
  }
  return found.sort((a, b) => b.surprise - a.surprise);
}

/** How these comments most often write a term. Undefined if it is mostly part of the name of one of the entities. */
export function spellingOf(
  index: CommentIndex,
  wanted: number,
  comments: CountedComment[],
  entities: Set<string>,
): string | undefined {
  const outside = comments.flatMap(({ text, mentions }) => {
    const isName = (word: Span): boolean =>
      mentions.some(({ start, end, entity }) => start < word.end && word.start < end && entities.has(entity));
    const words = wordsIn(index, text, (term) => term === wanted);
    return words.some(isName) ? [] : words.slice(0, 1);
  });
  if (outside.length * 2 <= comments.length) return undefined;
  return [...Map.groupBy(outside, ({ word }) => word)].sort((a, b) => b[1].length - a[1].length)[0][0];
}
