import type { Seat } from "../../core/compete/lineup.ts";
import type { CorrectedCatalog } from "./stored-catalogs.ts";

/** A live model, with the catalogs that an annotator needs to use it. */
export interface LiveModel extends Seat {
  version: string;
  catalogs: CorrectedCatalog[];
}

/** The catalog whose models compete, or else the first. */
export const contestedOf = <T>(catalogs: T[], modelsOf: (catalog: T) => unknown[]): T =>
  catalogs.find((catalog) => modelsOf(catalog).length > 1) ?? catalogs[0];

export function liveModels(catalogs: CorrectedCatalog[]): LiveModel[] {
  const contested = contestedOf(catalogs, ({ models }) => models);
  return contested.models.map(({ name, share, model }) => ({
    name,
    share,
    version: model.version,
    catalogs: catalogs.map((each) => (each === contested ? { ...each, domain: { ...each.domain, model } } : each)),
  }));
}
