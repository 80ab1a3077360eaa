import { Truth } from "../restrict/evaluate.ts";
import { NARROW_SCOPE } from "../restrict/scope.ts";
import { FORM, NO_NAME, OWNER } from "../spot/dictionary.ts";
import { Form, Kind, kindOf, rankOf, roleOf, wordsOf, writingFlags } from "../spot/form.ts";
import { allowance, Cost } from "../spot/spelling.ts";
import { type Gate, Near } from "./gate.ts";
import type { Scene } from "./scene.ts";
import { Candidate, type Spot } from "./spot.ts";

/** A spot keeps the best known entities, and beyond them those whose owner is near or that meet every cue. */
const BEST_KNOWN = 3;
const MOST = 8;
const MOST_BY_CUE = 2;
/** How far below the best known entity of its role another may rank and still count on fame alone. */
const RANK_SPREAD = 8;
/** The SVM weighs a spot inside a longer one, unless that one is this strong. */
const SWALLOWED = 0.9;

/** Gives each spot its candidates, and returns the spots that have any. */
export function gatherCandidates(scene: Scene, spots: Spot[], gate: Gate): Spot[] {
  const kept: Spot[] = [];
  let sureUntil = -1;
  let sureFrom = -1;
  // At each token the longest spot comes first, so that it can swallow the shorter ones.
  for (const spot of spots.sort((a, b) => a.start - b.start || b.end - a.end || a.cost - b.cost)) {
    if (spot.end <= sureUntil && spot.end - spot.start < sureUntil - sureFrom) continue;
    gather(scene, spot, gate);
    if (spot.candidates.length === 0) continue;
    kept.push(spot);
    if (spot.strength > SWALLOWED && spot.end > sureUntil) [sureFrom, sureUntil] = [spot.start, spot.end];
  }
  return kept;
}

function gather(scene: Scene, spot: Spot, gate: Gate): void {
  const { tokens, scope, day, cues } = scene;
  const { dictionary } = scene.compiled;
  const { postings } = dictionary;
  const { candidates } = spot;
  const letters = tokens.length(spot.first, spot.last);
  const count = spot.last - spot.first + 1;
  // A spot crosses a sentence's end, or takes in a possessive, only where the name does.
  const needed = writingFlags(tokens, spot.first, spot.last) & (Form.Stop | Form.EndsPossessive);
  const narrow = scope.size <= NARROW_SCOPE;
  const hasCues = cues.some((cue) => cue.surface !== "");
  let [place, known, byCue, roles, topRank] = [0, 0, 0, 0, -1];

  for (let posting = spot.name; posting !== NO_NAME && candidates.length < MOST; posting = dictionary.next(posting)) {
    const entity = postings[posting];
    const owner = postings[posting + OWNER];
    const form = postings[posting + FORM];
    const kind = kindOf(form);
    if (needed & ~form && (needed & ~form & Form.Stop || count > wordsOf(form))) continue;
    const near = gate.nearness(scene, spot, entity, owner) !== Near.No;
    if (!near && form & Form.NeedsOwner && !narrow) continue;
    if (spot.cost > (kind >= Kind.Initials ? Cost.Respelling : allowance(letters, near || narrow))) continue;
    if (kind > Kind.Trimmed && count > wordsOf(form) && kind !== Kind.Initials) continue;

    const newRole = (roles & (1 << roleOf(form))) === 0 && kind <= Kind.Trimmed;
    const famous = newRole || topRank < 0 || (known < BEST_KNOWN && rankOf(form) >= topRank - RANK_SPREAD);
    const mayFitCues = hasCues && byCue < MOST_BY_CUE && kind <= Kind.Trimmed;
    place++;
    if (!(near || famous || mayFitCues) || !scope.allows(entity, day)) continue;
    if (famous) {
      known++;
      roles |= 1 << roleOf(form);
      if (topRank < 0) [topRank, place] = [rankOf(form), 1];
    } else if (!near) {
      if (!cues.every((cue) => cue.predicate(entity, day) > (cue.surface === "" ? Truth.No : Truth.Unknown))) continue;
      byCue++;
    }
    candidates.push(new Candidate(spot, entity, owner, form, place - 1));
  }
}
