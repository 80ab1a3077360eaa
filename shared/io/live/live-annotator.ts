import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { NamedropError } from "../../contracts/errors.ts";
import type { Settings } from "../../contracts/settings.ts";
import { Annotator } from "../../core/annotate/annotator.ts";
import type { TopicModel } from "../../core/annotate/topics/model.ts";
import { leaderOf } from "../../core/compete/lineup.ts";
import { type Annotating, split } from "../../core/compete/split.ts";
import type { Restriction } from "../../core/restrict/scope.ts";
import type { OpenCatalog } from "../catalogs/open-catalogs.ts";
import { loadUnknown, type UnknownSettings } from "../domain/unknown.ts";
import { catalogsOf } from "../redis/catalogs.ts";
import { readRevision, readSetup, type Setup } from "../redis/setup.ts";
import type { Store } from "../redis/store.ts";
import { openTopicModel } from "../topics/model-file.ts";
import { type LiveModel, liveModels } from "./live-models.ts";
import { describeMisfits, StoredCatalogs } from "./stored-catalogs.ts";

type LiveSettings = Pick<Settings, "namespace" | "domain" | "model" | "usage" | "threshold"> &
  UnknownSettings & { explain?: boolean; topics?: string };

const POLL_MS = 250;
/** Before a setup that cannot be applied is tried again, since each try may download a whole catalog. */
const RETRY_MS = 10_000;
const FIRST_TRY_MS = 10_000;
const MISFITS_LOGGED = 10;

/** Whether an error mends itself, with nothing to do but wait. */
const passes = (error: unknown): boolean =>
  error instanceof NamedropError && (error.code === "REDIS_FAILED" || error.code === "NO_CATALOG");

/** Follows the setup in Redis. The annotator in use serves until the next is whole. */
export class LiveAnnotator {
  /** Set once `start` has returned true. */
  annotator!: Annotating;
  models: (LiveModel & { annotator: Annotator })[] = [];
  restrictions: Restriction[] = [];
  catalogs?: OpenCatalog[];
  private readonly firstTry = Promise.withResolvers<void>();
  /** Settles once the setup is applied or found missing, or after a few seconds in any case. */
  readonly tried = Promise.race([this.firstTry.promise, sleep(FIRST_TRY_MS, undefined, { ref: false })]);
  private readonly store: Store;
  private readonly settings: LiveSettings;
  private readonly log: Logger;
  readonly stored: StoredCatalogs;
  private topics?: TopicModel;
  private applied?: string;
  private refused?: { revision: string; until: number };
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
    this.topics = await openTopicModel(this.settings.topics);
    for (; !signal.aborted; await sleep(POLL_MS)) {
      try {
        await this.refresh().finally(this.firstTry.resolve);
        this.poll();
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

  private poll(): void {
    if (this.stopped) return;
    this.timer = setTimeout(async () => {
      await this.refresh().catch((error) => this.complain(error, "going on with the catalog and restrictions in hand"));
      this.poll();
    }, POLL_MS);
  }

  private async refresh(): Promise<void> {
    const revision = await readRevision(this.store);
    if (revision === this.refused?.revision && performance.now() < this.refused.until) return;
    if (revision !== this.applied) {
      await this.apply(await readSetup(this.store)).catch((error) => {
        if (!passes(error)) this.refused = { revision, until: performance.now() + RETRY_MS };
        throw error;
      });
      this.applied = revision;
    } else if (this.trouble) {
      this.log.info("in step with Redis again");
    }
    this.trouble = "";
  }

  private async apply(setup: Setup): Promise<void> {
    const { namespace, threshold, explain, model, domain } = this.settings;
    if (setup.catalogs.length === 0) {
      throw new NamedropError(
        "NO_CATALOG",
        `the namespace ${namespace} has no catalog; run namedrop catalog load FILE`,
      );
    }
    const { restrictions } = setup;
    const stored = catalogsOf(setup);
    const catalogs = await this.stored.open(stored);
    const unknown = await loadUnknown(this.settings);
    const annotatorFor = (catalogs: OpenCatalog[]): Annotator => {
      return new Annotator({ catalogs, restrictions, threshold, explain, unknown, topics: this.topics });
    };
    this.models = liveModels(catalogs).map((model) => ({ ...model, annotator: annotatorFor(model.catalogs) }));
    this.annotator = split(this.models);
    this.restrictions = restrictions;
    this.catalogs = catalogs;
    const shares = this.models.map(({ name, version, share }) => ({ name, version, share }));
    this.log.info(
      { versions: leaderOf(this.models).annotator.versions, shares },
      "loaded the catalog and restrictions",
    );
    const misfits = describeMisfits(catalogs, restrictions);
    if (misfits.length > 0) {
      this.log.warn({ count: misfits.length, first: misfits.slice(0, MISFITS_LOGGED) }, "not all fits the catalog");
    }
    const hasLoadedModel = stored.some(({ lineup }) => lineup.models.some(({ file }) => file));
    if ((model && hasLoadedModel) || (domain.length > 0 && stored.some((catalog) => catalog.domain.files))) {
      this.log.warn("--model and --domain take precedence over what was loaded into Redis");
    }
  }

  private complain({ message }: Error, action: string): void {
    if (message !== this.trouble && !this.stopped) this.log.warn({ cause: message }, action);
    this.trouble = message;
  }
}
