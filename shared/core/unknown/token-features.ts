import type { Feature } from "../crf/crf.ts";
import { LIKELY } from "../disambiguate/choose.ts";
import type { Lattice } from "../generate/lattice.ts";
import { OUTSIDE, placeOf } from "../generate/story.ts";
import { Gap } from "../text/fold.ts";
import { Shape } from "../text/tokens.ts";
import { type Clues, type ClueToken, gapBefore } from "./clues.ts";
import { between, type Listing } from "./listings.ts";

/** The generative tagger's longest name, in tokens. */
export const LONGEST = 8;
/** A word that is rarer than this in ordinary text is no feature by itself. */
const COMMON_RATE = 3;
const SHOUTING = 0.6;

const step = (value: number, width: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, Math.floor(value / width)));
const rarity = ({ use }: ClueToken): number => step(use.ordinaryRate, 2, 0, 5);
const lean = (use: ClueToken["pair"]): number => step(use.domainRate - use.ordinaryRate, 1, -2, 4);
const capitals = (use: ClueToken["pair"]): number | string =>
  use.domainRate === 0 ? "-" : step(use.capitalised, 0.2, 0, 4);
const nameOf = (token: ClueToken | undefined): string =>
  token === undefined ? "|" : token.use.ordinaryRate >= COMMON_RATE || token.term >= 0 ? token.text : "?";

/** 2 beside its partner, 1 with one elsewhere or on its owner's page. */
export const tieOf = (listing: Listing): number =>
  listing.partner && between(listing, listing.partner) <= 1 ? 2 : Number(listing.onPage || !!listing.partner);

/** The CRF's features for each token. */
export function tokenFeatures(clues: Clues, lattice: Lattice, types: number): Feature[][] {
  const { tokens } = clues;
  const style = !clues.hasCapitals ? "l" : clues.capitalShare > SHOUTING ? "u" : "m";
  const looks = tokens.map(({ case: casing, shape }) => `${style}${casing}${shape & Shape.SentenceStart ? "s" : ""}`);
  const kinds = tokens.map((token, at) => `${looks[at]} ${rarity(token)} ${capitals(token.use)}`);
  const names = tokens.map(nameOf);
  const name = (at: number): string => names[at] ?? "|";
  const gap = (at: number): number => gapBefore(clues, at) & ~Gap.Space;

  // Each guess stands in the context of its neighbours as one symbol.
  const marks: (string | undefined)[] = [];
  for (const { first, last, role, strength } of clues.guesses)
    for (let at = first; at <= last && strength >= LIKELY; at++) marks[at] = `<${role}>`;
  const symbol = (at: number): string => marks[at] ?? name(at);

  const features = tokens.map((token, at): Feature[] => {
    const { text, use, pair } = token;
    const next = tokens[at + 1];
    const own: Feature[] = [
      `page ${clues.onPage}`,
      `w ${token.key}`,
      `w-1 ${name(at - 1)}`,
      `w+1 ${name(at + 1)}`,
      `w-2 ${name(at - 2)}`,
      `w+2 ${name(at + 2)}`,
      `ww-1 ${name(at - 1)} ${name(at)}`,
      `ww+1 ${name(at)} ${name(at + 1)}`,
      `s-2 ${symbol(at - 2)} ${gap(at - 1)} ${symbol(at - 1)} ${gap(at)}`,
      `s+2 ${gap(at + 1)} ${symbol(at + 1)} ${gap(at + 2)} ${symbol(at + 2)}`,
      `s-1 ${symbol(at - 1)} ${gap(at)} ${token.case}`,
      `s+1 ${symbol(at + 1)} ${gap(at + 1)} ${token.case}`,
      `gap ${token.gap} ${at === 0}`,
      `gap+1 ${gapBefore(clues, at + 1)} ${!next}`,
      `look ${looks[at]}`,
      `looks ${tokens[at - 1]?.case} ${token.look} ${next?.look}`,
      `kind ${kinds[at]}`,
      `kind-1 ${kinds[at - 1]}`,
      `kind+1 ${kinds[at + 1]}`,
      `rare ${rarity(token)} ${lean(use)}`,
      `lean ${lean(use)} ${capitals(use)}`,
      `pair ${step(pair.ordinaryRate, 2, 0, 4)} ${lean(pair)} ${capitals(pair)}`,
      `pair+1 ${next && `${step(next.pair.ordinaryRate, 2, 0, 4)} ${lean(next.pair)} ${capitals(next.pair)}`}`,
      `terms ${tokens[at - 1]?.term} ${token.term} ${next?.term}`,
      `end2 ${text.slice(-2)}`,
      `end3 ${text.slice(-3)}`,
      `start ${text.slice(0, 3)}`,
      `size ${Math.min(text.length, 9)} ${token.case} ${rarity(token) > 0}`,
      ["capitalised", use.capitalised],
      ["ordinary", use.ordinaryRate / 10],
      ["quoted", Math.sqrt(use.quoted)],
      ["topical", Math.tanh(clues.topicality / 8)],
      ["english", clues.ordinariness / 10],
    ];
    for (const [role, share] of use.beside.entries()) own.push([`beside ${role}`, Math.sqrt(share)]);
    for (const [term, count] of clues.termCounts.entries()) if (count > 0) own.push(`has ${term}`);
    for (let away = 3; away <= 5; away++) own.push(`left ${name(at - away)}`, `right ${name(at + away)}`);
    const ordinary = lattice.words[at * (types + 1) + OUTSIDE];
    for (let label = 1; label <= types; label++)
      own.push([`spelled ${label}`, Math.tanh(Math.log(lattice.words[at * (types + 1) + label] / ordinary) / 6)]);
    return own;
  });

  const mark = (first: number, last: number, what: string, value = 1): void => {
    for (let at = first; at <= last; at++) features[at].push([`${what} ${placeOf(at, first, last)}`, value]);
  };
  for (const listing of clues.listings) {
    const { first, last, role, rank, whole, cost } = listing;
    const size = Math.min(last - first, 2);
    const form = `${role} ${whole} ${cost > 0}`;
    const ordinary = step(listing.ordinaryRate, 2.5, 0, 3);
    mark(first, last, `rank ${form} ${step(rank, 8, 0, 7)} ${ordinary}`);
    mark(first, last, `use ${form} ${size} ${lean(listing)} ${capitals(listing)}`);
    if (tieOf(listing) > 0) mark(first, last, `tie ${role} ${tieOf(listing)} ${ordinary} ${size}`);
  }
  for (const { first, last, role, strength } of clues.guesses) {
    if (strength > 0.02) mark(first, last, `guess ${role} ${step(Math.sqrt(strength), 0.18, 0, 5)}`);
  }
  for (let first = 0; first < tokens.length; first++) {
    for (let last = first; last < Math.min(tokens.length, first + LONGEST); last++) {
      for (let label = 1; label <= types; label++) {
        const chance = lattice.chance(first, last, label);
        if (chance > 0.003) mark(first, last, `told ${label}`, Math.sqrt(chance));
      }
    }
  }
  return features;
}
