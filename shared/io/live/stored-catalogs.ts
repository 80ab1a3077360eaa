import { gzipSync } from "node:zlib";
import { NamedropError } from "../../contracts/errors.ts";
import type { Settings } from "../../contracts/settings.ts";
import { type CompiledCatalog, unpackCatalog } from "../../core/catalog/compile.ts";
import { correctCatalog } from "../../core/catalog/edit/correct.ts";
import { describeCorrection } from "../../core/catalog/edit/correction.ts";
import { inForce, leaderOf, type Seat } from "../../core/compete/lineup.ts";
import type { Model } from "../../core/disambiguate/model.ts";
import type { Domain } from "../../core/domain/domain.ts";
import { type DomainFiles, readDomain, readModelFile } from "../../core/domain/read-domain.ts";
import { findMisfits } from "../../core/restrict/count.ts";
import type { Restriction } from "../../core/restrict/scope.ts";
import { unpack } from "../../core/tables/pack.ts";
import { checkOverrides, type OpenCatalog } from "../catalogs/open-catalogs.ts";
import { readDomainFiles } from "../domain/domains.ts";
import { readWhole } from "../files/files.ts";
import { fetchBlob } from "../redis/blobs.ts";
import type { StoredCatalog } from "../redis/catalogs.ts";
import type { StoredCorrection } from "../redis/corrections.ts";
import type { Store } from "../redis/store.ts";
import { rebuildInThread } from "./rebuild.ts";

export type DomainSettings = Partial<Pick<Settings, "domain" | "model" | "usage">>;

export type OpenModel = Seat & { model: Model };

/** Its domain has the model with the largest share. */
export interface CorrectedCatalog extends OpenCatalog {
  models: OpenModel[];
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
  readonly models = new Latest<Model[]>();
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
    const steps = this.stepsOf(name);
    try {
      const models = await this.openModels(stored);
      const { domain, files } = await this.openDomain(stored);
      const base = await steps.base.get([snapshot.id, domain.indexVersion], async () => {
        const bytes = await fetchBlob(this.store, snapshot);
        return unpackCatalog(bytes, domain, async () =>
          unpackCatalog(await rebuildInThread(bytes, { ...files, model: undefined }), domain),
        );
      });
      const corrected = await steps.corrected.get([snapshot.id, domain.indexVersion, corrections], () => {
        const changes = corrections.map(({ change }) => change);
        const { compiled, idle } = correctCatalog(base, domain, changes);
        return { compiled, idle: Array.from(idle, ([place, cause]) => ({ ...corrections[place], cause })) };
      });
      return { name, domain: { ...domain, model: leaderOf(models).model }, models, ...corrected };
    } catch (error) {
      if (!(error instanceof NamedropError) || error.code === "REDIS_FAILED") throw error;
      throw new NamedropError(error.code, `for the catalog ${name}: ${error.message}`);
    }
  }

  /** The live models, with the shares that they take. A model in the settings stands in for them all. */
  async openModels(stored: StoredCatalog): Promise<OpenModel[]> {
    const { domain, files } = await this.openDomain(stored);
    const seats = this.settings.model ? [{ name: "--model", share: 100, file: null }] : inForce(stored.lineup);
    const blobs = seats.map(({ file }) => file);
    const models = await this.stepsOf(stored.name).models.get([stored.domain, blobs], () =>
      Array.fromAsync(blobs, async (blob) => {
        const bytes = blob ? await fetchBlob(this.store, blob) : files.model;
        if (bytes) return readModelFile(bytes);
        throw new NamedropError("BAD_MODEL", `the domain ${domain.name} has no model; run namedrop train`);
      }),
    );
    return seats.map(({ name, share }, at) => ({ name, share, model: models[at] }));
  }

  /** A domain that the settings give, else the stored one, with whatever stands in for its parts. */
  async domainFiles({ domain }: Pick<StoredCatalog, "domain">): Promise<DomainFiles> {
    const given = await Promise.all((this.settings.domain ?? []).map((each) => readDomainFiles(each)));
    const files =
      given.find((each) => readDomain({ ...each, model: undefined }).name === domain.name) ??
      (domain.files
        ? (unpack(await fetchBlob(this.store, domain.files)) as DomainFiles)
        : await readDomainFiles(domain.name));
    if (this.settings.model) files.model = await readWhole(this.settings.model);
    if (this.settings.usage) files.learned = gzipSync(await readWhole(this.settings.usage));
    return files;
  }

  private stepsOf(name: string): Steps {
    return this.steps.getOrInsertComputed(name, () => new Steps());
  }

  /** The domain is read without its model, which a loaded one may stand in for. */
  private openDomain(stored: StoredCatalog): Promise<{ domain: Domain; files: DomainFiles }> {
    return this.stepsOf(stored.name).domain.get([stored.domain], async () => {
      const files = await this.domainFiles(stored);
      return { domain: readDomain({ ...files, model: undefined }), files };
    });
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
