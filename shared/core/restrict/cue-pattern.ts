import { NamedropError } from "../../contracts/errors.ts";
import type { Language } from "../domain/rules.ts";
import { Gap } from "../text/fold.ts";
import { foldWords } from "../text/tokenize.ts";
import { Shape, type Tokens } from "../text/tokens.ts";

/**
 * One step of a pattern: `a|b|@class` is any of those words, `#` a number, `#th` an ordinal, `-` a dash,
 * `^` or `$` punctuation or an end of the text, `{owner}` or `{title}` a related spot. A trailing `?` makes it optional.
 */
export type Step = { optional: boolean } & (
  | { kind: "words"; words: Set<string> }
  | { kind: "#" | "#th" | "-" | "edge" | "{owner}" | "{title}" }
);

export function parseSteps(source: string, classes: Record<string, string[]>): Step[] {
  return (source.match(/\S+/g) ?? []).map((part): Step => {
    const optional = part.endsWith("?");
    const kind = optional ? part.slice(0, -1) : part;
    if (kind === "^" || kind === "$") return { kind: "edge", optional };
    if (kind === "#" || kind === "#th" || kind === "-" || kind === "{owner}" || kind === "{title}")
      return { kind, optional };
    const words = kind.split("|").flatMap((word) => {
      if (!word.startsWith("@")) return word;
      if (Object.hasOwn(classes, word.slice(1))) return classes[word.slice(1)];
      throw new NamedropError("BAD_DOMAIN", `the pattern "${source}" names ${word}, which is not under "words"`);
    });
    return { kind: "words", words: new Set(words.map((word) => foldWords(word).join(""))), optional };
  });
}

/** The value of `25` or `three`; NaN for another word. */
export function cardinalOf(word: string, { numbers }: Language): number {
  return /^\d{1,4}$/.test(word) ? Number(word) : numbers.includes(word) ? numbers.indexOf(word) : Number.NaN;
}

/** The value of `25th` or `third`; NaN for another word. */
export function ordinalOf(word: string, { ordinals }: Language): number {
  if (/^\d{1,3}(?:st|nd|rd|th)$/.test(word)) return Number.parseInt(word, 10);
  return ordinals.includes(word) ? ordinals.indexOf(word) : Number.NaN;
}

export interface Subject {
  tokens: Tokens;
  words: readonly { text: string; cardinal: number; ordinal: number }[];
}

/** Gives the token beyond the related spot that starts at `token`, or `NO_MATCH`. */
export type SlotReader = (kind: string, token: number, direction: number) => number;

export const NO_MATCH = -2;

const BREAKS = Gap.Comma | Gap.Colon | Gap.Dash | Gap.Slash | Gap.Open | Gap.Close | Gap.Wall;

/** Matches steps from a token on, forwards (1) or backwards (-1). Returns the token beyond them, or `NO_MATCH`. */
export function matchSteps(
  subject: Subject,
  steps: Step[],
  at: number,
  token: number,
  direction: number,
  slot?: SlotReader,
): number {
  if (at === steps.length) return token;
  const step = steps[at];
  const next = matchStep(
    subject,
    step,
    token,
    direction,
    slot,
    at > 0 ? steps[at - 1].kind === "-" : slot === undefined,
  );
  const end = next === NO_MATCH ? next : matchSteps(subject, steps, at + 1, next, direction, slot);
  return end === NO_MATCH && step.optional ? matchSteps(subject, steps, at + 1, token, direction, slot) : end;
}

function matchStep(
  { tokens, words }: Subject,
  step: Step,
  token: number,
  direction: number,
  slot: SlotReader | undefined,
  mayBreak: boolean,
): number {
  const boundary = direction > 0 ? token : token + 1;
  const outside = token < 0 || token >= tokens.count;
  const broken =
    outside || (tokens.gaps[boundary] & BREAKS) !== 0 || (tokens.shapes[boundary] & Shape.SentenceStart) !== 0;
  if (step.kind === "edge") return broken || tokens.gaps[boundary] & (Gap.Quote | Gap.Emoji) ? token : NO_MATCH;
  if (outside) return NO_MATCH;
  if (step.kind === "-")
    return (tokens.gaps[boundary] & (Gap.Dash | Gap.Space | Gap.Wall)) === (Gap.Dash | Gap.Space) ? token : NO_MATCH;
  if (broken && !mayBreak) return NO_MATCH;
  const word = words[token];
  if (step.kind === "words") return step.words.has(word.text) ? token + direction : NO_MATCH;
  if (step.kind === "#" || step.kind === "#th") {
    return Number.isNaN(step.kind === "#" ? word.cardinal : word.ordinal) ? NO_MATCH : token + direction;
  }
  return slot?.(step.kind, token, direction) ?? NO_MATCH;
}
