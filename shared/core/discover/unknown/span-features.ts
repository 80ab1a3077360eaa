import { LIKELY } from "../../disambiguate/choose.ts";
import { Gap } from "../../text/fold.ts";
import { Shape } from "../../text/tokens.ts";
import type { Lattice } from "../generate/lattice.ts";
import { Case, type Clues, type ClueToken, gapBefore } from "./clues.ts";
import { between, type Stretch, sameStretch, tieOf } from "./listings.ts";

/** Tokens that may be a name of one type, which is counted from 0. */
export interface Proposal extends Stretch {
  type: number;
  /** The CRF's chance that they are. */
  chance: number;
}

/** The place in a row of the CRF's log odds, which the trees add to. */
export const BASE = 0;

const logOdds = (chance: number): number => Math.log((chance + 1e-4) / (1 - chance + 1e-4));
const GAPS = [Gap.Quote | Gap.Emphasis, Gap.Dash, Gap.Comma | Gap.Slash, Gap.Wall | Gap.Stop, Gap.Open | Gap.Close];

/** What the trees know of a proposal. `rivals` are the proposals that overlap it, itself among them. */
export function spanFeatures(clues: Clues, lattice: Lattice, proposal: Proposal, rivals: Proposal[]): Float32Array {
  const { first, last, type, chance } = proposal;
  const own = clues.tokens.slice(first, last + 1);
  const [before, after] = [clues.tokens[first - 1], clues.tokens[last + 1]];
  const same = (other: Stretch): boolean => sameStretch(other, proposal);
  const mass = (test: (rival: Proposal) => boolean): number =>
    rivals.reduce((sum, rival) => sum + (test(rival) ? rival.chance : 0), 0);
  const range = (of: (token: ClueToken) => number, tokens = own): number[] => {
    const values = tokens.length > 0 ? tokens.map(of) : [-1];
    return [Math.min(...values), Math.max(...values)];
  };
  const share = (test: (token: ClueToken) => unknown): number => own.filter(test).length / own.length;

  const listings = clues.listings.filter((listing) => between(listing, proposal) < 0);
  const exact = listings.filter(same);
  const guesses = clues.guesses.filter((guess) => between(guess, proposal) < 0);
  const sure = clues.guesses.filter((guess) => guess.strength >= LIKELY && between(guess, proposal) >= 0);
  const most = <T>(items: T[], of: (item: T) => number): number =>
    items.reduce((best, item) => Math.max(best, of(item)), -1);
  const listed = [0, 1, 2].flatMap((role) => {
    const ofRole = exact.filter((listing) => listing.role === role);
    const guessed = guesses.filter((guess) => guess.role === role && same(guess));
    return [most(ofRole, ({ rank }) => rank), most(ofRole, tieOf), most(guessed, ({ strength }) => strength)];
  });
  const neighbour = (token: ClueToken | undefined): number[] =>
    token ? [token.case, token.term, token.use.ordinaryRate, token.use.capitalised] : [-1, -2, -1, -1];

  return Float32Array.from([
    logOdds(chance),
    type,
    logOdds(Math.min(mass(same), 1)),
    mass((rival) => rival.type === type),
    mass(() => true),
    most(rivals, (rival) => (rival === proposal ? 0 : rival.chance)),
    logOdds(lattice.chance(first, last, type + 1)),
    own.length,
    own[own.length - 1].end - own[0].start,
    own[0].case,
    own[own.length - 1].case,
    share((token) => token.case === Case.Capital || token.case === Case.Upper),
    share((token) => token.term >= 0),
    Number((own[0].shape & Shape.SentenceStart) !== 0),
    share((token) => token !== own[0] && token.gap & ~Gap.Space),
    ...range(({ use }) => use.ordinaryRate),
    ...range(({ use }) => use.domainRate),
    ...range(({ use }) => use.domainRate - use.ordinaryRate),
    ...range(({ use }) => use.capitalised),
    ...range(({ pair }) => pair.ordinaryRate, own.slice(1)),
    ...range(({ pair }) => pair.domainRate, own.slice(1)),
    ...range(({ use }) => use.habit.uses),
    ...range(({ use }) => use.habit.local),
    ...[0, 1, 2].map((role) => most(own, ({ use }) => use.habit.roles[role])),
    share(({ tags }) => tags),
    own[0].pair.domainRate,
    after?.pair.domainRate ?? -1,
    ...neighbour(before),
    ...neighbour(after),
    ...GAPS.flatMap((gaps) => [first, last + 1].map((token) => Number((gapBefore(clues, token) & gaps) !== 0))),
    ...listed,
    most(exact, ({ whole, cost }) => Number(whole && cost === 0)),
    most(exact, ({ ordinaryRate }) => ordinaryRate),
    most(exact, ({ capitalised }) => capitalised),
    most(listings, (other) => (other.first <= first && other.last >= last && !same(other) ? other.rank : -1)),
    most(listings, (other) => (same(other) ? -1 : tieOf(other))),
    most(guesses, (guess) => (same(guess) ? 0 : guess.strength)),
    most(sure, (guess) => (guess.role === 0 ? 1 / (1 + between(guess, proposal)) : 0)),
    most(sure, (guess) => (guess.role > 0 ? 1 / (1 + between(guess, proposal)) : 0)),
    sure.length,
    clues.tokens.length,
    clues.capitalShare,
    Number(clues.hasCapitals),
    Number(clues.onPage),
    clues.ordinariness,
    clues.topicality,
    ...clues.termCounts,
  ]);
}
