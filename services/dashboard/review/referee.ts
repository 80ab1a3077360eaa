import { isDeepStrictEqual } from "node:util";
import type { Logger } from "pino";
import type { ModelsReport } from "../../../shared/contracts/models.ts";
import { samplesOf } from "../../../shared/core/compete/evidence.ts";
import { steer } from "../../../shared/core/compete/steer.ts";
import { changeModels } from "../../../shared/io/live/change-models.ts";
import { readContest, reportOf } from "../../../shared/io/live/contest.ts";
import { type DomainSettings, StoredCatalogs } from "../../../shared/io/live/stored-catalogs.ts";
import { pickCatalog } from "../../../shared/io/redis/catalogs.ts";
import { lineupOf, moveShares } from "../../../shared/io/redis/lineups.ts";
import { type CatalogRecord, changeSetup } from "../../../shared/io/redis/setup.ts";
import type { Store } from "../../../shared/io/redis/store.ts";
import type { Desk } from "./desk.ts";

/** Scores the live models, and moves their shares. Dashboards that share a book make the same move, and only one lands. */
export class Referee {
  private readonly store: Store;
  private readonly stored: StoredCatalogs;
  private readonly desk: Desk;
  private readonly log: Logger;
  /** What the shares were last weighed on. */
  private weighed: unknown[] = [];

  constructor(store: Store, settings: DomainSettings, desk: Desk, log: Logger) {
    this.store = store;
    this.stored = new StoredCatalogs(store, settings);
    this.desk = desk;
    this.log = log;
  }

  async report(): Promise<ModelsReport> {
    const contest = await readContest(this.store, this.stored);
    return this.desk.book.use((book) => reportOf(contest, book, Date.now()));
  }

  async change(catalog: string | undefined, change: (record: CatalogRecord) => void): Promise<ModelsReport> {
    await changeModels(this.store, catalog ?? (await readContest(this.store, this.stored)).record.name, change);
    return this.report();
  }

  async steer(): Promise<void> {
    const { models: live } = this.desk.live;
    if (live.filter(({ share }) => share > 0).length < 2) return;
    const grounds = await this.desk.book.use((book) => [live, book, book.verdictChanges]);
    if (grounds.every((each, at) => each === this.weighed[at])) return;

    const { record, models } = await readContest(this.store, this.stored);
    const lineup = lineupOf(record);
    const now = Date.now();
    const move = await this.desk.book.use((book) => steer(models, lineup.floor, samplesOf(book, now), now));
    const isMoved =
      move &&
      (await changeSetup(this.store, (setup) => {
        const present = pickCatalog(setup, record.name);
        const isSame = isDeepStrictEqual(lineupOf(present), lineup);
        if (isSame) moveShares(present, move.cause, move.shares);
        return isSame;
      }));
    if (isMoved) this.log.info(move, "moved the shares");
    this.weighed = grounds;
  }
}
