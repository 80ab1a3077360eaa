import { Shape } from "../../text/tokens.ts";
import { type Clues, gapBefore } from "./clues.ts";
import type { Stretch } from "./listings.ts";

const MOST_TOKENS = 200;

/** Cuts a long comment, at the starts of sentences where it can, so that the work grows only in step with its length. */
export function passagesOf(clues: Clues): Clues[] {
  const { tokens } = clues;
  const passages: Clues[] = [];
  for (let from = 0, to = 0; from < tokens.length; from = to) {
    to = Math.min(from + MOST_TOKENS, tokens.length);
    if (to < tokens.length) {
      const sentence = tokens.slice(from, to).findLastIndex(({ shape }) => shape & Shape.SentenceStart);
      if (sentence > MOST_TOKENS / 4) to = from + sentence;
    }
    const isInside = ({ first, last }: Stretch): boolean => first >= from && last < to;
    const moved = <T extends Stretch>(item: T): T => ({ ...item, first: item.first - from, last: item.last - from });
    passages.push(
      to - from === tokens.length
        ? clues
        : {
            ...clues,
            tokens: tokens.slice(from, to),
            lastGap: gapBefore(clues, to),
            listings: clues.listings
              .filter(isInside)
              .map((each) => ({ ...moved(each), partner: each.partner && moved(each.partner) })),
            guesses: clues.guesses.filter(isInside).map(moved),
          },
    );
  }
  return passages;
}
