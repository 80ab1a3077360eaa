import { NamedropError } from "../../contracts/errors.ts";
import { type Edition, readSetup, type Setup, type StoredModel, withNamed } from "./setup.ts";
import type { Store } from "./store.ts";

export type CatalogRecord = Setup["catalogs"][number];

/** A catalog as it is in use. */
export interface StoredCatalog extends Edition {
  name: string;
  model: StoredModel;
  corrections: Setup["corrections"];
}

export const listCatalogs = async (store: Store): Promise<StoredCatalog[]> => catalogsOf(await readSetup(store));

export function catalogsOf(setup: Setup): StoredCatalog[] {
  return setup.catalogs.map((record) => inUse(setup, record));
}

export function inUse(setup: Setup, { name, editions: [edition], models: [model] }: CatalogRecord): StoredCatalog {
  const corrections = setup.corrections.filter(({ catalog }) => catalog === name);
  return { name, ...edition, model: model?.domain === edition.domain.name ? model : null, corrections };
}

/** The catalog of that name, or the only one. */
export function pickCatalog({ catalogs }: Setup, name: string | undefined): CatalogRecord {
  const [found, other] = catalogs.filter((catalog) => name === undefined || catalog.name === name);
  if (other) {
    const names = catalogs.map((catalog) => catalog.name).join(", ");
    throw new NamedropError("BAD_SETTING", `there are several catalogs (${names}); say which with --in`);
  }
  if (found) return found;
  const cause = name === undefined ? "; run namedrop catalog load FILE" : ` named ${name}; see namedrop catalog list`;
  throw new NamedropError("NO_CATALOG", `there is no catalog${cause}`);
}

/** Loading the same thing twice, as a nightly job may, does not use up the way back. */
function succeed<T>(list: T[], next: T, versionOf: (item: T) => string | undefined): T[] {
  return versionOf(list[0]) === versionOf(next) ? [next, ...list.slice(1)] : [next, list[0]];
}

export function putEdition(setup: Setup, name: string, edition: Edition): void {
  const record = setup.catalogs.find((catalog) => catalog.name === name);
  if (!record) setup.catalogs = withNamed(setup.catalogs, { name, editions: [edition], models: [null] });
  else
    record.editions = succeed(
      record.editions,
      edition,
      ({ version, domain }) => `${version} ${domain.version ?? domain.name}`,
    );
}

export function putModel(record: CatalogRecord, model: StoredModel): void {
  record.models = succeed(record.models, model, (each) => each?.version);
}

/** Swaps what is in use with what came before it, so that a second rollback undoes the first. */
export function rollBack(record: CatalogRecord, part: "editions" | "models"): void {
  if (record[part].length < 2) {
    const what = part === "models" ? "model" : "version";
    throw new NamedropError("NO_PREVIOUS", `the catalog ${record.name} has had no other ${what}`);
  }
  record[part].reverse();
}

export function removeCatalog(setup: Setup, name: string): void {
  setup.catalogs.splice(setup.catalogs.indexOf(pickCatalog(setup, name)), 1);
}
