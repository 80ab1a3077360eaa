import type { Scene } from "../../disambiguate/scene.ts";
import { Role } from "../../domain/rules.ts";
import { Stat } from "../../domain/usage.ts";
import { FORM, NO_NAME, OWNER } from "../../spot/dictionary.ts";
import { Form, Kind, kindOf, rankOf, roleOf, wordsOf } from "../../spot/form.ts";
import type { Spots } from "../../spot/spotter.ts";

/** Tokens `first` to `last`. */
export interface Stretch {
  first: number;
  last: number;
}

/** A spot, and the best known entity of one role that the catalog lists under it. No classifier has judged it. */
export interface Listing extends Stretch {
  role: number;
  rank: number;
  /** Whether it is the name in full, and what its respelling cost. */
  whole: boolean;
  cost: number;
  /** Whether an entity of the name belongs to the page. */
  onPage: boolean;
  /** Whether a restriction rules that entity out. */
  barred: boolean;
  /** The nearest listing of this title's owner, or of one of this owner's titles. */
  partner?: Listing;
  /** The usage of the phrase. */
  ordinaryRate: number;
  domainRate: number;
  capitalised: number;
}

/** Only so many entities of a name are read, and so many places where an owner is named. */
const MOST_POSTINGS = 120;
const MOST_PLACES = 4;
/** A phrase that is this ordinary vouches for no partner. */
const ORDINARY_RATE = 9;

/** How many tokens lie between two stretches; negative if they overlap. */
export const between = (a: Stretch, b: Stretch): number => Math.max(a.first - b.last, b.first - a.last) - 1;

export const sameStretch = (a: Stretch, b: Stretch): boolean => a.first === b.first && a.last === b.last;

/** 2 beside its partner, 1 with one elsewhere or on its owner's page. */
export const tieOf = (listing: Listing): number =>
  listing.partner && between(listing, listing.partner) <= 1 ? 2 : Number(listing.onPage || !!listing.partner);

export function readListings({ compiled, tokens, setting, scope, day }: Scene, spots: Spots): Listing[] {
  const { dictionary, usage } = compiled;
  const { postings } = dictionary;
  const listings: Listing[] = [];
  const owners = new Map<number, Listing[]>();
  const titles: { listing: Listing; owner: number }[] = [];
  for (let at = 0; at < spots.count; at++) {
    const [first, last, cost] = [spots.firsts[at], spots.lasts[at], spots.costs[at]];
    if (last < first) continue;
    const row = usage.ofTokens(tokens, first, last);
    const ordinaryRate = usage.stat(row, Stat.OrdinaryRate);
    const byRole: Listing[] = [];
    let left = ordinaryRate < ORDINARY_RATE ? MOST_POSTINGS : MOST_PLACES;
    for (let posting = spots.names[at]; posting !== NO_NAME && left-- > 0; posting = dictionary.next(posting)) {
      const [form, owner] = [postings[posting + FORM], postings[posting + OWNER]];
      const onPage = owner === setting.pageOwner;
      if (form & Form.NeedsOwner && !onPage) continue;
      const role = roleOf(form);
      byRole[role] ??= {
        first,
        last,
        role,
        rank: rankOf(form),
        whole: kindOf(form) <= Kind.Trimmed && Math.min(last - first, 6) < wordsOf(form),
        cost,
        onPage,
        barred: !scope.allows(postings[posting], day),
        partner: undefined,
        ordinaryRate,
        domainRate: usage.stat(row, Stat.DomainRate),
        capitalised: usage.stat(row, Stat.Capitalised),
      };
      byRole[role].onPage ||= onPage;
      if (ordinaryRate >= ORDINARY_RATE) continue;
      if (role !== Role.Owner) titles.push({ listing: byRole[role], owner });
      else if (owners.getOrInsert(owner, []).length < MOST_PLACES) owners.get(owner)?.push(byRole[role]);
    }
    for (const listing of byRole) if (listing) listings.push(listing);
  }
  for (const { listing, owner } of titles) {
    for (const other of owners.get(owner) ?? []) {
      offerPartner(listing, other);
      offerPartner(other, listing);
    }
  }
  return listings;
}

function offerPartner(listing: Listing, other: Listing): void {
  const distance = between(listing, other);
  if (distance >= 0 && (!listing.partner || distance < between(listing, listing.partner))) listing.partner = other;
}
