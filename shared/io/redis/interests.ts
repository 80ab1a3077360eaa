import type { Interest } from "../../contracts/feeds.ts";
import type { InterestStore } from "../../core/feed/interests.ts";
import { encodeRecord, type Store } from "./store.ts";

/** A hash from names to interests. It is apart from the setup, so that saving one makes no worker reload. */
export class RedisInterests implements InterestStore {
  private readonly store: Store;
  private readonly key: string;

  constructor(store: Store) {
    this.store = store;
    this.key = store.key("interests");
  }

  list(): Promise<Interest[]> {
    return this.store.records<Interest>(this.key);
  }

  async put(interest: Interest): Promise<void> {
    await this.store.run((redis) => redis.hset(this.key, interest.name, encodeRecord(interest)));
  }

  async remove(name: string): Promise<void> {
    await this.store.run((redis) => redis.hdel(this.key, name));
  }
}
