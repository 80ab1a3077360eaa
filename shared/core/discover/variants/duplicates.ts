import type { Catalog } from "../../catalog/catalog.ts";
import { clusterNames } from "./cluster.ts";
import type { Background } from "./forms.ts";
import type { Written } from "./spelling.ts";

/** What is owned is compared in batches of whole owners, so that memory does not grow with the catalog. */
const BATCH = 200_000;

export interface EntityName extends Written {
  entity: number;
}

/** The names and aliases of entities, each in the scope of its type and owner. */
export function namesOf(catalog: Catalog, entities: Iterable<number>): EntityName[] {
  return [...entities].flatMap((entity) => {
    const owner = catalog.owner(entity);
    const scope = `${catalog.data.types[entity]} ${owner === entity ? "" : owner}`;
    return [catalog.name(entity), ...catalog.aliases(entity)].map((text) => ({ text, count: 1, scope, entity }));
  });
}

function* batchesOf(catalog: Catalog): Generator<number[]> {
  const owners = catalog.entities.filter((entity) => catalog.owner(entity) === entity);
  yield [...owners];
  let batch: number[] = [];
  for (const owner of owners) {
    for (const entity of catalog.owned(owner)) if (entity !== owner) batch.push(entity);
    if (batch.length < BATCH) continue;
    yield batch;
    batch = [];
  }
  yield batch;
}

/** The sets of entities of one type and owner whose names or aliases are variants, the most popular first. */
export function findDuplicates(catalog: Catalog, background: Background): number[][] {
  const popularity = (entity: number): number => catalog.data.popularity[entity] || 0;
  const byPopularity = (a: number, b: number): number => popularity(b) - popularity(a) || a - b;
  const sets = new Map<string, number[]>();
  const clusters = batchesOf(catalog).flatMap((batch) => clusterNames(namesOf(catalog, batch), background).clusters);
  for (const { members } of clusters) {
    const entities = [...new Set(members.map(({ entity }) => entity))].sort(byPopularity);
    if (entities.length > 1) sets.set(entities.join(), entities);
  }
  return [...sets.values()].sort((a, b) => byPopularity(a[0], b[0]));
}
