import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import type { z } from "zod";
import type { acceptBody, aliasBody, Decisions, Discovered, DiscoverQuery } from "../../shared/contracts/discover.ts";
import { type Correction, describeCorrection } from "../../shared/core/catalog/edit/correction.ts";
import type { Ledger } from "../../shared/core/count/ledger.ts";
import { Discovery, namesIn } from "../../shared/core/discover/discovery.ts";
import type { NoteStore } from "../../shared/core/discover/notes.ts";
import { sweepNotes } from "../../shared/core/discover/sightings.ts";
import { lettersOf } from "../../shared/core/spot/dictionary.ts";
import type { OpenCatalog } from "../../shared/io/catalogs/open-catalogs.ts";
import { entityOf, idOf, storeCorrections } from "../../shared/io/live/correcting.ts";
import { Editor } from "../../shared/io/live/editor.ts";
import { knownIn, withEffects } from "../../shared/io/live/known.ts";
import type { StoredCatalogs } from "../../shared/io/live/stored-catalogs.ts";
import { catalogsOf, pickCatalog } from "../../shared/io/redis/catalogs.ts";
import { removeCorrection } from "../../shared/io/redis/corrections.ts";
import { changeSetup, readSetup } from "../../shared/io/redis/setup.ts";
import type { Store } from "../../shared/io/redis/store.ts";

const SWEEP_MS = 3_600_000;
const DECISIONS_SHOWN = 50;
const NOTE = "from the Discover view";

/** The first of each set of names that the spotter cannot tell apart. */
const distinct = (names: string[]): string[] => Array.from(Map.groupBy(names, lettersOf).values(), ([name]) => name);

/** Lists unknown names, and stores what an operator decides of them as corrections, which workers follow. */
export class Scout {
  private readonly store: Store;
  private readonly stored: StoredCatalogs;
  private readonly discovery: Discovery;
  private readonly sweep: () => Promise<void>;

  constructor(store: Store, ledger: Ledger, notes: NoteStore, stored: StoredCatalogs) {
    this.store = store;
    this.stored = stored;
    this.discovery = new Discovery(ledger, notes);
    this.sweep = () => sweepNotes(ledger, notes);
  }

  async rank(query: DiscoverQuery): Promise<Discovered> {
    return this.discovery.rank(query, await knownIn(await readSetup(this.store), this.stored));
  }

  async decisions(): Promise<Decisions> {
    const setup = await readSetup(this.store);
    const corrections = withEffects(setup, await this.stored.open(catalogsOf(setup)));
    const latest = corrections.filter(({ change }) => namesIn(change).length > 0).slice(-DECISIONS_SHOWN);
    return {
      decisions: latest.reverse().map(({ number, madeAt, change, idle = null }) => {
        return { number, madeAt, description: describeCorrection(change), idle };
      }),
    };
  }

  accept({ name, type, owner, aliases, catalog }: z.output<typeof acceptBody>): Promise<Decisions> {
    const options = { type, parent: owner ? [owner] : [], alias: distinct([name, ...aliases]).slice(1) };
    const hasType = ({ domain, compiled }: OpenCatalog): boolean =>
      Object.hasOwn(domain.rules.types, type) && (!owner || compiled.lookUp(owner).length > 0);
    return this.decide(catalog, hasType, (open) => [{ action: "add-entity", entity: entityOf(open, name, options) }]);
  }

  alias({ entity, names, catalog }: z.output<typeof aliasBody>): Promise<Decisions> {
    return this.decide(
      catalog,
      ({ compiled }) => compiled.lookUp(entity).length > 0,
      ({ compiled }) => distinct(names).map((name) => ({ action: "add-alias", id: idOf(compiled, entity), name })),
    );
  }

  /** A rejection in one catalog holds for all. */
  reject(names: string[]): Promise<Decisions> {
    return this.decide(
      undefined,
      () => true,
      () => [{ action: "reject", names: distinct(names) }],
    );
  }

  async undo(number: number): Promise<Decisions> {
    await changeSetup(this.store, (setup) => removeCorrection(setup, String(number)));
    return this.decisions();
  }

  async keepSwept(log: Logger, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      await this.sweep().catch(
        ({ message }) => signal.aborted || log.warn({ cause: message }, "old notes of unknown names stay for now"),
      );
      await sleep(SWEEP_MS, undefined, { signal }).catch(() => {});
    }
  }

  /** Corrects the catalog of that name, else the first that `fits`. */
  private async decide(
    name: string | undefined,
    fits: (catalog: OpenCatalog) => boolean,
    write: (catalog: OpenCatalog) => Correction[],
  ): Promise<Decisions> {
    const setup = await readSetup(this.store);
    const { catalogs } = await knownIn(setup, this.stored);
    const chosen = name && pickCatalog(setup, name).name;
    const catalog = catalogs.find((each) => (chosen ? each.name === chosen : fits(each))) ?? catalogs[0];
    await storeCorrections(new Editor(this.store, setup, this.stored), catalog.name, write(catalog), NOTE);
    return this.decisions();
  }
}
