import type { Id } from "../count/entry.ts";
import type { Sighting, Use } from "./sightings.ts";
import { clusterNames } from "./variants/cluster.ts";
import type { Background } from "./variants/forms.ts";

/** Only so many spellings, the most used, are ranked, which bounds the time of a query. */
const MOST_SPELLINGS = 30_000;

export interface Witness {
  sighting: Sighting;
  use: Use;
}

export interface Ranked {
  /** The most used first. */
  spellings: string[];
  /** Each person's newest use, the newest first. */
  witnesses: Witness[];
  mentions: number;
}

const byTime = (a: Sighting, b: Sighting): number => a.time - b.time || (a.id < b.id ? -1 : 1);

/** The value that most have, and how many. Of equals, the first. */
export function commonest<T>(items: T[], keyOf: (item: T) => string): { item: T; count: number } | undefined {
  const [most] = [...Map.groupBy(items, keyOf).values()].sort((a, b) => b.length - a.length);
  return most && { item: most[0], count: most.length };
}

/**
 * Ranks names by people, who are counted as in charts: once each, and not for a copy of a pasted text. A name that is a
 * variant of a `decided` one is left out.
 */
export function rankNames(sightings: Sighting[], decided: Set<string>, background: Background): Ranked[] {
  const pastes = new Set<Id>();
  const bySpelling = new Map<string, { people: Map<Id, Witness>; mentions: number }>();
  for (const sighting of sightings.toSorted(byTime)) {
    const isCopy = sighting.paste !== null && pastes.has(sighting.paste);
    if (sighting.paste) pastes.add(sighting.paste);
    for (const use of sighting.names) {
      const uses = bySpelling.getOrInsertComputed(use.text, () => ({ people: new Map(), mentions: 0 }));
      uses.mentions++;
      if (!isCopy) uses.people.set(sighting.person, { sighting, use });
    }
  }
  const used = Array.from(bySpelling, ([text, uses]) => ({ ...uses, text, count: uses.people.size }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count)
    .slice(0, MOST_SPELLINGS);
  const settled = Array.from(decided, (text) => ({ text, count: 1, people: new Map<Id, Witness>(), mentions: 0 }));

  const ranked = clusterNames([...used, ...settled], background).clusters.flatMap(({ members }): Ranked[] => {
    if (members.some(({ text }) => decided.has(text))) return [];
    const all = members.flatMap(({ people }) => [...people.values()]).sort((a, b) => byTime(b.sighting, a.sighting));
    const witnesses = Array.from(Map.groupBy(all, ({ sighting }) => sighting.person).values(), ([newest]) => newest);
    const mentions = members.reduce((sum, member) => sum + member.mentions, 0);
    return [{ spellings: members.map(({ text }) => text), witnesses, mentions }];
  });
  return ranked.sort((a, b) => b.witnesses.length - a.witnesses.length || (a.spellings[0] < b.spellings[0] ? -1 : 1));
}
