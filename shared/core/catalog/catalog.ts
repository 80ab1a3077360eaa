import type { Entity } from "../../contracts/entity.ts";
import { type Groups, group } from "../tables/groups.ts";
import { KeyTable } from "../tables/key-table.ts";
import { type Strings, stringAt } from "../tables/strings.ts";
import { type Texts, textReader } from "../tables/texts.ts";
import { highHash, lowHash } from "../text/hash.ts";

export const NO_ENTITY = -1;

/** A catalog as flat columns. An entity is a row number. */
export interface CatalogData {
  /** A digest of the entities. */
  version: string;
  typeNames: string[];
  types: Uint8Array;
  ids: Texts;
  idSlots: Int32Array;
  names: Texts;
  /** A JSON array, or nothing. */
  aliases: Texts;
  parents: Groups;
  /** The top of the chain of first parents; an entity without a parent owns itself. */
  owners: Int32Array;
  /** By owner: its entities, itself among them. */
  owned: Groups;
  /** NaN where unknown. */
  popularity: Float32Array;
  /** A row of `attrSets`, which holds each distinct `attrs` once, as JSON. */
  attrRows: Int32Array;
  attrSets: Strings;
}

export class Catalog {
  readonly data: CatalogData;
  readonly size: number;
  readonly id: (entity: number) => string;
  readonly name: (entity: number) => string;
  private readonly aliasList: (entity: number) => string;
  private readonly byId: KeyTable;

  constructor(data: CatalogData) {
    this.data = data;
    this.size = data.types.length;
    this.id = textReader(data.ids);
    this.name = textReader(data.names);
    this.aliasList = textReader(data.aliases);
    this.byId = new KeyTable(data.idSlots);
  }

  /** By owner. It leaves out the rows of those that corrections have removed, which `size` counts. */
  get entities(): Int32Array {
    return this.data.owned.items;
  }

  /** The entity with this id, or `NO_ENTITY`. */
  find(id: string): number {
    return this.byId.get(highHash(id), lowHash(id));
  }

  type(entity: number): string {
    return this.data.typeNames[this.data.types[entity]];
  }

  aliases(entity: number): string[] {
    const list = this.aliasList(entity);
    return list === "" ? [] : JSON.parse(list);
  }

  parents(entity: number): Int32Array {
    return group(this.data.parents, entity);
  }

  owner(entity: number): number {
    return this.data.owners[entity];
  }

  owned(owner: number): Int32Array {
    return group(this.data.owned, owner);
  }

  attrs(entity: number): Record<string, unknown> {
    return JSON.parse(stringAt(this.data.attrSets, this.data.attrRows[entity]));
  }

  entity(entity: number): Entity {
    const popularity = this.data.popularity[entity];
    return {
      id: this.id(entity),
      type: this.type(entity),
      name: this.name(entity),
      aliases: this.aliases(entity),
      parents: Array.from(this.parents(entity), (parent) => this.id(parent)),
      popularity: Number.isNaN(popularity) ? undefined : Number(popularity.toPrecision(6)),
      attrs: this.attrs(entity),
    };
  }
}
