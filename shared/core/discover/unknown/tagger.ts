import type { Span } from "../../../contracts/comment.ts";
import { LIKELY } from "../../disambiguate/choose.ts";
import { type Forest, forestScore } from "../../disambiguate/forest.ts";
import { sigmoid } from "../../disambiguate/odds.ts";
import { overlap } from "../../disambiguate/spot.ts";
import { Role } from "../../domain/rules.ts";
import { Gap } from "../../text/fold.ts";
import { marginals } from "../crf/chain.ts";
import type { Crf } from "../crf/crf.ts";
import type { Sequence } from "../crf/feature.ts";
import { OUTSIDE } from "../crf/spans.ts";
import type { Counts } from "../generate/counts.ts";
import { Lattice } from "../generate/lattice.ts";
import type { Story } from "../generate/story.ts";
import type { Clues } from "./clues.ts";
import { between, type Stretch, sameStretch, tieOf } from "./listings.ts";
import { passagesOf } from "./passages.ts";
import { BASE, type Proposal, spanFeatures } from "./span-features.ts";
import { LONGEST, tokenFeatures } from "./token-features.ts";

/** The learned steps. Type `n` is the story's label `n + 1`. */
export interface Tagger {
  types: string[];
  habits: Counts;
  story: Story;
  /** Missing if it had no raw comments to learn from. */
  scout?: Crf;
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

type Linked = Omit<Name, "type">;

/** The CRF proposes what it gives this chance, up to so many tokens. */
const LEAST_CHANCE = 0.01;
const MOST_TOKENS = 12;
const MOST_CONFIDENCE = 0.99;
const IN_DOUBT = 0.25;

export function propose(
  clues: Clues,
  lattice: Lattice,
  features: Sequence,
  { crf, types }: Pick<Tagger, "crf" | "types">,
): Described[] {
  const { tokens } = clues;
  const chain = crf.chain(features);
  const chanceOf = crf.spanChances(chain);
  const { states } = marginals(chain);
  const outside = crf.labels.indexOf(OUTSIDE);
  const proposals: Proposal[] = [];
  for (let first = 0; first < tokens.length; first++) {
    for (let last = first; last < Math.min(tokens.length, first + MOST_TOKENS); last++) {
      if (states[last * chain.size + outside] > 1 - LEAST_CHANCE || (last > first && tokens[last].gap & Gap.Wall))
        break;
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

/** The catalog has this very name: by the artist at hand, or as an owner that is in doubt or that a restriction bars. */
function isListed({ listings, guesses }: Clues, stretch: Stretch): boolean {
  const inDoubt = guesses.some(
    (guess) => sameStretch(guess, stretch) && guess.role === Role.Owner && guess.strength >= IN_DOUBT,
  );
  return listings.some(
    (listing) =>
      sameStretch(listing, stretch) &&
      (listing.onPage ||
        (listing.whole && (listing.barred || tieOf(listing) === 2 || (inDoubt && stretch.last > stretch.first)))),
  );
}

/** Under a low threshold, a doubtful link must not hide the likely name that it is a part of. */
const givesWay = (link: Linked, { start, end, chance }: Span & { chance: number }): boolean =>
  link.confidence < LIKELY &&
  link.confidence < chance &&
  start <= link.start &&
  link.end <= end &&
  link.end - link.start < end - start;

/**
 * The likeliest names that do not overlap. Given what is `linked`, only those that are free of it and that the catalog
 * lacks. Doubt about where a name ends is no doubt that it is there, so its confidence takes in the proposals of its
 * type that overlap it.
 */
export function chooseNames(
  clues: Clues,
  proposals: readonly Described[],
  { forest, types }: Pick<Tagger, "forest" | "types">,
  linked?: readonly Linked[],
): Name[] {
  const { tokens } = clues;
  let open = proposals
    .map((proposal) => ({
      proposal,
      start: tokens[proposal.first].start,
      end: tokens[proposal.last].end,
      chance: sigmoid(forestScore(forest, proposal.row, proposal.row[BASE], true)),
    }))
    .filter((name) => !linked?.some((link) => overlap(link, name) && !givesWay(link, name)))
    .sort((a, b) => b.chance - a.chance);
  const names: Name[] = [];
  while (open.length > 0) {
    const [best] = open;
    const { start, end, proposal } = best;
    const alike = open.filter((other) => other.proposal.type === proposal.type && overlap(other, best));
    const confidence = Math.min(
      alike.reduce((sum, { chance }) => sum + chance, 0),
      MOST_CONFIDENCE,
    );
    if (!linked || !isListed(clues, proposal)) names.push({ start, end, type: types[proposal.type], confidence });
    open = open.filter((other) => !overlap(other, best));
  }
  return names.sort((a, b) => a.start - b.start);
}

export function tagNames(whole: Clues, tagger: Tagger, linked?: readonly Linked[]): Name[] {
  return passagesOf(whole).flatMap((clues) => {
    const passage = { start: clues.tokens[0].start, end: clues.tokens[clues.tokens.length - 1].end };
    const lattice = new Lattice(tagger.story, clues.tokens, LONGEST);
    const features = tokenFeatures(clues, lattice, tagger.scout);
    return chooseNames(
      clues,
      propose(clues, lattice, features, tagger),
      tagger,
      linked?.filter((span) => overlap(span, passage)),
    );
  });
}
