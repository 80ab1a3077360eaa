import type { LabelledComment } from "../../contracts/comment.ts";
import { CatalogBuilder } from "../../core/catalog/builder.ts";
import { type Catalog, NO_ENTITY } from "../../core/catalog/catalog.ts";
import type { CompiledCatalog } from "../../core/compile.ts";
import { shuffle } from "../logistic.ts";

/** A catalog of some of the entities, with their popularity times `scale`; at 0, with none. */
export function subCatalog(catalog: Catalog, rows: Iterable<number>, scale = 1): Catalog {
  const builder = new CatalogBuilder();
  for (const row of rows) {
    const { popularity, ...entity } = catalog.entity(row);
    builder.add(scale > 0 && popularity != null ? { ...entity, popularity: popularity * scale } : entity);
  }
  return builder.finish();
}

export const withoutPopularity = (catalog: Catalog): Catalog => subCatalog(catalog, catalog.data.types.keys(), 0);

/**
 * The entities of a roster that someone who follows these comments might keep: their pages and most of the owners that
 * they mention, a few other owners, and each one's best known titles, whether the comments mention those or not.
 */
export function drawRoster(
  compiled: CompiledCatalog,
  comments: readonly LabelledComment[],
  random: () => number,
): number[] {
  const { catalog } = compiled;
  const { level, hasPopularity } = compiled.index.standing;
  const pages = comments.flatMap(({ about }) => (about ? compiled.lookUp(about).slice(0, 1) : []));
  const mentioned = [
    ...new Set(comments.flatMap(({ mentions }) => mentions.map(({ entity }) => catalog.find(entity ?? "")))),
  ];
  const kept = shuffle(
    mentioned.filter((entity) => entity !== NO_ENTITY),
    random,
  ).slice(0, mentioned.length * 0.6);
  const strangers = Array.from({ length: 2000 }, () => catalog.owner(Math.floor(random() * catalog.size)));
  // Where nobody is known to be popular, a roster may hold anyone.
  const others = hasPopularity ? strangers.filter((owner) => level[owner] > 60).slice(0, 10) : strangers.slice(0, 300);
  const owners = [...pages, ...kept, ...others].map((entity) => catalog.owner(entity));
  const titles = Math.ceil(30 ** random());
  const roster = new Set(kept);
  for (const owner of new Set(owners)) {
    const best = catalog.owned(owner).toSorted((a, b) => level[b] - level[a]);
    for (const entity of [owner, ...best.subarray(0, pages.includes(owner) ? titles * 10 : titles)]) roster.add(entity);
  }
  return [...roster];
}
