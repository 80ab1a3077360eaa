import { NamedropError } from "../../contracts/errors.ts";
import { Annotator } from "../../core/annotate/annotator.ts";
import { catalogsOf, inUse, pickCatalog } from "../redis/catalogs.ts";
import { type Change, changeSetup, readSetup, type Setup } from "../redis/setup.ts";
import type { Store } from "../redis/store.ts";
import { type CorrectedCatalog, describeMisfits, type StoredCatalogs } from "./stored-catalogs.ts";

const MISFITS_SHOWN = 20;

/** One command's or request's dealings with the setup that workers follow. */
export class Editor {
  readonly store: Store;
  readonly stored: StoredCatalogs;
  /** As it was at the start. */
  readonly setup: Setup;
  private readonly warn?: (message: string) => void;

  constructor(store: Store, setup: Setup, stored: StoredCatalogs, warn?: (message: string) => void) {
    this.store = store;
    this.stored = stored;
    this.warn = warn;
    this.setup = setup;
  }

  /** Opens the catalog of that name, or the only one. */
  open(name: string | undefined, setup = this.setup): Promise<CorrectedCatalog> {
    return this.stored.openOne(inUse(setup, pickCatalog(setup, name)));
  }

  /** A catalog as a change would leave it. Throws if workers could not use it. */
  async preview(name: string | undefined, change: Change<unknown>): Promise<CorrectedCatalog> {
    const draft = structuredClone(this.setup);
    change(draft);
    const catalog = await this.open(name, draft);
    new Annotator({ catalogs: [catalog], restrictions: draft.restrictions });
    return catalog;
  }

  /** Makes a change to a catalog, unless workers could not use the result, which it returns. */
  async switch(name: string | undefined, change: Change): Promise<CorrectedCatalog> {
    const catalog = await this.preview(name, change);
    await this.commit(change);
    return catalog;
  }

  /** Makes a change, and warns of the restrictions and corrections that do not fit afterwards. */
  async commit<T>(change: Change<T>): Promise<T> {
    const result = await changeSetup(this.store, change);
    if (!this.warn) return result;
    const misfits = await this.misfits().catch((error) => {
      if (error instanceof NamedropError) return [`the change is made, but cannot be checked: ${error.message}`];
      throw error;
    });
    for (const misfit of misfits.slice(0, MISFITS_SHOWN)) this.warn(misfit);
    if (misfits.length > MISFITS_SHOWN) this.warn("there are more; see namedrop correction list");
    return result;
  }

  private async misfits(): Promise<string[]> {
    const setup = await readSetup(this.store);
    if (setup.restrictions.length + setup.corrections.length === 0) return [];
    return describeMisfits(await this.stored.open(catalogsOf(setup)), setup.restrictions);
  }
}
