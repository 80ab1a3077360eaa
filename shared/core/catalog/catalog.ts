import type { Entity } from "../../contracts/entity.ts";
import { type Groups, group, groupByKey } from "../tables/groups.ts";
import { type Strings, stringAt } from "../tables/strings.ts";
import { type Texts, textReader } from "../tables/texts.ts";
import { findId, indexIds } from "./id-index.ts";

export const NO_ENTITY = -1;

/** A catalog as flat columns. An entity is a row number. */
export interface CatalogData {
  /** A digest of the entities. */
  version: string;
  typeNames: string[];
  types: Uint8Array;
  ids: Texts;
  names: Texts;
  /** A JSON array, or nothing. */
  aliases: Texts;
  parents: Groups;
  /** The top of the chain of first parents; an entity without a parent owns itself. */
  owners: Int32Array;
  /** NaN where unknown. */
  popularity: Float32Array;
  /** A row of `attrSets`, which holds each distinct `attrs` once, as JSON. */
  attrRows: Int32Array;
  attrSets: Strings;
  /** These two follow from the rest, and are worked out if they are not given. */
  byId?: Groups;
  /** The entities in order of their owners, and then of their own numbers. */
  byOwner?: Int32Array;
}

export class Catalog {
  readonly data: Required<CatalogData>;
  readonly size: number;
  readonly id: (entity: number) => string;
  readonly name: (entity: number) => string;
  private readonly aliasList: (entity: number) => string;

  constructor(data: CatalogData) {
    this.size = data.types.length;
    this.id = textReader(data.ids);
    this.name = textReader(data.names);
    this.aliasList = textReader(data.aliases);
    const { byId = indexIds(this.size, this.id), byOwner = groupByKey(data.owners, this.size).items } = data;
    this.data = { ...data, byId, byOwner };
  }

  /** By owner. It leaves out the rows of those that corrections have removed, which `size` counts. */
  get entities(): Int32Array {
    return this.data.byOwner;
  }

  /** The entity with this id, or `NO_ENTITY`. */
  find(id: string): number {
    return findId(this.data.byId, id, this.id) ?? NO_ENTITY;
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

  /** An owner's entities, itself among them. */
  owned(owner: number): Int32Array {
    return this.data.byOwner.subarray(this.firstOwned(owner), this.firstOwned(owner + 1));
  }

  /** Where in `byOwner` an owner's entities start, by binary search. */
  private firstOwned(owner: number): number {
    const { byOwner, owners } = this.data;
    let low = 0;
    for (let high = byOwner.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (owners[byOwner[middle]] < owner) low = middle + 1;
      else high = middle;
    }
    return low;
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
