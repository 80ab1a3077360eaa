import { NamedropError } from "../../contracts/errors.ts";
import { inUse, pickCatalog, type StoredCatalog } from "../redis/catalogs.ts";
import { lineupOf } from "../redis/lineups.ts";
import { type CatalogRecord, changeSetup, readSetup, type Setup, type StoredLineup } from "../redis/setup.ts";
import type { Store } from "../redis/store.ts";
import { StoredCatalogs } from "./stored-catalogs.ts";

/** Changes a catalog's models, unless workers could not use the result, which it returns. */
export async function changeModels(
  store: Store,
  catalog: string | undefined,
  change: (record: CatalogRecord) => void,
): Promise<StoredLineup> {
  const apply = (setup: Setup): StoredCatalog => {
    const record = pickCatalog(setup, catalog);
    change(record);
    const contested = setup.catalogs.filter((each) => lineupOf(each).models.length > 1);
    if (contested.length > 1) {
      const other = contested.find((each) => each !== record)?.name;
      throw new NamedropError("BAD_LINEUP", `models compete in one catalog at a time, and ${other} has several`);
    }
    return inUse(setup, record);
  };
  const models = await new StoredCatalogs(store).openModels(apply(await readSetup(store)));
  const twins = [...Map.groupBy(models, ({ model }) => model.version).values()].find(({ length }) => length > 1);
  if (twins) throw new NamedropError("BAD_LINEUP", `that model is live already, as ${twins[0].name}`);
  return (await changeSetup(store, apply)).lineup;
}
