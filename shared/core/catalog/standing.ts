import { Role } from "../domain/rules.ts";
import { Stat, type Usage } from "../domain/usage.ts";
import { foldWords } from "../text/tokenize.ts";
import type { Catalog } from "./catalog.ts";

/** How well known each entity is, in hundredths. */
export interface Standing {
  /** The catalog's `popularity`, else `estimated`. */
  level: Uint8Array;
  /** From the catalog's structure and from usage alone. */
  estimated: Uint8Array;
  /** How often people write the full name as a name: a rate, in tenths. */
  buzz: Uint8Array;
  /** Whether most owners have a `popularity`, so that lacking one tells something. */
  hasPopularity: boolean;
}

/**
 * `together` says in how many comments a title went with its owner. `earlier` is the standing from before the catalog
 * gained entities: the old ones keep their estimates.
 */
export function readStanding(
  catalog: Catalog,
  roles: Uint8Array,
  usage: Usage,
  together: (entity: number) => number,
  earlier?: Standing,
): Standing {
  const { popularity, parents } = catalog.data;
  const children = new Int32Array(catalog.size);
  for (const parent of parents.items) children[parent]++;

  const buzz = new Uint8Array(catalog.size);
  const scores = new Float32Array(catalog.size);
  const known = earlier?.buzz.length ?? 0;
  if (earlier) buzz.set(earlier.buzz);
  for (let entity = known; entity < catalog.size; entity++) {
    if (roles[entity] === Role.Owner) {
      const row = usage.ofWords(foldWords(catalog.name(entity)));
      const excess = Math.expm1(usage.stat(row, Stat.DomainRate)) - Math.expm1(usage.stat(row, Stat.OrdinaryRate));
      const rate = Math.log1p(Math.max(excess, 0) * usage.stat(row, Stat.Capitalised) ** 2);
      buzz[entity] = rate * 10;
      scores[entity] = 0.1 + 0.085 * Math.log1p(children[entity]) + 0.045 * rate;
    } else {
      const rate = Math.log1p(3 * together(entity));
      const links = children[entity] + parents.starts[entity + 1] - parents.starts[entity];
      buzz[entity] = rate * 10;
      scores[entity] = 0.03 * Math.log1p(links) + 0.08 * rate;
    }
  }

  const estimated = buzz.map((_, entity) => {
    const owner = catalog.owner(entity);
    if (earlier && entity < known) return earlier.estimated[entity];
    const ownerScore = earlier && owner < known ? earlier.estimated[owner] / 100 : scores[owner];
    return 100 * Math.min(scores[entity] + (owner === entity ? 0 : 0.5 * ownerScore), 1);
  });
  const level = estimated.map((guess, entity) => (Number.isNaN(popularity[entity]) ? guess : 100 * popularity[entity]));
  const rated = popularity.reduce((count, value) => count + Number(!Number.isNaN(value)), 0);
  return { level, estimated, buzz, hasPopularity: earlier?.hasPopularity ?? rated > catalog.size / 4 };
}
