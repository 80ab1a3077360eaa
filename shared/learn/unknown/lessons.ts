import type { LabelledComment, Span } from "../../contracts/comment.ts";
import type { Finder } from "../../core/annotate/finder.ts";
import { LIKELY } from "../../core/disambiguate/choose.ts";
import { overlap } from "../../core/disambiguate/spot.ts";
import type { Segment } from "../../core/generate/story.ts";
import { mix } from "../../core/text/hash.ts";
import { Tokenizer } from "../../core/text/tokenize.ts";
import { type Clues, type ClueToken, readClues } from "../../core/unknown/clues.ts";
import { between } from "../../core/unknown/listings.ts";
import { listedSpans } from "../../core/unknown/unknown-names.ts";

export interface Lesson {
  comment: LabelledComment;
  clues: Clues;
  /** The labelled names, in order. */
  names: Segment[];
  /** What the cascade links in it. */
  linked: Span[];
  fold: number;
  weight: number;
  /** Whether some of its names were made to look unknown. */
  disguised: boolean;
}

/** Below this ordinary rate, a word of a name owes its counts to the name. */
const RARE = 4;
const UNCOUNTED = { ordinaryRate: 0, domainRate: 0, capitalised: 0.5, quoted: 0, beside: [0, 0, 0] };

const tokenizer = new Tokenizer();

export function readLesson(comment: LabelledComment, finder: Finder, types: string[], fold: number): Lesson {
  const finding = finder.find(tokenizer.comment(comment.text), comment, LIKELY);
  const clues = readClues(finding);
  const names: Segment[] = [];
  for (const mention of comment.mentions.toSorted((a, b) => a.start - b.start)) {
    const first = clues.tokens.findIndex((token) => overlap(token, mention));
    const last = clues.tokens.findLastIndex((token) => overlap(token, mention));
    if (first > (names.at(-1)?.last ?? -1)) names.push({ first, last, label: types.indexOf(mention.type) + 1 });
  }
  const linked = listedSpans(finding);
  return { comment, clues, names, linked, fold, weight: 1, disguised: false };
}

/**
 * The lesson as it would read if the catalog lacked some of its names, and no comment had used them yet. Most labelled
 * names are in the catalog, and this lets them teach what an unknown one looks like.
 */
export function disguise(lesson: Lesson, share: number, random: () => number): Lesson {
  const { clues } = lesson;
  const hidden = lesson.names.filter(() => random() < share);
  const touches = (stretch: Pick<Segment, "first" | "last">): Segment | undefined =>
    hidden.find((name) => between(name, stretch) < 0);
  const tokens: ClueToken[] = [...clues.tokens];
  for (const { first, last } of hidden) {
    const [salt, uncounted] = [Math.floor(random() * 2 ** 31), random() < 0.5];
    for (let at = first; at <= last; at++) {
      const token = tokens[at];
      if (token.use.ordinaryRate < RARE)
        tokens[at] = { ...token, key: mix(token.key, salt), use: uncounted ? UNCOUNTED : token.use };
      if (uncounted && at > first && token.pair.ordinaryRate < RARE) tokens[at] = { ...tokens[at], pair: UNCOUNTED };
    }
  }
  const listings = clues.listings
    .filter((listing) => {
      const name = touches(listing);
      return !name || (listing.ordinaryRate >= RARE && (listing.first !== name.first || listing.last !== name.last));
    })
    .map((listing) => (listing.partner && touches(listing.partner) ? { ...listing, partner: undefined } : listing));
  return {
    ...lesson,
    clues: { ...clues, tokens, listings, guesses: clues.guesses.filter((guess) => !touches(guess)) },
    disguised: hidden.length > 0,
  };
}
