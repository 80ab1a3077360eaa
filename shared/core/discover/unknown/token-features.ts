import { LIKELY } from "../../disambiguate/choose.ts";
import { Gap } from "../../text/fold.ts";
import { Shape } from "../../text/tokens.ts";
import { marginals } from "../crf/chain.ts";
import type { Crf } from "../crf/crf.ts";
import { type Feature, type Name, named } from "../crf/feature.ts";
import type { Lattice } from "../generate/lattice.ts";
import { OUTSIDE, placeOf } from "../generate/story.ts";
import { type Clues, type ClueToken, gapBefore } from "./clues.ts";
import { tieOf } from "./listings.ts";

/** The generative tagger's longest name, in tokens. */
export const LONGEST = 8;
/** A word that is rarer than this in ordinary text is no context by itself. */
const COMMON_RATE = 3;
const SHOUTING = 0.6;
/** Another tagger's verdict is a feature from this chance up. */
const WORTH_TELLING = 0.003;

const step = (value: number, width: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, Math.floor(value / width)));
const rarity = ({ use }: ClueToken): number => step(use.ordinaryRate, 2, 0, 5);
const lean = (use: ClueToken["pair"]): number => step(use.domainRate - use.ordinaryRate, 1, -2, 4);
const capitals = (use: ClueToken["pair"]): number | string =>
  use.domainRate === 0 ? "-" : step(use.capitalised, 0.2, 0, 4);
const pairKind = (pair: ClueToken["pair"]): Name =>
  named`${step(pair.ordinaryRate, 2, 0, 4)} ${lean(pair)} ${capitals(pair)}`;

function mark(features: Feature[][], first: number, last: number, what: Name, value = 1): void {
  for (let at = first; at <= last; at++) features[at].push([named`${what} ${placeOf(at, first, last)}`, value]);
}

/** For each token: what stands around it, how it is written, and what the catalog makes of it. None names a rare word. */
export function contextFeatures(clues: Clues): Feature[][] {
  const { tokens } = clues;
  const style = !clues.hasCapitals ? "l" : clues.capitalShare > SHOUTING ? "u" : "m";
  const kinds = tokens.map(
    (token) => named`${style} ${token.case} ${token.shape & Shape.SentenceStart} ${rarity(token)}`,
  );
  const words = tokens.map(
    ({ text, use, term }) => named`${use.ordinaryRate >= COMMON_RATE || term >= 0 ? text : "?"}`,
  );
  const word = (at: number): Name => words[at] ?? "|";
  const gap = (at: number): number => gapBefore(clues, at) & ~Gap.Space;
  // A linked name stands in the context of its neighbours as its role.
  const symbols = [...words];
  for (const { first, last, role, strength } of clues.guesses)
    if (strength >= LIKELY) symbols.fill(named`<${role}>`, first, last + 1);
  const symbol = (at: number): Name => symbols[at] ?? "|";
  const whole: Feature[] = [
    named`page ${clues.onPage}`,
    ["topical", Math.tanh(clues.topicality / 8)],
    ["english", clues.ordinariness / 10],
    ...clues.termCounts.flatMap((count, term) => (count > 0 ? named`has ${term}` : [])),
  ];

  const features = tokens.map((token, at): Feature[] => {
    const [before, next] = [tokens[at - 1], tokens[at + 1]];
    return [
      named`w0 ${word(at)}`,
      named`w-1 ${word(at - 1)}`,
      named`w+1 ${word(at + 1)}`,
      named`w-2 ${word(at - 2)}`,
      named`w+2 ${word(at + 2)}`,
      named`left ${word(at - 3)}`,
      named`left ${word(at - 4)}`,
      named`right ${word(at + 3)}`,
      named`right ${word(at + 4)}`,
      named`ww-1 ${word(at - 1)} ${word(at)}`,
      named`ww+1 ${word(at)} ${word(at + 1)}`,
      named`s-2 ${symbol(at - 2)} ${gap(at - 1)} ${symbol(at - 1)} ${gap(at)}`,
      named`s+2 ${gap(at + 1)} ${symbol(at + 1)} ${gap(at + 2)} ${symbol(at + 2)}`,
      named`s-1 ${symbol(at - 1)} ${gap(at)} ${token.case}`,
      named`s+1 ${symbol(at + 1)} ${gap(at + 1)} ${token.case}`,
      named`gap ${token.gap} ${!before}`,
      named`gap+1 ${gapBefore(clues, at + 1)} ${!next}`,
      named`looks ${before?.case} ${token.look} ${next?.look}`,
      named`kind ${kinds[at]}`,
      named`kind-1 ${kinds[at - 1]}`,
      named`kind+1 ${kinds[at + 1]}`,
      named`terms ${before?.term} ${token.term} ${next?.term}`,
      named`tags ${token.tags} ${token.case}`,
      named`tags-1 ${before?.tags}`,
      named`tags+1 ${next?.tags}`,
      named`pair ${step(token.pair.ordinaryRate, 2, 0, 4)}`,
      named`pair+1 ${next && step(next.pair.ordinaryRate, 2, 0, 4)}`,
      ...whole,
    ];
  });
  for (const listing of clues.listings) {
    const { first, last, role, rank, whole, cost } = listing;
    const size = Math.min(last - first, 2);
    const form = named`${role} ${whole} ${cost > 0}`;
    const ordinary = step(listing.ordinaryRate, 2.5, 0, 3);
    mark(features, first, last, named`rank ${form} ${step(rank, 8, 0, 7)} ${ordinary}`);
    mark(features, first, last, named`use ${form} ${size} ${lean(listing)} ${capitals(listing)}`);
    if (tieOf(listing) > 0) mark(features, first, last, named`tie ${role} ${tieOf(listing)} ${ordinary} ${size}`);
  }
  for (const { first, last, role, strength } of clues.guesses) {
    if (strength > 0.02) mark(features, first, last, named`guess ${role} ${step(Math.sqrt(strength), 0.18, 0, 5)}`);
  }
  return features;
}

