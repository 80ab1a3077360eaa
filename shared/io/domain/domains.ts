import { existsSync, readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { NamedropError } from "../../contracts/errors.ts";
import type { Domain } from "../../core/domain/domain.ts";
import { DOMAIN_FILES, type DomainFiles, readDomain } from "../../core/domain/read-domain.ts";
import { readWhole } from "../files/files.ts";
import { packagePath } from "../package-path.ts";

export interface DomainOverrides {
  /** A model file to use in place of the domain's. */
  model?: string;
  /** A file from `catalog learn`. */
  usage?: string;
}

const SHIPPED = packagePath("shared/domains");
export const COMMON_FOLDER = join(SHIPPED, "common");

const isDomain = (folder: string): boolean => existsSync(join(folder, DOMAIN_FILES.rules));

export const shippedDomains = (): string[] => readdirSync(SHIPPED).filter((name) => isDomain(join(SHIPPED, name)));

/** The folder of a shipped domain, or the given folder. */
export function domainFolder(nameOrFolder: string): string {
  const shipped = shippedDomains();
  if (shipped.includes(nameOrFolder)) return join(SHIPPED, nameOrFolder);
  if (isDomain(nameOrFolder)) return nameOrFolder;
  const cause = `${nameOrFolder} is neither a domain (${shipped.join(", ")}) nor a folder that holds ${DOMAIN_FILES.rules}`;
  throw new NamedropError("BAD_DOMAIN", cause);
}

/** The path of a file in the domain's own folder, if it has that file. */
export function domainFile(nameOrFolder: string | undefined, part: keyof typeof DOMAIN_FILES): string | undefined {
  return [join(domainFolder(nameOrFolder ?? "music"), DOMAIN_FILES[part])].find(existsSync);
}

/** A file that the domain's folder lacks is taken from the folder `common`. */
export async function readDomainFiles(
  nameOrFolder = "music",
  { model, usage }: DomainOverrides = {},
): Promise<DomainFiles> {
  const folders = [domainFolder(nameOrFolder), COMMON_FOLDER];
  const files: DomainFiles = {};
  for (const [part, name] of Object.entries(DOMAIN_FILES)) {
    const path = folders.map((folder) => join(folder, name)).find(existsSync);
    if (path) files[part as keyof DomainFiles] = await readFile(path);
  }
  if (model) files.model = await readWhole(model);
  if (usage) files.learned = gzipSync(await readWhole(usage));
  return files;
}

export async function loadDomain(nameOrFolder?: string, overrides?: DomainOverrides): Promise<Domain> {
  return readDomain(await readDomainFiles(nameOrFolder, overrides));
}
