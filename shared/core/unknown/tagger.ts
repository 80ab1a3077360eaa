import type { Span } from "../../contracts/comment.ts";
import type { Crf, Sequence } from "../crf/crf.ts";
import { type Forest, forestScore } from "../disambiguate/forest.ts";
import { sigmoid } from "../disambiguate/odds.ts";
import { overlap } from "../disambiguate/spot.ts";
import { Lattice } from "../generate/lattice.ts";
import type { Story } from "../generate/story.ts";
import { Gap } from "../text/fold.ts";
import type { Clues } from "./clues.ts";
import { between } from "./listings.ts";
import { BASE, type Proposal, spanFeatures } from "./span-features.ts";
import { LONGEST, tokenFeatures } from "./token-features.ts";

/** The three learned steps. Type `n` is the story's label `n + 1`. */
export interface Tagger {
  types: string[];
  story: Story;
  crf: Crf;
  forest: Forest;
}

export interface Described extends Proposal {
  row: Float32Array;
}

export interface Name extends Span {
  type: string;
  confidence: number;
}

/** The CRF proposes what it gives this chance, up to so many tokens. */
const LEAST_CHANCE = 0.01;
const MOST_TOKENS = 12;

export function propose(
  clues: Clues,
  lattice: Lattice,
  features: Sequence,
  { crf, types }: Pick<Tagger, "crf" | "types">,
): Described[] {
  const { tokens } = clues;
  const chanceOf = crf.spanChances(crf.chain(features));
  const proposals: Proposal[] = [];
  for (let first = 0; first < tokens.length; first++) {
    for (let last = first; last < Math.min(tokens.length, first + MOST_TOKENS); last++) {
      if (last > first && tokens[last].gap & Gap.Wall) break;
      for (let type = 0; type < types.length; type++) {
        const chance = chanceOf({ start: first, end: last + 1, type: types[type] });
        if (chance >= LEAST_CHANCE) proposals.push({ first, last, type, chance });
      }
    }
  }
  return proposals.map((proposal) => {
    const rivals = proposals.filter((other) => between(other, proposal) < 0);
    return { ...proposal, row: spanFeatures(clues, lattice, proposal, rivals) };
  });
}

/**
 * The likeliest names that overlap neither one another nor what is `taken`. Doubt about where a name ends is no doubt
 * that it is there, so its confidence takes in the proposals of its type that overlap it.
 */
export function chooseNames(
  { tokens }: Clues,
  proposals: readonly Described[],
  { forest, types }: Pick<Tagger, "forest" | "types">,
  taken: readonly Span[],
): Name[] {
  let open = proposals
    .map(({ first, last, type, row }) => ({
      start: tokens[first].start,
      end: tokens[last].end,
      type: types[type],
      confidence: sigmoid(forestScore(forest, row, row[BASE], true)),
    }))
    .filter((name) => !taken.some((span) => overlap(span, name)))
    .sort((a, b) => b.confidence - a.confidence);
  const names: Name[] = [];
  while (open.length > 0) {
    const [best] = open;
    const alike = open.filter((other) => other.type === best.type && overlap(other, best));
    names.push({
      ...best,
      exact: best.confidence,
      confidence: Math.min(
        alike.reduce((sum, other) => sum + other.confidence, 0),
        0.99,
      ),
    } as Name);
    open = open.filter((other) => !overlap(other, best));
  }
  return names.sort((a, b) => a.start - b.start);
}

export function tagNames(clues: Clues, tagger: Tagger, taken: readonly Span[]): Name[] {
  const lattice = new Lattice(tagger.story, clues.tokens, LONGEST);
  const features = tokenFeatures(clues, lattice, tagger.types.length);
  return chooseNames(clues, propose(clues, lattice, features, tagger), tagger, taken);
}
