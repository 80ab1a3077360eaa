import type { LabelledComment } from "../../contracts/comment.ts";
import { CatalogBuilder } from "../../core/catalog/builder.ts";
import { type Catalog, NO_ENTITY } from "../../core/catalog/catalog.ts";
import type { CompiledCatalog } from "../../core/catalog/compile.ts";
import { shuffle } from "../logistic.ts";
import { type Lesson, sceneOf } from "./lessons.ts";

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
  const { level } = compiled.index.standing;
  const pages = comments.flatMap(({ about }) => (about ? compiled.lookUp(about).slice(0, 1) : []));
  const mentioned = [
    ...new Set(comments.flatMap(({ mentions }) => mentions.map(({ entity }) => catalog.find(entity ?? "")))),
  ];
  const kept = shuffle(
    mentioned.filter((entity) => entity !== NO_ENTITY),
    random,
  ).slice(0, mentioned.length * 0.6);
  const strangers = Array.from({ length: 2000 }, () => catalog.owner(Math.floor(random() * catalog.size)));
  const owners = [...pages, ...kept, ...strangers.filter((owner) => level[owner] > 60).slice(0, 10)].map((entity) =>
    catalog.owner(entity),
  );
  const titles = Math.ceil(30 ** random());
  const roster = new Set(kept);
  for (const owner of new Set(owners)) {
    const best = catalog.owned(owner).toSorted((a, b) => level[b] - level[a]);
    for (const entity of [owner, ...best.subarray(0, pages.includes(owner) ? titles * 10 : titles)]) roster.add(entity);
  }
  return [...roster];
}

/**
 * A roster, with the entities that the lessons spell by chance. Without them, a short list would hold only names that
 * are meant, and a model would learn to take every word on such a list for a name.
 */
export function withLookAlikes(whole: Catalog, roster: Catalog, lessons: readonly Lesson[]): Catalog {
  const rows = new Set(Array.from(roster.data.types.keys(), (row) => whole.find(roster.id(row))));
  for (const lesson of lessons) {
    const meant = lesson.comment.mentions.map(({ entity }) => whole.find(entity ?? ""));
    for (const { candidates } of lesson.room.reader.spots(sceneOf(lesson))) {
      for (const { entity, owner } of candidates) if (!meant.includes(entity)) rows.add(entity).add(owner);
    }
  }
  return subCatalog(whole, rows, 0);
}
