import type { Span } from "../../../contracts/comment.ts";
import type { Finding } from "../../annotate/finder.ts";
import type { Scene } from "../../disambiguate/scene.ts";
import { TAG_NAMES, tagger } from "../../disambiguate/syntax/tagger.ts";
import type { Word } from "../../disambiguate/words.ts";
import { Edge, edgeAt } from "../../disambiguate/writing.ts";
import { Stat } from "../../domain/usage.ts";
import { roleOf } from "../../spot/form.ts";
import { Memo } from "../../tables/memo.ts";
import { Gap } from "../../text/fold.ts";
import { Shape, type Tokens } from "../../text/tokens.ts";
import type { Counts } from "../generate/counts.ts";
import type { Token } from "../generate/story.ts";
import { type Habit, pageKey, readHabit } from "./habits.ts";
import { type Listing, readListings, type Stretch } from "./listings.ts";

export const Case = { Lower: 0, Capital: 1, Upper: 2, Mixed: 3, Digits: 4, Other: 5 } as const;
const CASES = 8;

/** What usage says of a word. */
export type WordUse = Pick<Word, "ordinaryRate" | "domainRate" | "capitalised"> & {
  quoted: number;
  beside: number[];
  habit: Habit;
};

export interface ClueToken extends Token, Span {
  case: number;
  /** The `Gap` bits before it, and its `Shape` bits. */
  gap: number;
  shape: number;
  term: number;
  /** A bit for each part of speech that the word can be. */
  tags: number;
  use: WordUse;
  /** What usage says of it together with the word before. */
  pair: Omit<WordUse, "quoted" | "beside" | "habit">;
}

/** The best candidate of a spot, as the cascade judged it. */
export interface Guess extends Stretch {
  role: number;
  strength: number;
}

/** All that the tagger knows of a comment. Unlike a scene, it outlives the next comment. */
export interface Clues extends Pick<Scene, "capitalShare" | "hasCapitals" | "ordinariness" | "topicality"> {
  tokens: ClueToken[];
  /** The `Gap` bits after the last token. */
  lastGap: number;
  listings: Listing[];
  guesses: Guess[];
  onPage: boolean;
  /** How many terms it has, by role or `Term`. */
  termCounts: number[];
}

const partsOfSpeech = new Memo(50_000, (word: string) =>
  TAG_NAMES.reduce((bits, _, tag) => bits | (Number(tagger().allows(word, tag)) << tag), 0),
);

function caseOf({ shapes }: Tokens, token: number, text: string): number {
  const shape = shapes[token];
  if (shape & (Shape.Possessive | Shape.Ampersand | Shape.Unspaced)) return Case.Other;
  if (!(shape & Shape.Upper)) return shape & Shape.Digit ? Case.Digits : Case.Lower;
  if (!(shape & Shape.Lower)) return text.length > 1 ? Case.Upper : Case.Capital;
  return shape & Shape.FirstCapital ? Case.Capital : Case.Mixed;
}

/** A token as the generative tagger reads it. */
export function storyToken(tokens: Tokens, token: number, text: string = tokens.word(token)): Token {
  const edge = tokens.gaps[token] & Gap.Wall ? Edge.Text : edgeAt(tokens, token);
  return { text, key: tokens.highs[token], look: edge * CASES + caseOf(tokens, token, text) };
}

export function readClues({ finder, scene, spots }: Finding, habits: Counts): Clues {
  const { tokens, words, compiled, setting, capitalShare, hasCapitals, ordinariness, topicality } = scene;
  const { usage } = compiled;
  const page = pageKey(scene);
  const read = (_: unknown, token: number): ClueToken => {
    const { text, row, term, ordinaryRate, domainRate, capitalised } = words[token];
    const { key, look } = storyToken(tokens, token, text);
    const pair = token > 0 ? usage.ofTokens(tokens, token - 1, token) : 0;
    return {
      text,
      key,
      look,
      start: tokens.starts[token],
      end: tokens.ends[token],
      case: look % CASES,
      gap: tokens.gaps[token],
      shape: tokens.shapes[token],
      term,
      tags: partsOfSpeech.get(text),
      use: {
        ordinaryRate,
        domainRate,
        capitalised,
        habit: readHabit(habits, key, page),
        quoted: usage.stat(row, Stat.Quoted),
        beside: [usage.stat(row, Stat.Beside), usage.stat(row, Stat.Beside + 1), usage.stat(row, Stat.Beside + 2)],
      },
      pair: {
        ordinaryRate: usage.stat(pair, Stat.OrdinaryRate),
        domainRate: usage.stat(pair, Stat.DomainRate),
        capitalised: usage.stat(pair, Stat.Capitalised),
      },
    };
  };
  return {
    tokens: Array.from({ length: tokens.count }, read),
    lastGap: tokens.gaps[tokens.count],
    listings: readListings(scene, finder.reader.spotter.spot(tokens, words)),
    guesses: spots.flatMap(({ first, last, candidates: [best] }) =>
      best && last >= first ? { first, last, role: roleOf(best.form), strength: best.strength } : [],
    ),
    onPage: setting.page >= 0,
    termCounts: [...scene.termCounts],
    capitalShare,
    hasCapitals,
    ordinariness,
    topicality,
  };
}

export const gapBefore = ({ tokens, lastGap }: Clues, token: number): number => tokens[token]?.gap ?? lastGap;
