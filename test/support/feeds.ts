import { feedQuery, wordsQuery } from "../../shared/contracts/feeds.ts";
import type { Catalogs } from "../../shared/core/chart/directory.ts";
import { MemoryLedger } from "../../shared/core/count/ledger.ts";
import { Feeds } from "../../shared/core/feed/feeds.ts";
import { Interests, MemoryInterests } from "../../shared/core/feed/interests.ts";
import { Counting } from "./counting.ts";

/** The counting, with feeds that follow its ledger. */
export class Feeding extends Counting {
  readonly feeds: Feeds;
  readonly interests: Interests;

  constructor({ ledger = new MemoryLedger(), catalogs = [] as Catalogs, retention = Number.POSITIVE_INFINITY } = {}) {
    super({ ledger, catalogs, retention });
    this.feeds = new Feeds(
      ledger,
      () => catalogs,
      () => this.now,
    );
    this.interests = new Interests(new MemoryInterests(), () => catalogs);
  }

  async feed(query: object = {}) {
    await this.feeds.sync();
    return this.feeds.feed(await this.interests.complete(feedQuery.parse(query)));
  }

  async ids(query: object = {}) {
    return (await this.feed(query)).comments.map(({ id }) => id);
  }

  async words(query: object) {
    await this.feeds.sync();
    return (await this.feeds.words(wordsQuery.parse(query))).words.map(({ word }) => word);
  }
}
