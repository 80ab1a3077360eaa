import type { LabelledComment } from "../../contracts/comment.ts";
import type { Finder } from "../../core/annotate/finder.ts";
import { LIKELY } from "../../core/disambiguate/choose.ts";
import { overlap } from "../../core/disambiguate/spot.ts";
import { toLabels } from "../../core/discover/crf/spans.ts";
import type { Counts } from "../../core/discover/generate/counts.ts";
import type { Segment } from "../../core/discover/generate/story.ts";
import { type Clues, readClues } from "../../core/discover/unknown/clues.ts";
import type { Stretch } from "../../core/discover/unknown/listings.ts";
import { Tokenizer } from "../../core/text/tokenize.ts";

export const SCHEME = "BILOU";

export interface Lesson {
  comment: LabelledComment;
  clues: Clues;
  /** The labelled names, in order, each with its label in the comment. */
  names: (Segment & { mention: LabelledComment["mentions"][number] })[];
  fold: number;
  weight: number;
  /** Whether some of its names were made to look unknown. */
  disguised: boolean;
}

/** What comments are read with. */
export interface Reading {
  finder: Finder;
  habits: Counts;
  types: string[];
  /** The tagger's type for one of the catalog's or the labels'. */
  rename: (type: string) => string;
}

const tokenizer = new Tokenizer();

export function readLesson(comment: LabelledComment, { finder, habits, types, rename }: Reading, fold = 0): Lesson {
  const finding = finder.find(tokenizer.comment(comment.text), comment, LIKELY);
  const clues = readClues(finding, habits);
  const names: Lesson["names"] = [];
  for (const mention of comment.mentions.toSorted((a, b) => a.start - b.start)) {
    const first = clues.tokens.findIndex((token) => overlap(token, mention));
    const last = clues.tokens.findLastIndex((token) => overlap(token, mention));
    const label = types.indexOf(rename(mention.type)) + 1;
    if (first > (names.at(-1)?.last ?? -1) && label > 0) names.push({ first, last, label, mention });
  }
  return { comment, clues, names, fold, weight: 1, disguised: false };
}

export const isIgnored = ({ comment, clues: { tokens } }: Lesson, { first, last }: Stretch): boolean =>
  comment.ignore?.some((span) => overlap(span, { start: tokens[first].start, end: tokens[last].end })) ?? false;

/** A CRF's label for each token. */
export function labelsOf(lesson: Lesson, types: string[]): (string | null)[] {
  const spans = lesson.names.map(({ first, last, label }) => ({ start: first, end: last + 1, type: types[label - 1] }));
  return toLabels(spans, lesson.clues.tokens.length, SCHEME).map((label, at) =>
    isIgnored(lesson, { first: at, last: at }) ? null : label,
  );
}
