import { randomUUID } from "node:crypto";
import { NamedropError } from "../../contracts/errors.ts";
import { Book } from "../../core/compete/book.ts";
import type { Store } from "./store.ts";

const FORMAT = 1;
/** A copy that falls further behind than this reads the whole book again. */
const STEP_SECONDS = 300;
const AT_ONCE = 1000;
const REVISION = "revision";

// KEYS: queue, verdicts, step. ARGV: old revision, new revision, step, then each key, its hash (1, 2 or 0) and its record.
const COMMIT = `
  if (redis.call('HGET', KEYS[1], '${REVISION}') or '') ~= ARGV[1] then return 0 end
  -- A full Redis lets a script go on once it has written, and an erasure must get through.
  if ARGV[5] == '0' then redis.call('PERSIST', KEYS[1]) end
  redis.call('HSET', KEYS[1], '${REVISION}', ARGV[2])
  for at = 4, #ARGV, 3 do
    for hash = 1, 2 do
      if tonumber(ARGV[at + 1]) == hash then redis.call('HSET', KEYS[hash], ARGV[at], ARGV[at + 2])
      else redis.call('HDEL', KEYS[hash], ARGV[at]) end
    end
  end
  if ARGV[1] ~= '' then redis.call('SET', KEYS[3], ARGV[3], 'EX', ${STEP_SECONDS}) end
  return 1`;

function decode(json: string | null): object | undefined {
  if (json === null) return undefined;
  const { format, ...record } = JSON.parse(json);
  if (format === FORMAT) return record;
  throw new NamedropError("BAD_FORMAT", `the verdicts have format ${format} and this release reads ${FORMAT}: upgrade`);
}

/** A namespace's book, which several dashboards may share. What an export carries is in a hash of its own. */
export class RedisBook {
  private readonly store: Store;
  private readonly hashes: [queue: string, verdicts: string];
  private book = new Book();
  private revision?: string;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(store: Store) {
    this.store = store;
    this.hashes = [store.key("review:queue"), store.key("review:verdicts")];
  }

  /** Works on the book as it is now, and stores what that changes in one step. The work may be run again. */
  use<T>(work: (book: Book) => T | Promise<T>): Promise<T> {
    const result = this.turn.then(async () => {
      for (;;) {
        await this.catchUp();
        const value = await work(this.book);
        if (this.book.changed.size === 0 || (await this.commit())) return value;
      }
    });
    this.turn = result.catch(() => {});
    return result;
  }

  /** Has every copy read the book again, after something else has written to it. */
  async touch(): Promise<void> {
    const [queue] = this.hashes;
    await this.store.run((redis) => redis.hset(queue, REVISION, randomUUID()));
  }

  private async commit(): Promise<boolean> {
    const { book } = this;
    const [revision, changed] = [randomUUID(), [...book.changed]];
    const step = JSON.stringify({ format: FORMAT, revision, changed });
    const args = [COMMIT, 3, ...this.hashes, this.stepKey(this.revision), `${this.revision}`, revision, step];
    for (const key of changed) {
      const record = book.record(key);
      if (record) args.push(key, book.isLasting(key) ? 2 : 1, JSON.stringify({ format: FORMAT, ...record }));
      else args.push(key, 0, "");
    }
    if ((await this.store.run((redis) => redis.call("EVAL", args))) !== 1) return false;
    this.revision = revision;
    book.changed.clear();
    return true;
  }

  /** Also takes back the changes that were not stored. */
  private async catchUp(): Promise<void> {
    const latest = (await this.store.run((redis) => redis.hget(this.hashes[0], REVISION))) ?? "";
    const stale = new Set(this.book.changed);
    for (let { revision } = this; revision !== latest; ) {
      const step = decode(await this.store.run((redis) => redis.get(this.stepKey(revision))));
      if (!step) return this.reload(latest);
      const { changed, revision: next } = step as { revision: string; changed: string[] };
      for (const key of changed) stale.add(key);
      revision = next;
    }
    for (const keys = [...stale]; keys.length > 0; ) {
      const some = keys.splice(0, AT_ONCE);
      const [queued, lasting] = await this.store.run((redis) =>
        Promise.all(this.hashes.map((hash) => redis.hmget(hash, ...some))),
      );
      for (const [at, key] of some.entries()) this.book.load(key, decode(lasting[at] ?? queued[at]));
    }
    this.book.changed.clear();
    this.revision = latest;
  }

  /** What changes during the scan is in the steps after the revision. */
  private async reload(revision: string): Promise<void> {
    const book = new Book();
    await this.store.run(async (redis) => {
      for (const hash of this.hashes) {
        for await (const pairs of redis.hscanStream(hash, { count: AT_ONCE })) {
          for (let at = 0; at < pairs.length; at += 2) {
            if (pairs[at] !== REVISION) book.load(pairs[at], decode(pairs[at + 1]));
          }
        }
      }
    });
    this.book = book;
    this.revision = revision;
  }

  private stepKey(revision = ""): string {
    return this.store.key(`review:after:${revision}`);
  }
}
