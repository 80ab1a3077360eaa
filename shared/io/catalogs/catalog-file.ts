import { type Entity, parseEntity } from "../../contracts/entity.ts";
import { NamedropError } from "../../contracts/errors.ts";
import { type Fields, isFields } from "../../contracts/json.ts";
import type { DateOrder } from "../../contracts/time.ts";
import { CatalogBuilder } from "../../core/catalog/builder.ts";
import type { Catalog } from "../../core/catalog/catalog.ts";
import type { Rules } from "../../core/domain/rules.ts";
import { Memo } from "../../core/tables/memo.ts";
import { describePath } from "../files/files.ts";
import { failLine } from "../files/lines.ts";
import { readRows } from "../files/rows/rows.ts";
import { isMusicBrainz } from "./musicbrainz/records.ts";
import { Roster } from "./roster/roster.ts";
import { type Row, readRow, tidyDates } from "./roster/row.ts";
import { Vocabulary } from "./roster/vocabulary.ts";

/** Rows wait in memory, and so many take about a gigabyte. */
const MAX_ROWS = 500_000;
const ENTITY_FIELDS = new Set(["id", "type", "name", "aliases", "parents", "popularity", "attrs"]);

export interface CatalogReport {
  progress?: (message: string) => void;
  warn?: (message: string) => void;
}

export interface CatalogOptions extends CatalogReport {
  dateOrder?: DateOrder;
  /** The file's bytes, if it is already open. */
  chunks?: AsyncIterable<Buffer>;
}

/** Whether a JSON record is an entity as it stands, rather than a row of a roster. */
function isEntity(record: Fields, vocabulary: Vocabulary): boolean {
  const { id, type, aliases, parents, popularity } = record;
  if (typeof id !== "string" || typeof type !== "string") return false;
  if (typeof aliases === "string" || typeof parents === "string" || typeof popularity === "string") return false;
  for (const field in record) if (!ENTITY_FIELDS.has(field) && vocabulary.fieldOf(field) !== undefined) return false;
  return true;
}

export function* entitiesOf(catalog: Catalog): Generator<Entity> {
  for (let entity = 0; entity < catalog.size; entity++) yield catalog.entity(entity);
}

/**
 * Reads a catalog from any form of file. Entities stream into it; looser rows wait for the end, since they may name
 * each other. A bad line is an error that gives its number and cause.
 */
export async function readCatalog(path: string, rules: Rules, options: CatalogOptions = {}): Promise<Catalog> {
  const { progress, warn, dateOrder, chunks } = options;
  const name = describePath(path);
  const vocabulary = new Vocabulary(rules);
  const builder = new CatalogBuilder();
  const rows: Row[] = [];
  // A type of the user's own keeps its spelling, if it can be a tag's name.
  const types = new Memo(1000, (written: string) => {
    const type = vocabulary.readType(written);
    return vocabulary.roleOf(type) < 0 && /^\p{L}[\p{L}\p{N}_-]*$/u.test(written) ? written : type;
  });
  const read = (record: unknown, text: string, line: number): void => {
    if (isFields(record) && isMusicBrainz(record)) {
      throw new NamedropError("BAD_ENTITY", "this is a MusicBrainz record; convert it with `namedrop catalog import`");
    }
    if (text.startsWith("{") && isFields(record) && isEntity(record, vocabulary)) {
      record.type = types.get(record.type as string);
      const entity = parseEntity(record);
      if (entity.attrs) tidyDates(entity.attrs, vocabulary, dateOrder);
      builder.add(entity);
    } else if (rows.push(readRow(record, line, vocabulary, dateOrder)) > MAX_ROWS) {
      const cure = "write a larger catalog as JSON Lines, each with its id, type and name";
      throw new NamedropError("TOO_LARGE", `a roster may have ${MAX_ROWS.toLocaleString("en")} rows; ${cure}`);
    }
  };
  for await (const _ of readRows(path, vocabulary, read, { chunks })) {
    progress?.(`${name}: read ${(builder.size + rows.length).toLocaleString("en")} entities`);
  }

  if (rows.length > 0) {
    const report = {
      fail: (error: NamedropError, line: number): void => failLine(error, path, line),
      warn: (message: string, line: number): void => warn?.(`${name}, line ${line}: ${message}`),
    };
    const roster = new Roster(vocabulary, report, builder.size > 0 ? entitiesOf(builder.finish()) : []);
    builder.missingParents = 0;
    for (const entity of roster.entities(rows)) builder.add(entity);
  }
  if (builder.size === 0) throw new NamedropError("BAD_ENTITY", `${name} holds no entities`);
  const catalog = builder.finish();
  if (builder.missingParents > 0) {
    warn?.(`${name}: parents that are not in the catalog were left out (${builder.missingParents} references)`);
  }
  const foreign = catalog.data.typeNames.filter((type) => vocabulary.roleOf(type) < 0);
  // A domain of one type takes a flat list, whatever its types are called.
  if (foreign.length > 0 && Object.keys(rules.types).length > 1)
    warn?.(`${name}: the ${rules.name} domain has no words for the types ${foreign.join(", ")}`);
  return catalog;
}