/** Those, with what is known of each word itself, and the verdicts of the generative tagger and of the scout. */
export function tokenFeatures(clues: Clues, lattice: Lattice, scout?: Crf): Feature[][] {
  const { tokens } = clues;
  const { labels, words } = lattice;
  const features = contextFeatures(clues);
  const scouted = scout && marginals(scout.chain(features)).states;
  for (const [at, token] of tokens.entries()) {
    const { text, use } = token;
    const { habit } = use;
    const own = features[at];
    own.push(
      named`w ${token.key}`,
      named`capitals ${token.case} ${rarity(token)} ${capitals(use)}`,
      named`rare ${rarity(token)} ${lean(use)}`,
      named`lean ${lean(use)} ${capitals(use)}`,
      named`pairs ${pairKind(token.pair)}`,
      named`pairs+1 ${tokens[at + 1] && pairKind(tokens[at + 1].pair)}`,
      named`habit ${step(habit.uses, 1.5, 0, 4)} ${step(habit.local, 0.15, 0, 4)} ${step(habit.roles[0], 0.15, 0, 5)}`,
      named`end2 ${text.slice(-2)}`,
      named`end3 ${text.slice(-3)}`,
      named`start ${text.slice(0, 3)}`,
      named`size ${Math.min(text.length, 9)} ${token.case} ${rarity(token) > 0}`,
      ["capitalised", use.capitalised],
      ["quoted", Math.sqrt(use.quoted)],
    );
    for (const [role, share] of use.beside.entries()) own.push([named`beside ${role}`, Math.sqrt(share)]);
    for (const [role, share] of habit.roles.entries()) if (share > 0) own.push([named`habit ${role}`, 2 * share]);
    for (const [label, name] of scout?.labels.entries() ?? []) {
      const chance = scouted?.[at * (scout?.labels.length ?? 0) + label] ?? 0;
      if (chance > WORTH_TELLING) own.push([named`scout ${name}`, 2 * Math.sqrt(chance)]);
    }
    for (let label = 1; label < labels; label++) {
      own.push([
        named`spelled ${label}`,
        Math.tanh(Math.log(words[at * labels + label] / words[at * labels + OUTSIDE]) / 6),
      ]);
      for (let last = at; last < Math.min(tokens.length, at + LONGEST); last++) {
        const chance = lattice.chance(at, last, label);
        if (chance > WORTH_TELLING) mark(features, at, last, named`told ${label}`, Math.sqrt(chance));
      }
    }
  }
  return features;
}
