import type { Entity } from "../../contracts/entity.ts";
import { NamedropError } from "../../contracts/errors.ts";
import type { Settings } from "../../contracts/settings.ts";
import { loadDomain } from "../domain/domains.ts";
import { describePath, peek } from "../files/files.ts";
import { type CatalogReport, entitiesOf } from "./catalog-file.ts";
import { readDump } from "./musicbrainz/archive.ts";
import { type ImportOptions, importDumps } from "./musicbrainz/import.ts";
import { openCatalog } from "./open-catalogs.ts";

const HEAD_BYTES = 1 << 20;
const BATCH = 1000;
const MUSICBRAINZ_KEY = /"(?:sort-name|artist-credit|primary-type|release-events|release-group|type-id)"\s*:/;

/** The entities of MusicBrainz dumps, or of one catalog file of any form, in batches. */
export async function* importCatalog(
  paths: string[],
  { domain, dateOrder }: Pick<Settings, "domain" | "dateOrder">,
  options: CatalogReport & ImportOptions,
): AsyncGenerator<Entity[]> {
  // Opening every file first shows a wrong name before hours are spent on the others.
  const files = [];
  for (const path of paths) files.push({ path, ...(await peek(readDump(path), HEAD_BYTES)) });
  const other = files.find(({ head }) => !MUSICBRAINZ_KEY.test(head.toString()));
  if (!other) return yield* importDumps(files, options);
  if (files.length > 1) {
    throw new NamedropError("BAD_FILE", `${describePath(other.path)} is not a MusicBrainz dump; import it on its own`);
  }
  const { catalog } = await openCatalog(other.path, await loadDomain(domain[0]), { ...options, ...other, dateOrder });
  const batch: Entity[] = [];
  for (const entity of entitiesOf(catalog)) if (batch.push(entity) === BATCH) yield batch.splice(0);
  yield batch;
}
