import { Truth } from "../restrict/evaluate.ts";
import type { Scene } from "./scene.ts";
import { type Candidate, holds, overlap, type Spot } from "./spot.ts";

/** What a cue multiplies a candidate's odds by, when the candidate fails it and when that is unknown. */
const AGAINST_CUE = 0.03;
const UNKNOWN_TO_CUE = 0.4;
/** The least chance that a spot is a mention when a pattern vouches for it. */
const PATTERN_CONFIDENCE = 0.95;
/** What a pattern multiplies the odds of the candidates that it does not vouch for by. */
const AGAINST_PATTERN = 0.05;

/**
 * Lets patterns and cues share a spot's chance out among its candidates, and puts the best first.
 * Cues only move that chance from one candidate to another, so a wrong cue never removes a mention.
 */
export function weighCandidates({ cues, day }: Scene, { candidates }: Spot): void {
  const vouched = candidates.some((candidate) => candidate.pattern !== undefined);
  if (candidates.length === 1 && !vouched) return;
  let [total, best, weighted] = [0, 0, 0];
  for (const candidate of candidates) {
    total += candidate.strength;
    best = Math.max(best, candidate.strength);
    if (vouched && candidate.pattern === undefined) candidate.strength *= AGAINST_PATTERN;
    for (const { predicate } of cues) {
      const truth = predicate(candidate.entity, day);
      if (truth !== Truth.Yes) candidate.strength *= truth === Truth.No ? AGAINST_CUE : UNKNOWN_TO_CUE;
    }
    weighted += candidate.strength;
  }
  const chance = Math.min(Math.max(total, vouched ? PATTERN_CONFIDENCE : 0), 1);
  for (const candidate of candidates) candidate.strength *= chance / weighted;
  candidates.sort((a, b) => b.strength - a.strength);
  if (cues.length > 0) candidates[0].strength = Math.max(candidates[0].strength, best / Math.max(total, 1));
}

/** Keeps, in order, the candidates that no better one overlaps. A longer name beats one inside it. */
export function withoutOverlaps<T extends Pick<Candidate, "spot" | "strength">>(candidates: T[]): T[] {
  if (candidates.length < 2) return candidates;
  const kept: T[] = [];
  for (const next of candidates.sort((a, b) => a.spot.start - b.spot.start || b.spot.end - a.spot.end)) {
    const last = kept[kept.length - 1];
    if (last === undefined || !overlap(last.spot, next.spot)) kept.push(next);
    else if (!holds(last.spot, next.spot) && next.strength > last.strength) kept[kept.length - 1] = next;
  }
  return kept;
}
