import type { Span } from "../../contracts/comment.ts";
import { Truth } from "../restrict/evaluate.ts";
import { Kind, kindOf, roleOf } from "../spot/form.ts";
import { sortFew } from "../tables/sort.ts";
import { F } from "./feature-names.ts";
import type { Scene } from "./scene.ts";
import type { Candidate, Spot } from "./spot.ts";

/** What a cue multiplies a candidate's odds by, when the candidate fails it and when that is unknown. */
const AGAINST_CUE = 0.03;
const UNKNOWN_TO_CUE = 0.4;
/** And when another entity of that name and role belongs to the page, or to an owner named in the comment. */
const AGAINST_TIE = 0.2;
/** A candidate that the cues favour starts with at least this share of the best one's chance. */
const FAVOURED_SHARE = 0.1;
/** The least chance that a spot is a mention when a pattern vouches for it. */
const PATTERN_CONFIDENCE = 0.95;
/** What a pattern multiplies the odds of the candidates that it does not vouch for by. */
const AGAINST_PATTERN = 0.05;

const isTied = ({ row }: Candidate): boolean => row[F.creditsPage] + row[F.sureOwnerNamed] >= 0.5;
const outranks = (tied: Candidate, other: Candidate): boolean =>
  isTied(tied) && kindOf(tied.form) <= Kind.Trimmed && roleOf(tied.form) === roleOf(other.form);

const strongestFirst = (a: Candidate, b: Candidate): number => b.strength - a.strength;

/**
 * Lets patterns and cues share a spot's chance out among its candidates, and puts the best first.
 * Cues only move that chance from one candidate to another, so a wrong cue never removes a mention.
 */
export function weighCandidates(scene: Scene, { candidates }: Spot): void {
  let vouched = false;
  let total = 0;
  let best = 0;
  for (const { pattern, strength } of candidates) {
    vouched ||= pattern !== undefined;
    total += strength;
    best = Math.max(best, strength);
  }
  if (candidates.length === 1 && !vouched) return;
  const { cues, day } = scene;
  let weighted = 0;
  for (const candidate of candidates) {
    if (candidate.byCue) candidate.strength = Math.max(candidate.strength, best * FAVOURED_SHARE);
    // The page, or an owner named in the comment, says more than any cue.
    if (!isTied(candidate)) {
      if (candidates.some((other) => outranks(other, candidate))) candidate.strength *= AGAINST_TIE;
      if (vouched && candidate.pattern === undefined) candidate.strength *= AGAINST_PATTERN;
      for (const { predicate } of cues) {
        const truth = predicate(candidate.entity, day);
        if (truth !== Truth.Yes) candidate.strength *= truth === Truth.No ? AGAINST_CUE : UNKNOWN_TO_CUE;
      }
    }
    weighted += candidate.strength;
  }
  const chance = Math.min(Math.max(total, vouched ? PATTERN_CONFIDENCE : 0), 1);
  for (const candidate of candidates) candidate.strength *= chance / weighted;
  sortFew(candidates, strongestFirst);
  if (cues.length > 0) candidates[0].strength = Math.max(candidates[0].strength, best / Math.max(total, 1));
}

/** From this chance up, a candidate is more likely right than not. */
export const LIKELY = 0.5;

type Rated = { spot: Span; strength: number };

const byStart = (a: Rated, b: Rated): number => a.spot.start - b.spot.start;
const claim = ({ spot, strength }: Rated): number => (strength >= LIKELY ? spot.end - spot.start + strength : strength);

/** Keeps, in order, the candidates that no better one overlaps. Among likely ones the longer name is the better. */
export function withoutOverlaps<T extends Rated>(candidates: T[]): T[] {
  if (candidates.every((next, at) => at === 0 || candidates[at - 1].spot.end <= next.spot.start)) return candidates;
  const taken = new Uint8Array(candidates.reduce((end, { spot }) => Math.max(end, spot.end), 0));
  const kept = candidates
    .sort((a, b) => claim(b) - claim(a))
    .filter(({ spot: { start, end } }) => !taken.subarray(start, end).includes(1) && taken.fill(1, start, end));
  return kept.sort(byStart);
}
