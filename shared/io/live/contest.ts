import type { ModelsReport } from "../../contracts/models.ts";
import type { Book } from "../../core/compete/book.ts";
import { samplesOf } from "../../core/compete/evidence.ts";
import { describeShares, type Seat } from "../../core/compete/lineup.ts";
import { progressOf, standingsOf } from "../../core/compete/standings.ts";
import { inUse, pickCatalog } from "../redis/catalogs.ts";
import { lineupOf } from "../redis/lineups.ts";
import { type CatalogRecord, readSetup } from "../redis/setup.ts";
import type { Store } from "../redis/store.ts";
import { contestedOf } from "./live-models.ts";
import type { StoredCatalogs } from "./stored-catalogs.ts";

/** A catalog's live models, with the shares that they take. */
export interface Contest {
  record: CatalogRecord;
  models: (Seat & { version: string })[];
}

/** That of the named catalog, or else of the one that is scored. */
export async function readContest(store: Store, stored: StoredCatalogs, catalog?: string): Promise<Contest> {
  const setup = await readSetup(store);
  const record = pickCatalog(setup, catalog ?? contestedOf(setup.catalogs, (each) => lineupOf(each).models)?.name);
  const models = await stored.openModels(inUse(setup, record));
  return { record, models: models.map(({ name, share, model }) => ({ name, share, version: model.version })) };
}

export function reportOf({ record, models }: Contest, book: Book, now: number): ModelsReport {
  const { floor, pinned } = lineupOf(record);
  const previous = record.lineups.at(1);
  const { refused, refusals } = book.inbox;
  return {
    catalog: record.name,
    floor,
    pinned,
    previous: previous ? describeShares(previous) : null,
    models: standingsOf(book, samplesOf(book, now), models, now),
    changes: record.changes,
    ...progressOf(book),
    refused,
    refusals,
  };
}
