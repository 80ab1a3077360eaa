import { gzipSync } from "node:zlib";
import { NamedropError } from "../contracts/errors.ts";
import type { Settings } from "../contracts/settings.ts";
import { type CompiledCatalog, unpackCatalog } from "../core/compile.ts";
import type { Domain } from "../core/domain/domain.ts";
import { type DomainFiles, readDomain } from "../core/domain/read-domain.ts";
import { correctCatalog } from "../core/edit/correct.ts";
import { describeCorrection } from "../core/edit/correction.ts";
import { findMisfits } from "../core/restrict/count.ts";
import type { Restriction } from "../core/restrict/scope.ts";
import { unpack } from "../core/tables/pack.ts";
import { readDomainFiles } from "./domains.ts";
import { readWhole } from "./files.ts";
import { checkOverrides, type OpenCatalog } from "./open-catalogs.ts";
import { rebuildInThread } from "./rebuild.ts";
import { fetchBlob } from "./redis/blobs.ts";
import type { StoredCatalog } from "./redis/catalogs.ts";
import type { StoredCorrection } from "./redis/corrections.ts";
import type { Store } from "./redis/store.ts";

export type DomainSettings = Partial<Pick<Settings, "domain" | "model" | "usage">>;

export interface CorrectedCatalog extends OpenCatalog {
  /** The corrections that have no effect on it, each with the reason. */
  idle: (Pick<StoredCorrection, "number" | "change"> & { cause: string })[];
}

/** The last value of some work, which is done again only when its inputs change. */
class Latest<T> {
  private inputs?: string;
  private value!: T;

  async get(inputs: unknown[], make: () => T | Promise<T>): Promise<T> {
    const key = JSON.stringify(inputs);
    if (key !== this.inputs) [this.value, this.inputs] = [await make(), key];
    return this.value;
  }
}

/** The steps of opening one catalog. */
class Steps {
  readonly domain = new Latest<{ domain: Domain; files: DomainFiles }>();
  readonly base = new Latest<CompiledCatalog>();
  readonly corrected = new Latest<Pick<CorrectedCatalog, "compiled" | "idle">>();
}

/** Opens catalogs from Redis, with their domains, models and corrections. It repeats only the steps that a change touches. */
export class StoredCatalogs {
  private readonly store: Store;
  private readonly settings: DomainSettings;
  private readonly steps = new Map<string, Steps>();

  /** A domain in `settings` stands in for the stored one of the same name, and a model for any other. */
  constructor(store: Store, settings: DomainSettings = {}) {
    this.store = store;
    this.settings = settings;
  }

  /** Forgets the catalogs that are not among these. */
  async open(stored: StoredCatalog[]): Promise<CorrectedCatalog[]> {
    const domains = stored.map(({ domain }) => domain.name);
    checkOverrides(domains, this.settings);
    for (const name of this.steps.keys()) if (stored.every((each) => each.name !== name)) this.steps.delete(name);
    const opened: CorrectedCatalog[] = [];
    for (const catalog of stored) opened.push(await this.openOne(catalog));
    return opened;
  }

  async openOne(stored: StoredCatalog): Promise<CorrectedCatalog> {
    const { name, snapshot } = stored;
    const corrections = stored.corrections.map(({ number, change }) => ({ number, change }));
    const steps = this.steps.get(name) ?? new Steps();
    this.steps.set(name, steps);
    try {
      const { domain, files } = await steps.domain.get([stored.domain, stored.model], async () => {
        const files = await this.domainFiles(stored);
        return { domain: readDomain(files), files };
      });
      const base = await steps.base.get([snapshot.id, domain.indexVersion], async () => {
        const bytes = await fetchBlob(this.store, snapshot);
        return unpackCatalog(bytes, domain, async () => unpackCatalog(await rebuildInThread(bytes, files), domain));
      });
      const corrected = await steps.corrected.get([snapshot.id, domain.indexVersion, corrections], () => {
        const changes = corrections.map(({ change }) => change);
        const { compiled, idle } = correctCatalog(base, domain, changes);
        return { compiled, idle: Array.from(idle, ([place, cause]) => ({ ...corrections[place], cause })) };
      });
      return { name, domain, ...corrected };
    } catch (error) {
      if (!(error instanceof NamedropError) || error.code === "REDIS_FAILED") throw error;
      throw new NamedropError(error.code, `for the catalog ${name}: ${error.message}`);
    }
  }

  /** A domain that the settings give, else the stored one, with whatever stands in for its parts. */
  async domainFiles({ domain, model }: Pick<StoredCatalog, "domain" | "model">): Promise<DomainFiles> {
    const given = await Promise.all((this.settings.domain ?? []).map((each) => readDomainFiles(each)));
    const files =
      given.find((each) => readDomain({ ...each, model: undefined }).name === domain.name) ??
      (domain.files
        ? (unpack(await fetchBlob(this.store, domain.files)) as DomainFiles)
        : await readDomainFiles(domain.name));
    if (this.settings.model) files.model = await readWhole(this.settings.model);
    else if (model) files.model = await fetchBlob(this.store, model.file);
    if (this.settings.usage) files.learned = gzipSync(await readWhole(this.settings.usage));
    return files;
  }
}

/** Says which restrictions and corrections name something that the catalogs lack. */
export function describeMisfits(catalogs: CorrectedCatalog[], restrictions: Restriction[]): string[] {
  return [
    ...restrictions.flatMap(({ name, expression }) =>
      findMisfits(expression, catalogs).map((cause) => `the restriction ${name} does not fit: ${cause}`),
    ),
    ...catalogs
      .flatMap(({ idle }) => idle)
      .map(
        ({ number, change, cause }) => `correction ${number} (${describeCorrection(change)}) has no effect: ${cause}`,
      ),
  ];
}
