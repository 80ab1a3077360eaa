import { resolve } from "node:path";
import { NamedropError } from "../contracts/errors.ts";
import type { Settings } from "../contracts/settings.ts";
import { unpackCatalog } from "../core/compile.ts";
import { domainFolder, loadDomain } from "./domains.ts";
import { checkOverrides, type OpenCatalog } from "./open-catalogs.ts";
import { fetchCatalog, type StoredCatalog } from "./redis/catalogs.ts";
import type { Store } from "./redis/store.ts";

type DomainSettings = Pick<Settings, "domain"> & Partial<Pick<Settings, "model" | "usage">>;

/** How a process in another folder finds a domain. */
export function locateDomain(nameOrDir: string): string {
  return domainFolder(nameOrDir) === nameOrDir ? resolve(nameOrDir) : nameOrDir;
}

/** Opens catalogs from Redis, each with the domain that it was loaded with, and keeps those last opened. */
export class StoredCatalogs {
  private readonly store: Store;
  private readonly settings: DomainSettings;
  private bySnapshot = new Map<string, OpenCatalog>();

  /** A domain in `settings` stands in for the recorded one of the same name. */
  constructor(store: Store, settings: DomainSettings) {
    this.store = store;
    this.settings = settings;
  }

  async open(stored: StoredCatalog[]): Promise<OpenCatalog[]> {
    const names = stored.map(({ domain }) => domain.name);
    checkOverrides(names, this.settings);
    const opened = new Map<string, OpenCatalog>();
    for (const catalog of stored) {
      opened.set(catalog.snapshot, this.bySnapshot.get(catalog.snapshot) ?? (await this.download(catalog)));
    }
    this.bySnapshot = opened;
    return [...opened.values()];
  }

  private async download(catalog: StoredCatalog): Promise<OpenCatalog> {
    const { model, usage } = this.settings;
    const given = await Promise.all(this.settings.domain.map((domain) => loadDomain(domain, { model, usage })));
    const domain =
      given.find(({ name }) => name === catalog.domain.name) ??
      (await loadDomain(catalog.domain.location, { model, usage }).catch((error) => {
        if (error.code !== "BAD_DOMAIN") throw error;
        throw new NamedropError("BAD_DOMAIN", `for the catalog ${catalog.name}: ${error.message}; give --domain DIR`);
      }));
    return {
      name: catalog.name,
      compiled: await unpackCatalog(await fetchCatalog(this.store, catalog), domain),
      domain,
    };
  }
}
