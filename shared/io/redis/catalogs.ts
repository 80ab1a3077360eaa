import { NamedropError } from "../../contracts/errors.ts";
import { lineupOf, soleModel } from "./lineups.ts";
import { type CatalogRecord, type Edition, readSetup, type Setup, type StoredLineup, withNamed } from "./setup.ts";
import type { Store } from "./store.ts";

/** A catalog as it is in use. */
export interface StoredCatalog extends Edition {
  name: string;
  lineup: StoredLineup;
  corrections: Setup["corrections"];
}

export const listCatalogs = async (store: Store): Promise<StoredCatalog[]> => catalogsOf(await readSetup(store));

export function catalogsOf(setup: Setup): StoredCatalog[] {
  return setup.catalogs.map((record) => inUse(setup, record));
}

export function inUse(setup: Setup, record: CatalogRecord): StoredCatalog {
  const { name, editions } = record;
  const corrections = setup.corrections.filter(({ catalog }) => catalog === name);
  return { name, ...editions[0], lineup: lineupOf(record), corrections };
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

const contentOf = ({ version, domain }: Edition): string => `${version} ${domain.version ?? domain.name}`;

/** Loading the same thing twice, as a nightly job may, does not use up the way back. */
export function putEdition(setup: Setup, name: string, edition: Edition): void {
  const record = setup.catalogs.find((catalog) => catalog.name === name);
  if (record) {
    const [last, ...earlier] = record.editions;
    record.editions = contentOf(last) === contentOf(edition) ? [edition, ...earlier] : [edition, last];
  } else {
    const lineups = [soleModel(edition.domain.name)];
    setup.catalogs = withNamed(setup.catalogs, { name, editions: [edition], lineups, changes: [] });
  }
}

/** Swaps the edition in use with the one before it, so that a second rollback undoes the first. */
export function rollBack({ name, editions }: CatalogRecord): void {
  if (editions.length < 2) throw new NamedropError("NO_PREVIOUS", `the catalog ${name} has had no other version`);
  editions.reverse();
}

export function removeCatalog(setup: Setup, name: string): void {
  setup.catalogs.splice(setup.catalogs.indexOf(pickCatalog(setup, name)), 1);
}
