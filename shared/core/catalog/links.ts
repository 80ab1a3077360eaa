import { Role } from "../domain/rules.ts";
import type { UsageFile } from "../domain/usage-file.ts";
import { type Groups, groupByKey } from "../tables/groups.ts";
import type { Catalog } from "./catalog.ts";
import type { Profile } from "./profile.ts";

/** The owners that go with each owner, strongest first. */
export interface Links extends Groups {
  /** From 0 to 1; a group and its members have 1. */
  strengths: Float32Array;
}

/** How many comments each owner's name shares with other names. Names are folded, with spaces between the words. */
export type Pairs = Map<string, Map<string, number>>;

export function mergePairs(files: UsageFile[]): Pairs {
  const pairs: Pairs = new Map();
  for (const [owner, partners] of files.flatMap((file) => file.pairs)) {
    const counts = pairs.get(owner) ?? new Map<string, number>();
    for (const [name, count] of partners) counts.set(name, (counts.get(name) ?? 0) + count);
    pairs.set(owner, counts);
  }
  return pairs;
}

const MAX_LEARNED = 40;
/** So many shared comments make a link of half the strength. */
const HALF_STRENGTH = 5;

/**
 * Joins the members that the catalog lists with the pairs that usage shows, and with those that it showed for
 * `earlier`. `lookUp` finds entities by id or name.
 */
export function readLinks(
  catalog: Catalog,
  profile: Profile,
  membersAttr: string,
  pairs: Pairs,
  lookUp: (idOrName: string) => number[],
  earlier?: Links,
): Links {
  const ownerOf = (name: string): number | undefined =>
    lookUp(name).find((entity) => profile.roles[entity] === Role.Owner);
  const links: { from: number; to: number; strength: number }[] = [];
  for (const group of profile.withMembers) {
    for (const name of catalog.attrs(group)[membersAttr] as unknown[]) {
      const member = typeof name === "object" ? undefined : ownerOf(String(name));
      if (member === undefined) continue;
      links.push({ from: group, to: member, strength: 1 }, { from: member, to: group, strength: 1 });
    }
  }
  for (let from = 0, at = 0; earlier && at < earlier.items.length; at++) {
    while (earlier.starts[from + 1] <= at) from++;
    if (earlier.strengths[at] < 1) links.push({ from, to: earlier.items[at], strength: earlier.strengths[at] });
  }
  for (const [name, partners] of pairs) {
    const from = ownerOf(name);
    if (from === undefined) continue;
    // Where people name a Kurt Cobain, a bare Kurt is not the owner who goes by that one word.
    const parts = new Set(
      [name, ...partners.keys()].flatMap((other) =>
        other.includes(" ") && ownerOf(other) !== undefined ? other.split(" ") : [],
      ),
    );
    const learned = [...partners].flatMap(([partner, count]) => {
      const [to] = lookUp(partner);
      const fits = to !== undefined && to !== from && !parts.has(partner) && profile.roles[to] === Role.Owner;
      return fits ? [{ from, to, strength: count / (count + HALF_STRENGTH) }] : [];
    });
    links.push(...learned.sort((a, b) => b.strength - a.strength).slice(0, MAX_LEARNED));
  }
  links.sort((a, b) => b.strength - a.strength);
  const keys = Int32Array.from(links, (link) => link.from);
  const { starts, items } = groupByKey(
    keys,
    links.reduce((most, link) => Math.max(most, link.from + 1), 0),
  );
  return {
    starts,
    items: items.map((at) => links[at].to),
    strengths: Float32Array.from(items, (at) => links[at].strength),
  };
}
