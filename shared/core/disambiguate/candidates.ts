import { Truth } from "../restrict/evaluate.ts";
import { NARROW_SCOPE } from "../restrict/scope.ts";
import { FORM, lettersOf, NO_NAME, OWNER } from "../spot/dictionary.ts";
import { Form, Kind, kindOf, MAX_FORM_WORDS, rankOf, roleOf, wordsOf, writingFlags } from "../spot/form.ts";
import { allowance, Cost } from "../spot/spelling.ts";
import { sortFew } from "../tables/sort.ts";
import { Shape } from "../text/tokens.ts";
import { type Gate, Near } from "./gate.ts";
import type { Scene } from "./scene.ts";
import { Candidate, type Spot } from "./spot.ts";
import { isQuoted } from "./writing.ts";

/** A spot keeps the best known entities, and beyond them those whose owner is near or that meet every cue. */
const BEST_KNOWN = 3;
const MOST = 8;
const MOST_BY_CUE = 2;
/** Cues are not read for a spot weaker than this. */
const WORTH_CUES = 0.05;
/** How far below the best known entity of its role another may rank and still count on fame alone. */
const RANK_SPREAD = 8;
/** The SVM weighs a spot inside a longer one, unless that one is this strong. */
const SWALLOWED = 0.9;

const APOSTROPHE = /['’]/;
const CONTRACTION = /['’](?:ll|re|ve|d|m|t)$/i;

const longestFirst = (a: Spot, b: Spot): number => a.start - b.start || b.end - a.end || a.cost - b.cost;

/** Gives each spot its candidates, and returns the spots that have any. */
export function gatherCandidates(scene: Scene, spots: Spot[], gate: Gate): Spot[] {
  const kept: Spot[] = [];
  const { postings } = scene.compiled.dictionary;
  /** The last name that a sentence's end cut in two. Its halves are no short forms of it. */
  let broken: Spot | undefined;
  let sureUntil = -1;
  let sureFrom = -1;
  // At each token the longest spot comes first, so that it can swallow the shorter ones.
  for (const spot of sortFew(spots, longestFirst)) {
    if (spot.end <= sureUntil && spot.end - spot.start < sureUntil - sureFrom) continue;
    gather(scene, spot, gate, needsSupport(scene, spot));
    if (broken !== undefined && spot.end <= broken.end) dropShortForms(spot, postings[broken.name]);
    if (spot.candidates.length === 0) {
      if (writingFlags(scene.tokens, spot.first, spot.last) & Form.Stop) broken = spot;
      continue;
    }
    kept.push(spot);
    if (spot.strength > SWALLOWED && spot.end > sureUntil) [sureFrom, sureUntil] = [spot.start, spot.end];
  }
  return kept;
}

function dropShortForms(spot: Spot, of: number): void {
  spot.candidates = spot.candidates.filter(({ entity, form }) => entity !== of || kindOf(form) <= Kind.Trimmed);
}

function gather(scene: Scene, spot: Spot, gate: Gate, unsupported: boolean): void {
  const { tokens, scope, day } = scene;
  const { dictionary } = scene.compiled;
  const { postings } = dictionary;
  const { candidates } = spot;
  const letters = tokens.length(spot.first, spot.last);
  const count = spot.last - spot.first + 1;
  const written = writingFlags(tokens, spot.first, spot.last);
  const narrow = scope.size <= NARROW_SCOPE;
  const hasRivals = dictionary.next(spot.name) !== NO_NAME && (spot.framed || spot.strength > WORTH_CUES);
  const blocked = spot.cost > 0 ? blockedFor(scene, spot) : undefined;
  // Folding drops apostrophes, but `she'll` is not Shell.
  const contracted =
    count === 1 && spot.end - spot.start > letters && CONTRACTION.test(tokens.text.slice(spot.start, spot.end));
  let place = 0;
  let known = 0;
  let roles = 0;
  let leastRank = 0;
  let wantedByCue = 0;

  for (let posting = spot.name; posting !== NO_NAME && candidates.length < MOST; posting = dictionary.next(posting)) {
    const entity = postings[posting];
    const owner = postings[posting + OWNER];
    const form = postings[posting + FORM];
    if (blocked?.includes(entity)) continue;
    const inFull = kindOf(form) <= Kind.Trimmed;
    if (unsupported && !gate.isVouchedFor(owner, spot)) continue;
    if (contracted && !APOSTROPHE.test(scene.compiled.catalog.name(entity))) continue;
    const near = gate.nearness(scene, spot, entity, owner) !== Near.No;
    if ((form & Form.NeedsOwner && !near && !narrow) || !fits(form, written, count)) continue;
    if (spot.cost > (kindOf(form) >= Kind.Initials ? Cost.Respelling : allowance(letters, near || narrow))) continue;

    const newRole = inFull && (roles & (1 << roleOf(form))) === 0;
    const famous = newRole || (known < BEST_KNOWN && rankOf(form) >= leastRank);
    if (known > 0) place++;
    if (!(near || famous || (inFull && wantedByCue > 0)) || !scope.allows(entity, day)) continue;
    const meetsCues =
      known === 0 ? !hasRivals || meetsEveryCue(scene, entity) : wantedByCue > 0 && meetsEveryCue(scene, entity);
    if (!(near || famous || meetsCues)) continue;
    const candidate = new Candidate(spot, entity, owner, form, place);
    candidates.push(candidate);
    if (known === 0) {
      leastRank = narrow ? 0 : rankOf(form) - RANK_SPREAD;
      wantedByCue = meetsCues ? 0 : MOST_BY_CUE;
    } else if (meetsCues && inFull) {
      candidate.byCue = true;
      wantedByCue--;
    }
    if (!famous) continue;
    known++;
    roles |= 1 << roleOf(form);
  }
}

/** Digits or symbols, with no quotes around them and no domain term in the comment, need another name to vouch for them. */
function needsSupport({ tokens, termsBefore }: Scene, { first, last }: Spot): boolean {
  for (let token = first; token <= last; token++)
    if ((tokens.shapes[token] & ~Shape.SentenceStart) !== Shape.Digit) return false;
  return termsBefore[tokens.count] === 0 && !isQuoted(tokens, first, last);
}

/** A blocked name has no posting for its entity, but might still reach it as a misspelling of another. */
function blockedFor({ compiled, tokens }: Scene, { start, end }: Spot): number[] | undefined {
  const blocks = compiled.index.corrected?.blocks;
  return blocks?.size ? blocks.get(lettersOf(tokens.text.slice(start, end)))?.entities : undefined;
}

/** A spot crosses a sentence's end, or takes in a possessive, only where the name does; only a full name may be split. */
function fits(form: number, written: number, count: number): boolean {
  if (written & ~form & Form.Stop) return false;
  if (count <= wordsOf(form) || wordsOf(form) === MAX_FORM_WORDS) return true;
  return !(written & ~form & Form.EndsPossessive) && (kindOf(form) <= Kind.Trimmed || kindOf(form) === Kind.Initials);
}

/** A cue from the writer's words must be known to hold; one from the date alone must only not fail. */
function meetsEveryCue({ cues, day }: Scene, entity: number): boolean {
  for (const { predicate, surface } of cues) {
    if (predicate(entity, day) < (surface === "" ? Truth.Unknown : Truth.Yes)) return false;
  }
  return true;
}
