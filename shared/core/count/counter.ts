import { randomUUID } from "node:crypto";
import { type Id, timeOf } from "./entry.ts";
import type { Changes, Head, Ledger } from "./ledger.ts";
import { merge } from "./merge.ts";
import { Replica } from "./replica.ts";
import { Tally } from "./tally.ts";
import { readUpdate, type TopicRecord } from "./update.ts";

const EXPIRED_AT_ONCE = 1000;

export interface CounterOptions {
  /** Comments older than this many milliseconds are dropped. */
  retention?: number;
  clock?: () => number;
}

/** Counts records into a ledger, which other counters may share, and keeps a tally in step with it. */
export class Counter extends Replica<Tally> {
  readonly clock: () => number;
  private readonly retention: number;

  constructor(ledger: Ledger, { retention = Number.POSITIVE_INFINITY, clock = Date.now }: CounterOptions = {}) {
    super(ledger, () => new Tally());
    this.retention = retention;
    this.clock = clock;
  }

  get tally(): Tally {
    return this.arrangement;
  }

  offset(partition: number): number {
    return this.head.offsets[partition] ?? 0;
  }

  /**
   * Counts those of a partition's records that nobody has. They are the first from the offset `since` on. If the
   * ledger is behind that, it has lost records: nothing is counted, and the result is false.
   */
  count(partition: number, since: number, records: TopicRecord[]): Promise<boolean> {
    return this.inTurn(async () => {
      for (; this.offset(partition) >= since; await this.catchUp()) {
        const fresh = records.filter(({ offset }) => offset >= this.offset(partition));
        if (fresh.length === 0 || (await this.commitRecords(partition, fresh))) return true;
      }
      return false;
    });
  }

  /** Drops the comments that are past retention. */
  async expire(): Promise<void> {
    if (!Number.isFinite(this.retention)) return;
    const ids = this.tally.before(this.clock() - this.retention);
    for (let at = 0; at < ids.length; at += EXPIRED_AT_ONCE) {
      await this.inTurn(async () => {
        const some = ids.slice(at, at + EXPIRED_AT_ONCE);
        while (!(await this.commit(await this.ledger.read(some), {}))) await this.catchUp();
      });
    }
    if (this.tally.isMostlyWaste) await this.inTurn(() => this.reload());
  }

  private async commitRecords(partition: number, records: TopicRecord[]): Promise<boolean> {
    const updates = records.flatMap((record) => readUpdate(record) ?? []);
    const erased = updates.flatMap(({ id, post }) => (post ? [] : id));
    const named = updates.flatMap(({ id, post }): Id[] => (post?.inputKey ? [id, post.inputKey] : [id]));
    const known = await this.ledger.read([...named, ...this.tally.withInputKey(erased)]);
    return this.commit(merge(updates, known), {
      offsets: { ...this.head.offsets, [partition]: records[records.length - 1].offset + 1 },
      skipped: this.head.skipped + records.length - updates.length,
      countedAt: this.clock(),
    });
  }

  private async commit(changes: Changes, progress: Partial<Head>): Promise<boolean> {
    const head = { ...this.head, ...progress, revision: randomUUID() };
    const cutoff = this.clock() - this.retention;
    for (const [id, entry] of changes) {
      if (!entry?.post || timeOf(entry.post) >= cutoff) continue;
      changes.set(id, entry.erased === null ? null : { post: null, erased: entry.erased });
      head.expired++;
    }
    if (!(await this.ledger.commit(this.head.revision, head, changes))) return false;
    for (const [id, entry] of changes) this.tally.set(id, entry);
    this.head = head;
    return true;
  }
}
