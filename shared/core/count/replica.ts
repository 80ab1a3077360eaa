import type { Entry, Id } from "./entry.ts";
import { EMPTY_HEAD, type Ledger } from "./ledger.ts";

/** A ledger's entries, arranged in memory for one kind of query. */
export interface Arrangement {
  /** Null removes the entry. */
  set(id: Id, entry: Entry | null): void;
  /** Is called once a whole ledger has been read. */
  settle?(): void;
}

/** Keeps an arrangement in step with a ledger, whoever writes to it. */
export class Replica<T extends Arrangement> {
  readonly ledger: Ledger;
  arrangement: T;
  head = EMPTY_HEAD;
  private readonly create: () => T;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(ledger: Ledger, create: () => T) {
    this.ledger = ledger;
    this.create = create;
    this.arrangement = create();
  }

  /** Takes in what has been committed, and what the ledger has lost. */
  sync(): Promise<void> {
    return this.inTurn(() => this.catchUp());
  }

  protected inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => {});
    return result;
  }

  protected async catchUp(): Promise<void> {
    for (let { revision } = await this.ledger.head(); this.head.revision !== revision; ) {
      const step = await this.ledger.after(this.head.revision);
      if (step) {
        const entries = await this.ledger.read(step.changed);
        for (const id of step.changed) this.arrangement.set(id, entries.get(id) ?? null);
        this.head = step.head;
      } else {
        await this.reload();
        ({ revision } = await this.ledger.head());
      }
    }
  }

  /** The old arrangement serves meanwhile. What changes during the scan is in the steps after its head. */
  protected async reload(): Promise<void> {
    const head = await this.ledger.head();
    const arrangement = this.create();
    for await (const entries of this.ledger.scan()) {
      for (const [id, entry] of entries) arrangement.set(id, entry);
    }
    arrangement.settle?.();
    this.arrangement = arrangement;
    this.head = head;
  }
}
