import { NamedropError } from "../../contracts/errors.ts";
import type { Known } from "../../core/discover/discovery.ts";
import { catalogsOf } from "../redis/catalogs.ts";
import type { StoredCorrection } from "../redis/corrections.ts";
import type { Setup } from "../redis/setup.ts";
import type { CorrectedCatalog, StoredCatalogs } from "./stored-catalogs.ts";

/** A setup's corrections, each with the reason if it has no effect on its catalog. */
export function withEffects(setup: Setup, catalogs: CorrectedCatalog[]): (StoredCorrection & { idle?: string })[] {
  const causes = new Map(catalogs.flatMap(({ idle }) => idle.map(({ number, cause }) => [number, cause])));
  return setup.corrections.map((correction) => {
    const isLoaded = catalogs.some(({ name }) => name === correction.catalog);
    return { ...correction, idle: isLoaded ? causes.get(correction.number) : "its catalog is not loaded" };
  });
}

export async function knownIn(setup: Setup, stored: StoredCatalogs): Promise<Known<CorrectedCatalog[]>> {
  const catalogs = await stored.open(catalogsOf(setup));
  if (catalogs.length === 0)
    throw new NamedropError("NO_CATALOG", "there is no catalog; run namedrop catalog load FILE");
  const corrections = withEffects(setup, catalogs).flatMap(({ change, idle }) => (idle ? [] : change));
  return { catalogs, domain: catalogs[0].domain, corrections };
}
