import { NamedropError } from "../../contracts/errors.ts";
import type { Settings } from "../../contracts/settings.ts";
import { type CompiledCatalog, compileCatalog, unpackCatalog } from "../../core/catalog/compile.ts";
import type { Domain } from "../../core/domain/domain.ts";
import { type DomainFiles, readDomain } from "../../core/domain/read-domain.ts";
import { isPacked } from "../../core/tables/pack.ts";
import { readDomainFiles } from "../domain/domains.ts";
import { describePath, peek, readChunks, STANDARD_INPUT } from "../files/files.ts";
import { joinShared, readPackedFile } from "../files/shared-memory.ts";
import { type CatalogOptions, type CatalogReport, readCatalog } from "./catalog-file.ts";

type Overrides = Partial<Pick<Settings, "model" | "usage">>;

const HEAD_BYTES = 16;

export interface OpenCatalog {
  name: string;
  compiled: CompiledCatalog;
  domain: Domain;
}

export interface FileCatalog extends OpenCatalog {
  /** What its domain was read from. */
  files: DomainFiles;
}

/** Reads a catalog file, compiled or in any form of text. */
export async function openCatalog(
  path: string,
  domain: Domain,
  options: CatalogOptions = {},
): Promise<CompiledCatalog> {
  const packed = path === STANDARD_INPUT || options.chunks ? undefined : await readPackedFile(path);
  if (packed) return unpackCatalog(packed, domain);
  const { head, chunks } = await peek(options.chunks ?? readChunks(path), HEAD_BYTES);
  if (isPacked(head)) {
    const parts: Buffer[] = [];
    for await (const chunk of chunks) parts.push(chunk);
    return unpackCatalog(joinShared(parts), domain);
  }
  const catalog = await readCatalog(path, domain.rules, { ...options, chunks });
  options.progress?.(`${describePath(path)}: indexing ${catalog.size.toLocaleString("en")} entities`);
  return compileCatalog(catalog, domain);
}

/** Pairs each catalog file with the domain in the same place, or all with the only one. Each is named for its domain. */
export async function openCatalogs(
  settings: Pick<Settings, "catalog" | "domain"> & Overrides & Pick<CatalogOptions, "dateOrder">,
  report?: CatalogReport,
): Promise<FileCatalog[]> {
  const { catalog: paths, domain: given, model, usage, dateOrder } = settings;
  if (given.length > 1 && given.length !== paths.length) {
    throw new NamedropError("BAD_SETTING", "give one --domain for all the catalogs, or one for each --catalog");
  }
  checkOverrides(given, settings);
  const domains = await Promise.all(
    (given.length > 0 ? given : [undefined]).map(async (name) => {
      const files = await readDomainFiles(name, { model, usage });
      return { files, domain: readDomain(files) };
    }),
  );
  const catalogs: FileCatalog[] = [];
  for (const [place, path] of paths.entries()) {
    const { domain, files } = domains[place] ?? domains[0];
    const taken = catalogs.some(({ name }) => name === domain.name);
    const name = taken ? `${domain.name}-${place + 1}` : domain.name;
    catalogs.push({ name, compiled: await openCatalog(path, domain, { ...report, dateOrder }), domain, files });
  }
  return catalogs;
}

export function checkOverrides(domains: string[], { model, usage }: Overrides): void {
  if ((model || usage) && new Set(domains).size > 1) {
    throw new NamedropError("BAD_SETTING", "--model and --usage fit one domain; with several, put each in its folder");
  }
}
