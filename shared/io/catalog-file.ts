import { parseEntity } from "../contracts/entity.ts";
import { NamedropError } from "../contracts/errors.ts";
import { CatalogBuilder } from "../core/catalog/builder.ts";
import type { Catalog } from "../core/catalog/catalog.ts";
import { describePath } from "./files.ts";
import { readJsonLines } from "./jsonl.ts";

export interface CatalogReport {
  progress?: (message: string) => void;
  warn?: (message: string) => void;
}

/** Reads a catalog from JSON Lines. A bad line is an error that gives its number and cause. */
export async function readCatalog(
  path: string,
  { progress, warn }: CatalogReport = {},
  chunks?: AsyncIterable<Buffer>,
): Promise<Catalog> {
  const name = describePath(path);
  const builder = new CatalogBuilder();
  for await (const _ of readJsonLines(path, (value) => builder.add(parseEntity(value)), { chunks })) {
    progress?.(`${name}: read ${builder.size.toLocaleString("en")} entities`);
  }
  if (builder.size === 0) throw new NamedropError("BAD_ENTITY", `${name} holds no entities`);
  const catalog = builder.finish();
  if (builder.missingParents > 0) {
    warn?.(`${name}: parents that are not in the catalog were left out (${builder.missingParents} references)`);
  }
  return catalog;
}
