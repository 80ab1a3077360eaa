import { NamedropError } from "../../shared/contracts/errors.ts";
import type { Wishes } from "../../shared/contracts/feeds.ts";
import type { Settings } from "../../shared/contracts/settings.ts";
import type { Catalogs } from "../../shared/core/chart/directory.ts";
import type { Ledger } from "../../shared/core/count/ledger.ts";
import { Feeds } from "../../shared/core/feed/feeds.ts";
import { Interests } from "../../shared/core/feed/interests.ts";
import { parseQuery } from "../../shared/core/feed/query.ts";
import { RedisInterests } from "../../shared/io/redis/interests.ts";
import { RedisLedger } from "../../shared/io/redis/ledger.ts";
import { type Store, type StoreSettings, withStore } from "../../shared/io/redis/store.ts";
import { catalogsIn } from "./restrictions.ts";

type CountsSettings = StoreSettings & Partial<Pick<Settings, "domain">>;

/** What a dashboard has left in Redis, for the commands that answer without it. */
export class Counts {
  readonly interests: Interests;
  private readonly store: Store;
  private readonly settings: CountsSettings;
  private opened: Catalogs = [];

  constructor(store: Store, settings: CountsSettings) {
    this.store = store;
    this.settings = settings;
    this.interests = new Interests(new RedisInterests(store), () => this.opened);
  }

  async openCatalogs(): Promise<Catalogs> {
    this.opened = await catalogsIn(this.store, { domain: this.settings.domain ?? [] });
    return this.opened;
  }

  async ledger(): Promise<Ledger> {
    const ledger = new RedisLedger(this.store);
    if ((await ledger.head()).countedAt !== null) return ledger;
    throw new NamedropError(
      "NOT_READY",
      `the namespace ${this.settings.namespace} has no counts; run namedrop dashboard`,
    );
  }

  /** Indexes every comment, so a bad query is refused first. */
  async feeds({ query, entity }: Wishes): Promise<Feeds> {
    parseQuery(query);
    if (entity) await this.openCatalogs();
    const feeds = new Feeds(await this.ledger(), () => this.opened);
    await feeds.sync();
    return feeds;
  }
}

export const withCounts = <T>(settings: CountsSettings, work: (counts: Counts) => Promise<T>): Promise<T> =>
  withStore(settings, (store) => work(new Counts(store, settings)));
