import { Gap } from "../text/fold.ts";
import { Shape, type Tokens } from "../text/tokens.ts";
import type { Scene } from "./scene.ts";

/** What a spot's capitals tell, given how the rest of the comment is written. */
export const Casing = {
  Lower: 0,
  LowerThroughout: 1,
  SentenceStart: 2,
  Capitalised: 3,
  Partly: 4,
  AllCapitals: 5,
  CapitalsThroughout: 6,
  Caseless: 7,
} as const;

const SHOUTING = 0.6;

export function casingOf({ tokens, hasCapitals, capitalShare }: Scene, first: number, last: number): number {
  if (last < first) return Casing.Caseless;
  const opening = tokens.shapes[first];
  const closing = tokens.shapes[last];
  const both = opening | closing;
  if (!(both & Shape.Upper))
    return both & Shape.Lower ? (hasCapitals ? Casing.Lower : Casing.LowerThroughout) : Casing.Caseless;
  if (capitalShare > SHOUTING && tokens.count > last - first + 3) return Casing.CapitalsThroughout;
  if (!(both & Shape.Lower) && tokens.length(first, last) > 1) return Casing.AllCapitals;
  if (!(closing & (Shape.Upper | Shape.Digit)))
    return opening & Shape.SentenceStart ? Casing.SentenceStart : Casing.Partly;
  if (!(opening & (Shape.Upper | Shape.Digit))) return Casing.Partly;
  return first === last && opening & Shape.SentenceStart ? Casing.SentenceStart : Casing.Capitalised;
}

/** What stands at the boundary before a token. */
export const Edge = { Space: 0, Joined: 1, Pause: 2, Sentence: 3, Text: 4, Dash: 5, Quote: 6, Tag: 7 } as const;

export function edgeAt({ gaps, shapes, count }: Tokens, token: number): number {
  const gap = gaps[token];
  const inner = token > 0 && token < count;
  if (gap === Gap.Space && inner) return Edge.Space;
  if (gap & (Gap.Hash | Gap.At)) return Edge.Tag;
  if (gap & (Gap.Quote | Gap.Emphasis)) return Edge.Quote;
  if (gap & Gap.Dash && gap & Gap.Space) return Edge.Dash;
  if (!inner) return Edge.Text;
  if (shapes[token] & Shape.SentenceStart) return Edge.Sentence;
  return gap & ~(Gap.Dash | Gap.Stop) ? Edge.Pause : Edge.Joined;
}

export function isQuoted({ gaps }: Tokens, first: number, last: number): boolean {
  return (gaps[first] & gaps[last + 1] & Gap.Quote) !== 0;
}
