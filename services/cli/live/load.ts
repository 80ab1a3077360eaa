import type { Settings } from "../../../shared/contracts/settings.ts";
import { type CompiledCatalog, packCatalog, unpackCatalog } from "../../../shared/core/catalog/compile.ts";
import type { Domain } from "../../../shared/core/domain/domain.ts";
import { readDomain } from "../../../shared/core/domain/read-domain.ts";
import { pack } from "../../../shared/core/tables/pack.ts";
import { openCatalog } from "../../../shared/io/catalogs/open-catalogs.ts";
import { domainFolder, readDomainFiles } from "../../../shared/io/domain/domains.ts";
import { type CorrectedCatalog, StoredCatalogs } from "../../../shared/io/live/stored-catalogs.ts";
import { fetchBlob, uploadBlob } from "../../../shared/io/redis/blobs.ts";
import { inUse, pickCatalog, putEdition } from "../../../shared/io/redis/catalogs.ts";
import type { Edition } from "../../../shared/io/redis/setup.ts";
import type { StoreSettings } from "../../../shared/io/redis/store.ts";
import { catalogReport, counted, note, progress } from "../terminal.ts";
import { withEditor } from "./editor.ts";

interface Source {
  domain: Domain;
  /** Its files, packed, unless it is bundled. */
  packed?: Uint8Array[];
}

export function describeCatalog({ name, compiled }: CorrectedCatalog): string {
  return `${name}, version ${compiled.version}: ${counted(compiled.catalog.entities.length, "entity", "entities")}`;
}

async function readSource(nameOrFolder: string | undefined, usage?: string): Promise<Source> {
  const { learned, ...files } = await readDomainFiles(nameOrFolder, { usage });
  const isFolder = nameOrFolder !== undefined && domainFolder(nameOrFolder) === nameOrFolder;
  return { domain: readDomain({ ...files, learned }), packed: isFolder ? pack(files) : undefined };
}

/** Without `--domain`, a catalog keeps the domain of the one that it replaces. */
export async function loadCatalog(
  path: string,
  settings: StoreSettings & Pick<Settings, "domain" | "usage" | "dateOrder">,
  options: { name?: string; ifNone?: boolean },
): Promise<void> {
  const { domain: given, usage, dateOrder } = settings;
  const source = await withEditor(settings, async ({ store, setup }): Promise<Source | undefined> => {
    if (options.ifNone && setup.catalogs.length > 0) return undefined;
    const source = await readSource(given[0], usage);
    const last = setup.catalogs.find(({ name }) => name === (options.name || source.domain.name))?.editions[0];
    if (given.length > 0 || !last) return source;
    if (!last.domain.files) return readSource(last.domain.name, usage);
    const files = await new StoredCatalogs(store, { usage }).domainFiles({ domain: last.domain });
    return { domain: readDomain(files), packed: pack({ ...files, learned: undefined }) };
  });
  if (!source) return note("Redis holds a catalog already.");
  const compiled = await openCatalog(path, source.domain, { ...catalogReport, dateOrder });
  await saveEdition(settings, options.name || source.domain.name, compiled, source);
}

/** Indexes the stored entities for another domain here, so that the workers need not. */
export async function loadDomain(nameOrFolder: string, settings: StoreSettings, name?: string): Promise<void> {
  const source = await readSource(nameOrFolder);
  const stored = await withEditor(settings, async ({ store, setup }) => {
    const { name: found, snapshot } = inUse(setup, pickCatalog(setup, name));
    return { name: found, bytes: await fetchBlob(store, snapshot) };
  });
  await saveEdition(settings, stored.name, await unpackCatalog(stored.bytes, source.domain), source);
}

/** It has a connection of its own, since Redis may have closed an idle one while the catalog was indexed. */
function saveEdition(settings: StoreSettings, name: string, compiled: CompiledCatalog, source: Source): Promise<void> {
  const { domain, packed } = source;
  return withEditor(settings, async (editor) => {
    const onProgress = (share: number): void => progress(`uploading: ${Math.round(share * 100)}%`);
    const snapshot = await uploadBlob(editor.store, packCatalog(compiled), onProgress);
    const files = packed && (await uploadBlob(editor.store, packed));
    const edition: Edition = {
      version: compiled.version,
      entities: compiled.catalog.size,
      loadedAt: new Date().toISOString(),
      snapshot,
      domain: { name: domain.name, version: files && `${domain.version}/${domain.model?.version}`, files },
    };
    const catalog = await editor.switch(name, (setup) => putEdition(setup, name, edition));
    note(`Loaded ${describeCatalog(catalog)}.`);
    const inUse = catalog.domain.model?.version;
    if (inUse !== domain.model?.version) note(`It keeps the loaded model ${inUse}; see namedrop model reset.`);
  });
}
