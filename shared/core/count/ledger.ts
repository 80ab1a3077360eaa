import type { Entry, Id } from "./entry.ts";

/** How far the counting has come. */
export interface Head {
  /** Names this state of the ledger. It is random, so a ledger that lost writes never repeats one. */
  revision: string;
  /** By partition: the next record to count. */
  offsets: Record<number, number>;
  /** Comments dropped by retention. */
  expired: number;
  /** Records that were no annotated comment. */
  skipped: number;
  /** When a record was last counted. */
  countedAt: number | null;
}

export const EMPTY_HEAD: Head = { revision: "", offsets: {}, expired: 0, skipped: 0, countedAt: null };

/** New entries by id; null removes one. */
export type Changes = Map<Id, Entry | null>;

export interface Step {
  head: Head;
  changed: Id[];
}

/** Stores an entry for each comment. It knows no rule of counting. */
export interface Ledger {
  head(): Promise<Head>;
  /** Leaves out the ids that have no entry. */
  read(ids: Id[]): Promise<Map<Id, Entry>>;
  /** Every entry that was there throughout, at least once. */
  scan(): AsyncIterable<Map<Id, Entry>>;
  /** Writes the changes and the head in one step, unless the ledger has left `revision`. */
  commit(revision: string, head: Head, changes: Changes): Promise<boolean>;
  /** The commit that followed a revision, if it is still remembered. */
  after(revision: string): Promise<Step | undefined>;
}

export class MemoryLedger implements Ledger {
  private readonly entries = new Map<Id, Entry>();
  private readonly steps = new Map<string, Step>();
  private current = EMPTY_HEAD;

  async head(): Promise<Head> {
    return this.current;
  }

  async read(ids: Id[]): Promise<Map<Id, Entry>> {
    const found = new Map<Id, Entry>();
    for (const id of ids) {
      const entry = this.entries.get(id);
      if (entry) found.set(id, entry);
    }
    return found;
  }

  async *scan(): AsyncIterable<Map<Id, Entry>> {
    yield this.entries;
  }

  async commit(revision: string, head: Head, changes: Changes): Promise<boolean> {
    if (revision !== this.current.revision) return false;
    for (const [id, entry] of changes) {
      if (entry) this.entries.set(id, entry);
      else this.entries.delete(id);
    }
    this.steps.set(revision, { head, changed: [...changes.keys()] });
    this.current = head;
    return true;
  }

  async after(revision: string): Promise<Step | undefined> {
    return this.steps.get(revision);
  }
}
