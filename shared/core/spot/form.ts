import { Gap } from "../text/fold.ts";
import { Shape, type Tokens } from "../text/tokens.ts";

/** How a spelling in the dictionary comes from an entity's name. The first three are the name in full. */
export const KINDS = [
  "name",
  "alias",
  "variant",
  "trimmed",
  "bracket",
  "opening",
  "closing",
  "first word",
  "last word",
  "word",
  "initials",
  "clipped",
] as const;

export const Kind = {
  Name: 0,
  Alias: 1,
  Variant: 2,
  Trimmed: 3,
  Bracket: 4,
  Opening: 5,
  Closing: 6,
  FirstWord: 7,
  LastWord: 8,
  Word: 9,
  Initials: 10,
  Clipped: 11,
} as const;

/**
 * A form packs what the dictionary knows of one spelling of one entity into 32 bits:
 * kind (4), words (3), role (2), rank (6), these flags (6), and a hash of the exact spelling (11).
 */
export const Form = {
  /** It holds a full stop, as `Panic! at the Disco` does. */
  Stop: 1 << 15,
  /** It holds other punctuation. */
  Punctuated: 1 << 16,
  EndsPossessive: 1 << 17,
  AllCapitals: 1 << 18,
  /** It counts only where its owner is the page or is mentioned. */
  NeedsOwner: 1 << 19,
  /** The last posting of its name. */
  Last: 1 << 20,
} as const;

export const MAX_RANK = 63;
export const MAX_FORM_WORDS = 7;

export const kindOf = (form: number): number => form & 15;
export const wordsOf = (form: number): number => (form >> 4) & 7;
export const roleOf = (form: number): number => (form >> 7) & 3;
/** Higher for a better known entity, and for a fuller form of its name. */
export const rankOf = (form: number): number => (form >> 9) & MAX_RANK;
export const spellingOf = (form: number): number => form >>> 21;

export function makeForm(
  kind: number,
  words: number,
  role: number,
  rank: number,
  flags: number,
  spelling: number,
): number {
  return kind | (Math.min(words, MAX_FORM_WORDS) << 4) | (role << 7) | (rank << 9) | flags | (spelling << 21);
}

/** An 11-bit hash of a stretch of text, blind to ASCII case only. */
export function spellingHash(text: string, start: number, end: number): number {
  let hash = 0;
  for (let at = start; at < end; at++) hash = Math.imul(hash + (text.charCodeAt(at) | 32), 0x9e3779b1);
  return hash >>> 21;
}

const PUNCTUATION = ~(Gap.Space | Gap.Emphasis);

/** The `Form` flags that describe how tokens `first` to `last` are written. */
export function writingFlags(tokens: Tokens, first: number, last: number): number {
  if (last < first) return 0;
  let flags = tokens.shapes[last] & Shape.Possessive ? Form.EndsPossessive : 0;
  let shapes = tokens.shapes[first];
  for (let token = first + 1; token <= last; token++) {
    shapes |= tokens.shapes[token];
    if (tokens.shapes[token] & Shape.SentenceStart) flags |= Form.Stop;
    if (tokens.gaps[token] & PUNCTUATION) flags |= Form.Punctuated;
  }
  return (shapes & (Shape.Upper | Shape.Lower)) === Shape.Upper ? flags | Form.AllCapitals : flags;
}
