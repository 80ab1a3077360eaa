import type { Entity } from "../../contracts/entity.ts";
import { NamedropError } from "../../contracts/errors.ts";
import { digest } from "../tables/digest.ts";
import type { Groups } from "../tables/groups.ts";
import { IntList } from "../tables/int-list.ts";
import { KeyTable, MISSING } from "../tables/key-table.ts";
import { pack } from "../tables/pack.ts";
import { type Strings, StringsBuilder, stringAt } from "../tables/strings.ts";
import { highHash, lowHash } from "../text/hash.ts";
import { Catalog, NO_ENTITY } from "./catalog.ts";

export const MAX_TYPES = 256;
export const MAX_DEPTH = 32;
const POPULARITY_SCALE = 1e6;

/** Collects entities, in any order, into a catalog. */
export class CatalogBuilder {
  /** How many references named a parent that is not in the catalog; set by `finish`. They are left out. */
  missingParents = 0;
  private readonly typeNames: string[] = [];
  private readonly types = new IntList();
  private readonly ids = new StringsBuilder();
  private readonly byId = new KeyTable();
  private readonly names = new StringsBuilder();
  private readonly aliases = new StringsBuilder();
  private readonly parentHashes = new IntList();
  private readonly parentEnds = new IntList();
  private readonly popularity = new IntList();
  private readonly attrRows = new IntList();
  private readonly attrSets = new StringsBuilder();
  private readonly byAttrs = new KeyTable();

  get size(): number {
    return this.types.length;
  }

  add(entity: Entity): void {
    const high = highHash(entity.id);
    const low = lowHash(entity.id);
    if (this.byId.get(high, low) !== MISSING) {
      throw new NamedropError("BAD_ENTITY", `the id ${JSON.stringify(entity.id)} is used twice`);
    }
    const type = this.typeNumber(entity.type);
    this.byId.set(high, low, this.size);
    this.types.push(type);
    this.ids.push(entity.id);
    this.names.push(entity.name);
    this.aliases.push(entity.aliases?.length ? JSON.stringify(entity.aliases) : "");
    this.popularity.push(Math.round((entity.popularity ?? -1) * POPULARITY_SCALE));
    for (const parent of entity.parents ?? []) {
      if (parent === entity.id) continue;
      this.parentHashes.push(highHash(parent));
      this.parentHashes.push(lowHash(parent));
    }
    this.parentEnds.push(this.parentHashes.length);

    const attrs = JSON.stringify(entity.attrs ?? {});
    const known = this.byAttrs.size;
    const row = this.byAttrs.intern(highHash(attrs), lowHash(attrs));
    if (row === known) this.attrSets.push(attrs);
    this.attrRows.push(row);
  }

  finish(): Catalog {
    const ids = this.ids.finish();
    const { parents, firstParents } = this.resolveParents();
    const owners = findOwners(firstParents, ids);
    const content = {
      typeNames: this.typeNames,
      types: new Uint8Array(this.types.toArray()),
      ids,
      names: this.names.finish(),
      aliases: this.aliases.finish(),
      parents,
      owners,
      popularity: new Float32Array(this.popularity.toArray()).map((n) => (n < 0 ? Number.NaN : n / POPULARITY_SCALE)),
      attrRows: this.attrRows.toArray(),
      attrSets: this.attrSets.finish(),
    };
    return new Catalog({ ...content, version: digest(pack(content)) });
  }

  private typeNumber(type: string): number {
    const known = this.typeNames.indexOf(type);
    if (known >= 0) return known;
    if (this.typeNames.length === MAX_TYPES) {
      throw new NamedropError("TOO_LARGE", `a catalog may have at most ${MAX_TYPES} types`);
    }
    return this.typeNames.push(type) - 1;
  }

  private resolveParents(): { parents: Groups; firstParents: Int32Array } {
    const hashes = this.parentHashes.items;
    const items = new IntList();
    const starts = new Int32Array(this.size + 1);
    const firstParents = new Int32Array(this.size).fill(NO_ENTITY);
    let at = 0;
    for (let entity = 0; entity < this.size; entity++) {
      for (const first = at; at < this.parentEnds.items[entity]; at += 2) {
        const parent = this.byId.get(hashes[at], hashes[at + 1]);
        if (at === first) firstParents[entity] = parent;
        if (parent === MISSING) this.missingParents++;
        else items.push(parent);
      }
      starts[entity + 1] = items.length;
    }
    return { parents: { starts, items: items.toArray() }, firstParents };
  }
}

function findOwners(firstParents: Int32Array, ids: Strings): Int32Array {
  return firstParents.map((_, entity) => {
    let owner = entity;
    for (let depth = 0; firstParents[owner] !== NO_ENTITY; depth++) {
      if (depth === MAX_DEPTH) {
        const id = JSON.stringify(stringAt(ids, entity));
        throw new NamedropError("BAD_ENTITY", `the parents of ${id} form a loop, or a chain longer than ${MAX_DEPTH}`);
      }
      owner = firstParents[owner];
    }
    return owner;
  });
}

export function buildCatalog(entities: Iterable<Entity>): Catalog {
  const builder = new CatalogBuilder();
  for (const entity of entities) builder.add(entity);
  return builder.finish();
}
