import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { NamedropError } from "../contracts/errors.ts";
import type { Settings } from "../contracts/settings.ts";
import { Annotator } from "../core/annotate/annotator.ts";
import type { OpenCatalog } from "./open-catalogs.ts";
import { listCatalogs } from "./redis/catalogs.ts";
import { listRestrictions } from "./redis/restrictions.ts";
import type { Store } from "./redis/store.ts";
import { StoredCatalogs } from "./stored-catalogs.ts";

type LiveSettings = Pick<Settings, "namespace" | "domain" | "model" | "usage" | "threshold"> & { explain?: boolean };

const POLL_MS = 500;
/** After a change that cannot be applied, since each try may download a whole catalog. */
const RETRY_MS = 10_000;

/** Whether an error mends itself, with nothing to do but wait. */
const passes = (error: unknown): boolean =>
  error instanceof NamedropError && (error.code === "REDIS_FAILED" || error.code === "NO_CATALOG");

/** Follows the catalogs and restrictions in Redis. The annotator in use serves until the next is whole. */
export class LiveAnnotator {
  /** Set once `start` has returned true. */
  annotator!: Annotator;
  catalogs?: OpenCatalog[];
  private readonly store: Store;
  private readonly settings: LiveSettings;
  private readonly log: Logger;
  private readonly stored: StoredCatalogs;
  private applied = "";
  private trouble = "";
  private timer?: NodeJS.Timeout;
  private stopped = false;

  constructor(store: Store, settings: LiveSettings, log: Logger) {
    this.store = store;
    this.settings = settings;
    this.log = log;
    this.stored = new StoredCatalogs(store, settings);
  }

  /** Waits for Redis and a catalog. False if the signal came first. */
  async start(signal: AbortSignal): Promise<boolean> {
    for (; !signal.aborted; await sleep(POLL_MS)) {
      try {
        await this.refresh();
        this.poll(POLL_MS);
        return true;
      } catch (error) {
        if (!passes(error)) throw error;
        this.complain(error as Error, "waiting for a catalog");
      }
    }
    return false;
  }

  stop(): void {
    this.stopped = true;
    clearTimeout(this.timer);
  }

  private poll(delay: number): void {
    if (this.stopped) return;
    this.timer = setTimeout(async () => {
      try {
        await this.refresh();
        this.poll(POLL_MS);
      } catch (error) {
        this.complain(error as Error, "going on with the catalog and restrictions in hand");
        this.poll(passes(error) ? POLL_MS : RETRY_MS);
      }
    }, delay);
  }

  private async refresh(): Promise<void> {
    // Catalogs last: a Redis that is emptied in between then has none, and is not taken to have no restrictions.
    const restrictions = await listRestrictions(this.store);
    const stored = await listCatalogs(this.store);
    if (stored.length === 0) {
      const message = `the namespace ${this.settings.namespace} has no catalog; run namedrop catalog load FILE`;
      throw new NamedropError("NO_CATALOG", message);
    }
    const state = JSON.stringify([stored, restrictions]);
    if (state !== this.applied) {
      const catalogs = await this.stored.open(stored);
      const { threshold, explain } = this.settings;
      this.annotator = new Annotator({ catalogs, restrictions, threshold, explain });
      this.catalogs = catalogs;
      this.applied = state;
      this.log.info({ versions: this.annotator.versions }, "loaded the catalog and restrictions");
    } else if (this.trouble) {
      this.log.info("in step with Redis again");
    }
    this.trouble = "";
  }

  private complain({ message }: Error, action: string): void {
    if (message !== this.trouble && !this.stopped) this.log.warn({ cause: message }, action);
    this.trouble = message;
  }
}
