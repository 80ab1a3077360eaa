import { NamedropError } from "../../contracts/errors.ts";
import type { Wishes } from "../../contracts/feeds.ts";
import type { Catalogs } from "../chart/directory.ts";

/** The entity that a feed is about. */
export interface Subject {
  entity: string;
  name: string;
  /** The ids whose mentions count for it. */
  members: string[];
}

/** An id, or else a name: an owner's first, then the best known entity's. `isCounted` knows ids of no catalog. */
export function findSubject(
  catalogs: Catalogs,
  { entity: given, rollup }: Wishes,
  isCounted: (id: string) => boolean,
): Subject | undefined {
  if (!given) return undefined;
  if (rollup && catalogs.length === 0) {
    throw new NamedropError("NO_CATALOG", "rollup needs a catalog; run namedrop catalog load FILE");
  }
  const found = catalogs.flatMap(({ compiled }) =>
    compiled.lookUp(given).map((row) => ({ catalog: compiled.catalog, row })),
  );
  const meant =
    found.find(({ catalog, row }) => catalog.id(row) === given) ?? (isCounted(given) ? undefined : found[0]);
  if (meant) {
    const { catalog, row } = meant;
    const rows = rollup && catalog.owner(row) === row ? catalog.owned(row) : [row];
    return { entity: catalog.id(row), name: catalog.name(row), members: Array.from(rows, (one) => catalog.id(one)) };
  }
  if (isCounted(given)) return { entity: given, name: given, members: [given] };
  throw new NamedropError(
    "NOT_FOUND",
    `no catalog has the entity ${JSON.stringify(given)}; see namedrop catalog search`,
  );
}
