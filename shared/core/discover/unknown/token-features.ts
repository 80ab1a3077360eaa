import { LIKELY } from "../../disambiguate/choose.ts";
import { Gap } from "../../text/fold.ts";
import { Shape } from "../../text/tokens.ts";
import { marginals } from "../crf/chain.ts";
import type { Crf, Feature } from "../crf/crf.ts";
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
const pairKind = (pair: ClueToken["pair"]): string =>
  `${step(pair.ordinaryRate, 2, 0, 4)} ${lean(pair)} ${capitals(pair)}`;

function mark(features: Feature[][], first: number, last: number, what: string, value = 1): void {
  for (let at = first; at <= last; at++) features[at].push([`${what} ${placeOf(at, first, last)}`, value]);
}

/** For each token: what stands around it, how it is written, and what the catalog makes of it. None names a rare word. */
export function contextFeatures(clues: Clues): Feature[][] {
  const { tokens } = clues;
  const style = !clues.hasCapitals ? "l" : clues.capitalShare > SHOUTING ? "u" : "m";
  const looks = tokens.map(({ case: casing, shape }) => `${style}${casing}${shape & Shape.SentenceStart ? "s" : ""}`);
  const kinds = tokens.map((token, at) => `${looks[at]} ${rarity(token)}`);
  const words = tokens.map(({ text, use, term }) => (use.ordinaryRate >= COMMON_RATE || term >= 0 ? text : "?"));
  const word = (at: number): string => words[at] ?? "|";
  const gap = (at: number): number => gapBefore(clues, at) & ~Gap.Space;
  // A linked name stands in the context of its neighbours as its role.
  const symbols = [...words];
  for (const { first, last, role, strength } of clues.guesses)
    if (strength >= LIKELY) symbols.fill(`<${role}>`, first, last + 1);
  const symbol = (at: number): string => symbols[at] ?? "|";
  const whole: Feature[] = [
    `page ${clues.onPage}`,
    ["topical", Math.tanh(clues.topicality / 8)],
    ["english", clues.ordinariness / 10],
    ...clues.termCounts.flatMap((count, term) => (count > 0 ? `has ${term}` : [])),
  ];

  const features = tokens.map((token, at): Feature[] => {
    const [before, next] = [tokens[at - 1], tokens[at + 1]];
    return [
      `w0 ${word(at)}`,
      `w-1 ${word(at - 1)}`,
      `w+1 ${word(at + 1)}`,
      `w-2 ${word(at - 2)}`,
      `w+2 ${word(at + 2)}`,
      `left ${word(at - 3)}`,
      `left ${word(at - 4)}`,
      `right ${word(at + 3)}`,
      `right ${word(at + 4)}`,
      `ww-1 ${word(at - 1)} ${word(at)}`,
      `ww+1 ${word(at)} ${word(at + 1)}`,
      `s-2 ${symbol(at - 2)} ${gap(at - 1)} ${symbol(at - 1)} ${gap(at)}`,
      `s+2 ${gap(at + 1)} ${symbol(at + 1)} ${gap(at + 2)} ${symbol(at + 2)}`,
      `s-1 ${symbol(at - 1)} ${gap(at)} ${token.case}`,
      `s+1 ${symbol(at + 1)} ${gap(at + 1)} ${token.case}`,
      `gap ${token.gap} ${!before}`,
      `gap+1 ${gapBefore(clues, at + 1)} ${!next}`,
      `looks ${before?.case} ${token.look} ${next?.look}`,
      `kind ${kinds[at]}`,
      `kind-1 ${kinds[at - 1]}`,
      `kind+1 ${kinds[at + 1]}`,
      `terms ${before?.term} ${token.term} ${next?.term}`,
      `tags ${token.tags} ${token.case}`,
      `tags-1 ${before?.tags}`,
      `tags+1 ${next?.tags}`,
      `pair ${step(token.pair.ordinaryRate, 2, 0, 4)}`,
      `pair+1 ${next && step(next.pair.ordinaryRate, 2, 0, 4)}`,
      ...whole,
    ];
  });
  for (const listing of clues.listings) {
    const { first, last, role, rank, whole, cost } = listing;
    const size = Math.min(last - first, 2);
    const form = `${role} ${whole} ${cost > 0}`;
    const ordinary = step(listing.ordinaryRate, 2.5, 0, 3);
    mark(features, first, last, `rank ${form} ${step(rank, 8, 0, 7)} ${ordinary}`);
    mark(features, first, last, `use ${form} ${size} ${lean(listing)} ${capitals(listing)}`);
    if (tieOf(listing) > 0) mark(features, first, last, `tie ${role} ${tieOf(listing)} ${ordinary} ${size}`);
  }
  for (const { first, last, role, strength } of clues.guesses) {
    if (strength > 0.02) mark(features, first, last, `guess ${role} ${step(Math.sqrt(strength), 0.18, 0, 5)}`);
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
      `w ${token.key}`,
      `capitals ${token.case} ${rarity(token)} ${capitals(use)}`,
      `rare ${rarity(token)} ${lean(use)}`,
      `lean ${lean(use)} ${capitals(use)}`,
      `pairs ${pairKind(token.pair)}`,
      `pairs+1 ${tokens[at + 1] && pairKind(tokens[at + 1].pair)}`,
      `habit ${step(habit.uses, 1.5, 0, 4)} ${step(habit.local, 0.15, 0, 4)} ${step(habit.roles[0], 0.15, 0, 5)}`,
      `end2 ${text.slice(-2)}`,
      `end3 ${text.slice(-3)}`,
      `start ${text.slice(0, 3)}`,
      `size ${Math.min(text.length, 9)} ${token.case} ${rarity(token) > 0}`,
      ["capitalised", use.capitalised],
      ["quoted", Math.sqrt(use.quoted)],
    );
    for (const [role, share] of use.beside.entries()) own.push([`beside ${role}`, Math.sqrt(share)]);
    for (const [role, share] of habit.roles.entries()) if (share > 0) own.push([`habit ${role}`, 2 * share]);
    for (const [label, name] of scout?.labels.entries() ?? []) {
      const chance = scouted?.[at * (scout?.labels.length ?? 0) + label] ?? 0;
      if (chance > WORTH_TELLING) own.push([`scout ${name}`, 2 * Math.sqrt(chance)]);
    }
    for (let label = 1; label < labels; label++) {
      own.push([
        `spelled ${label}`,
        Math.tanh(Math.log(words[at * labels + label] / words[at * labels + OUTSIDE]) / 6),
      ]);
      for (let last = at; last < Math.min(tokens.length, at + LONGEST); last++) {
        const chance = lattice.chance(at, last, label);
        if (chance > WORTH_TELLING) mark(features, at, last, `told ${label}`, Math.sqrt(chance));
      }
    }
  }
  return features;
}
