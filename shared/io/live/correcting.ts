import { type Entity, parseEntity } from "../../contracts/entity.ts";
import { NamedropError } from "../../contracts/errors.ts";
import { parseJson } from "../../contracts/json.ts";
import { validate } from "../../contracts/validate.ts";
import { NO_ENTITY } from "../../core/catalog/catalog.ts";
import type { CompiledCatalog } from "../../core/catalog/compile.ts";
import { type Correction, correctionSchema, describeCorrection } from "../../core/catalog/edit/correction.ts";
import type { OpenCatalog } from "../catalogs/open-catalogs.ts";
import { deriveId } from "../catalogs/roster/ids.ts";
import { tidyDates } from "../catalogs/roster/row.ts";
import { Vocabulary } from "../catalogs/roster/vocabulary.ts";
import { addCorrection } from "../redis/corrections.ts";
import type { Setup } from "../redis/setup.ts";
import type { Editor } from "./editor.ts";

const IDS_SHOWN = 8;

export interface EntityOptions {
  type?: string;
  id?: string;
  parent?: string[];
  alias?: string[];
  popularity?: string;
  attrs?: string;
  replace?: boolean;
}

const refuse = (message: string): NamedropError => new NamedropError("BAD_CORRECTION", message);

/**
 * Stores corrections of a catalog in one step, unless one would have no effect. Returns the number of the last, and the
 * catalog as they leave it.
 */
export async function storeCorrections(
  editor: Editor,
  catalog: string,
  corrections: Correction[],
  note?: string,
): Promise<{ number: number; after: OpenCatalog }> {
  const changes = corrections.map((change) => validate(correctionSchema, change, "BAD_CORRECTION"));
  const add = (setup: Setup): number =>
    Math.max(...changes.map((change) => addCorrection(setup, { catalog, note, change })));
  const after = await editor.preview(catalog, add);
  const idle = after.idle.find(({ number }) => number > editor.setup.lastCorrection);
  if (idle) throw refuse(`cannot ${describeCorrection(idle.change)}: ${idle.cause}`);
  return { number: await editor.commit(add), after };
}

/** The id of the one entity that an id or name means. */
export function idOf(compiled: CompiledCatalog, idOrName: string): string {
  const ids = compiled.lookUp(idOrName).map((entity) => compiled.catalog.id(entity));
  if (ids.length === 1) return ids[0];
  const name = JSON.stringify(idOrName);
  if (ids.length === 0) throw refuse(`the catalog has no ${name}; see namedrop catalog search`);
  throw refuse(`${name} names ${ids.length} entities; give an id, such as ${ids.slice(0, IDS_SHOWN).join(", ")}`);
}

/** The entity that the flags of `entity add` describe. */
export function entityOf({ compiled, domain }: OpenCatalog, name: string, options: EntityOptions): Entity {
  const { catalog } = compiled;
  const vocabulary = new Vocabulary(domain.rules);
  const types = [...new Set([...Object.keys(domain.rules.types), ...catalog.data.typeNames])];
  const type = types.find((each) => each === options.type || each === vocabulary.fieldOf(options.type ?? ""));
  if (!type) throw refuse(`--type: expected one of ${types.join(", ")}`);
  const parents = (options.parent ?? []).map((parent) => idOf(compiled, parent));
  const owner = parents.length > 0 ? catalog.owner(catalog.find(parents[0])) : NO_ENTITY;

  const entity = parseEntity({
    id: options.id ?? deriveId(type, owner === NO_ENTITY ? [name] : [catalog.name(owner), name]),
    type,
    name,
    aliases: options.alias,
    parents,
    popularity: options.popularity && Number(options.popularity),
    attrs: options.attrs && parseJson(options.attrs),
  });
  if (entity.attrs) tidyDates(entity.attrs, vocabulary);

  if (catalog.find(entity.id) !== NO_ENTITY) {
    if (options.replace) return entity;
    throw refuse(`the catalog has ${entity.id} already; give --replace, or another --id`);
  }
  // A second copy would split the counts of the first.
  const twin = (owner === NO_ENTITY ? compiled.lookUp(name) : Array.from(catalog.owned(owner))).find(
    (other) => catalog.type(other) === type && catalog.name(other).toLowerCase() === name.toLowerCase(),
  );
  if (twin === undefined || options.id) return entity;
  throw refuse(`the catalog has that as ${catalog.id(twin)}; to add a namesake, give it an --id`);
}
