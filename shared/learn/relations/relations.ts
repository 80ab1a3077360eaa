import {
  REACH_AFTER,
  REACH_BEFORE,
  RELATION_NAMES,
  Relation,
  readSyntax,
  Tag,
} from "../../core/disambiguate/syntax/syntax.ts";
import { Tokenizer } from "../../core/text/tokenize.ts";
import type { Tokens } from "../../core/text/tokens.ts";
import type { GoldSentence, GoldWord } from "./treebank.ts";

/** For one spot, gives its relation to any token. */
export type Parser = (tokens: Tokens, first: number, last: number) => (token: number) => number;

export interface RelationScore {
  relation: string;
  /** How many pairs of a spot and a word the treebank relates in this way. */
  gold: number;
  precision: number;
  recall: number;
  f1: number;
  /** Recall over the pairs that are close enough for the window. */
  nearRecall: number;
}

interface Pair {
  gold: number;
  found: number;
  near: boolean;
}

/** Indices of gold words. */
interface GoldSpot {
  first: number;
  last: number;
  head: number;
}

const RELATION_OF = new Map<string, number>(
  Object.entries({
    nsubj: Relation.Subject,
    obj: Relation.Object,
    iobj: Relation.Object,
    obl: Relation.Object,
    amod: Relation.Modifier,
    nmod: Relation.Modifier,
    appos: Relation.Apposition,
    compound: Relation.Compound,
    flat: Relation.Compound,
  }),
);

/** The tags that sentiment words and domain terms have. */
const CONTENT_TAGS = new Set(["ADJ", "NOUN", "PROPN", "VERB"]);

export const byRules: Parser = (tokens, first, last) => {
  const syntax = readSyntax(tokens, first, last);
  return (token) => syntax.relation(token);
};

/** The baseline: only the two neighbours are related, each by its tag alone. */
export const byNeighbours: Parser = (tokens, first, last) => {
  const { before, after } = readSyntax(tokens, first, last);
  const left = { [Tag.VERB]: Relation.Object, [Tag.ADJ]: Relation.Modifier, [Tag.NOUN]: Relation.Apposition };
  const right = { [Tag.VERB]: Relation.Subject, [Tag.NOUN]: Relation.Compound, [Tag.PROPN]: Relation.Compound };
  const relations = { [first - 1]: left[before], [last + 1]: right[after] };
  return (token) => relations[token] ?? Relation.None;
};

/** Scores a parser on every pair of a spot and another content word of its sentence. The last row is over all. */
export function scoreRelations(sentences: GoldSentence[], spots: "PROPN" | "NOUN", parser: Parser): RelationScore[] {
  const tokenizer = new Tokenizer();
  const pairs = sentences.flatMap(({ text, words }) => {
    const tokens = tokenizer.comment(text);
    return findSpots(words, spots).flatMap((spot) => pairsOf(tokens, words, spot, parser));
  });
  const each = RELATION_NAMES.map((name, relation) => score(name, pairs, (other) => other === relation));
  return [...each.slice(1), score("all", pairs, (relation) => relation !== Relation.None)];
}

/** Single common nouns, or whole proper names: runs of proper nouns joined as `flat` or `compound`. */
function findSpots(words: GoldWord[], tag: string): GoldSpot[] {
  const isPart = (word: GoldWord): boolean =>
    word.tag === "PROPN" && words[word.head]?.tag === "PROPN" && RELATION_OF.get(word.dependency) === Relation.Compound;
  return words.flatMap((word, head) => {
    if (word.tag !== tag || isPart(word)) return [];
    const belongs = (at: number): boolean =>
      at === head || (at in words && isPart(words[at]) && belongs(words[at].head));
    let first = head;
    let last = head;
    while (belongs(first - 1)) first--;
    while (belongs(last + 1)) last++;
    return [{ first, last, head }];
  });
}

function pairsOf(tokens: Tokens, words: GoldWord[], spot: GoldSpot, parser: Parser): Pair[] {
  const first = tokenAt(tokens, words[spot.first].start);
  const last = tokenAt(tokens, words[spot.last].end - 1);
  if (first < 0 || last < first) return [];
  const relationTo = parser(tokens, first, last);
  return words.flatMap((word, at) => {
    const token = tokenAt(tokens, word.start);
    if (!CONTENT_TAGS.has(word.tag) || token < 0 || (token >= first && token <= last)) return [];
    const near = token >= first - REACH_BEFORE && token <= last + REACH_AFTER;
    return [{ gold: goldRelation(words, spot.head, at), found: relationTo(token), near }];
  });
}

function tokenAt({ starts, ends, count }: Tokens, offset: number): number {
  return starts.subarray(0, count).findIndex((start, token) => start <= offset && offset < ends[token]);
}

function goldRelation(words: GoldWord[], spot: number, other: number): number {
  const { head, dependency } = words[other];
  if (head === spot) return RELATION_OF.get(dependency) ?? Relation.None;
  if (words[spot].head === other) return RELATION_OF.get(words[spot].dependency) ?? Relation.None;
  // In `Smile is a great song`, `great` is said of the subject as much as `song` is.
  const describes = dependency === "amod" && head >= 0 && goldRelation(words, spot, head) === Relation.Subject;
  return describes ? Relation.Subject : Relation.None;
}

function score(relation: string, pairs: Pair[], counts: (relation: number) => boolean): RelationScore {
  const gold = pairs.filter((pair) => counts(pair.gold));
  const found = pairs.filter((pair) => counts(pair.found)).length;
  const right = gold.filter((pair) => pair.found === pair.gold).length;
  const share = (part: number, whole: number): number => (whole === 0 ? 0 : part / whole);
  return {
    relation,
    gold: gold.length,
    precision: share(right, found),
    recall: share(right, gold.length),
    f1: share(2 * right, found + gold.length),
    nearRecall: share(right, gold.filter((pair) => pair.near).length),
  };
}
