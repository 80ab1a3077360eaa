import { Term } from "../domain/rules.ts";
import { Stat, type Usage } from "../domain/usage.ts";
import { NARROW_SCOPE } from "../restrict/scope.ts";
import { Form, kindOf, MAX_FORM_WORDS, rankOf, roleOf, wordsOf } from "../spot/form.ts";
import { Gap } from "../text/fold.ts";
import { Shape } from "../text/tokens.ts";
import type { Scene } from "./scene.ts";
import { casingOf, Edge, edgeAt } from "./writing.ts";

/** Each feature of the gate is a cell in a table of its own. The last two tell of the nearest owner. */
const TABLE = 256;
export const OWN_FEATURES = 8;
export const GATE_FEATURES = OWN_FEATURES + 2;
export const GATE_SIZE = GATE_FEATURES * TABLE;

export const COMMONNESS_STEPS = 12;
/** The ordinary rate of about the 170 commonest words. */
const RUNNING_RATE = 8.8;
/** Two more kinds of `Edge`: a word that patterns or terms put beside a name, and a possessive. */
const TELLING_WORD = 8;
const POSSESSIVE = 9;

/** A phrase's usage in coarse steps: how common it is, how it leans to the domain, how often it has capitals. */
export function traitsOf(usage: Usage, row: number): number {
  const ordinary = usage.stat(row, Stat.OrdinaryRate);
  const lean = Math.min(Math.max(usage.stat(row, Stat.DomainRate) - ordinary + 1.5, 0), 7);
  const running = ordinary >= RUNNING_RATE ? 1 : 0;
  return (
    Math.min(ordinary, COMMONNESS_STEPS - 1) |
    (lean << 4) |
    ((usage.stat(row, Stat.Capitalised) * 10) << 8) |
    (running << 12)
  );
}

export const commonnessOf = (traits: number): number => traits & 15;

/** One or two of the commonest words, in lower case, in the flow of a sentence: many spots are no more than that. */
export function isRunningText({ tokens, words, scope }: Scene, first: number, last: number): boolean {
  if (last - first > 1 || last < first || (words[first].traits & words[last].traits) >> 12 === 0) return false;
  const capital =
    (tokens.shapes[last] & (Shape.Upper | Shape.SentenceStart)) === Shape.Upper && words[last].text !== "i";
  const flowsIn = tokens.gaps[first] === Gap.Space && first > 0 && !words[first - 1].opensName;
  const flowsOn = tokens.gaps[last + 1] === Gap.Space && last + 1 < tokens.count && !words[last + 1].closesName;
  return !capital && (flowsIn || flowsOn) && scope.size > NARROW_SCOPE;
}

/**
 * Writes a spot's own features, given the form of its best known entity.
 * Returns whether its edges are such that a pattern might frame it.
 */
export function writeOwnFeatures(
  scene: Scene,
  first: number,
  last: number,
  cost: number,
  form: number,
  traits: number,
  features: Int32Array,
): boolean {
  const { tokens, words } = scene;
  const common = commonnessOf(traits);
  const casing = casingOf(scene, first, last);
  const count = Math.min(last - first + 1, MAX_FORM_WORDS);
  const altered = (cost > 0 ? 1 : 0) + (count > wordsOf(form) ? 2 : 0);
  const hasTypedTerm = scene.termCounts[Term.General] < scene.termsBefore[tokens.count];
  let left = edgeAt(tokens, first);
  let right = edgeAt(tokens, last + 1);
  const opened = first > 0 && words[first - 1].opensName;
  const closed = last + 1 < tokens.count && words[last + 1].closesName;
  if (left === Edge.Space && (opened || words[first - 1].term !== Term.None)) left = TELLING_WORD;
  if (right === Edge.Space && (closed || words[last + 1].term !== Term.None)) right = TELLING_WORD;
  if (right === Edge.Joined && tokens.shapes[last + 1] & Shape.Possessive) right = POSSESSIVE;

  features[0] = common * 8 + casing;
  features[1] = TABLE + ((traits >> 8) & 15) * 8 + casing;
  features[2] = 2 * TABLE + (rankOf(form) >> 3) * 8 + roleOf(form) * 2 + (form & Form.NeedsOwner ? 1 : 0);
  features[3] = 3 * TABLE + kindOf(form) * 16 + Math.min(count, 3) * 4 + altered;
  features[4] = 4 * TABLE + left * 10 + right;
  features[5] = 5 * TABLE + ((traits >> 4) & 15) * COMMONNESS_STEPS + common;
  features[6] = 6 * TABLE + Math.min(tokens.length(first, last), 15) * 4 + altered;
  features[7] = 7 * TABLE + common * 4 + (scene.scope.size <= NARROW_SCOPE ? 2 : 0) + (hasTypedTerm ? 1 : 0);
  return (opened || closed) && left !== Edge.Space && right !== Edge.Space;
}

/** Writes how near the nearest owner of a spot's entities is, and by what kind of spelling. */
export function writeNearFeatures(near: number, common: number, kind: number, features: Int32Array): void {
  features[OWN_FEATURES] = OWN_FEATURES * TABLE + near * COMMONNESS_STEPS + common;
  features[OWN_FEATURES + 1] = (OWN_FEATURES + 1) * TABLE + near * 16 + kind;
}
