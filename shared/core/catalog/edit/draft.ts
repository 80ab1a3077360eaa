import type { Entity } from "../../../contracts/entity.ts";
import { lettersOf, MAX_NAME_TOKENS, nameWords } from "../../spot/dictionary.ts";
import { MAX_DEPTH, MAX_TYPES } from "../builder.ts";
import { type Catalog, NO_ENTITY } from "../catalog.ts";
import type { Correction } from "./correction.ts";

/** An entity that a correction gave in full. */
export interface Written {
  entity: Entity;
  parents: number[];
}

/** What corrections make of a catalog, as its differences from it. Every entity keeps its row. */
export class Draft {
  readonly base: Catalog;
  readonly typeNames: string[];
  readonly written = new Map<number, Written>();
  readonly aliases = new Map<number, string[]>();
  readonly removed = new Set<number>();
  /** The entities whose owner, or whose owner's standing, may differ from the base's. */
  readonly moved = new Set<number>();
  /** By the letters of a name: the entities that it may not mean. */
  readonly blocks = new Map<string, Set<number>>();
  /** The letters of names that are not reported as unknown. */
  readonly rejected = new Set<string>();
  private readonly added = new Map<string, number>();

  constructor(base: Catalog) {
    this.base = base;
    this.typeNames = [...base.data.typeNames];
  }

  /** Applies a correction, or says why it has no effect. */
  apply(correction: Correction): string | undefined {
    if (correction.action === "add-entity") return this.add(correction.entity);
    if (correction.action === "reject") return this.reject(correction.names);
    const entity = this.find(correction.id);
    if (entity === NO_ENTITY) return `the catalog has no ${correction.id}`;
    if (correction.action === "remove-entity") return this.remove(entity);
    if (nameWords(correction.name).length > MAX_NAME_TOKENS) return `a name may have ${MAX_NAME_TOKENS} words at most`;
    if (correction.action === "block") return this.block(entity, correction.name);
    if (correction.action === "add-alias") return this.addAlias(entity, correction.name);
    return this.removeAlias(entity, correction.name);
  }

  owner(entity: number): number {
    const parent = this.firstParent(entity);
    return parent === NO_ENTITY ? entity : this.owner(parent);
  }

  private find(id: string): number {
    const entity = this.rowOf(id);
    return this.removed.has(entity) ? NO_ENTITY : entity;
  }

  private rowOf(id: string): number {
    return this.added.get(id) ?? this.base.find(id);
  }

  private firstParent(entity: number): number {
    const written = this.written.get(entity);
    if (written) return written.parents[0] ?? NO_ENTITY;
    return this.base.owner(entity) === entity ? NO_ENTITY : this.base.parents(entity)[0];
  }

  private add(entity: Entity): string | undefined {
    const { base, typeNames } = this;
    const known = this.rowOf(entity.id);
    const parents = (entity.parents ?? []).map((id) => this.find(id));
    if (parents[0] === NO_ENTITY) return `the catalog has no ${entity.parents?.[0]}`;
    for (let above = parents[0] ?? NO_ENTITY, depth = 0; above !== NO_ENTITY; above = this.firstParent(above)) {
      if (above === known || depth++ === MAX_DEPTH)
        return `its parents form a loop, or a chain longer than ${MAX_DEPTH}`;
    }
    if (!typeNames.includes(entity.type)) {
      if (typeNames.length === MAX_TYPES) return `a catalog may have at most ${MAX_TYPES} types`;
      typeNames.push(entity.type);
    }

    const row = known === NO_ENTITY ? base.size + this.added.size : known;
    if (known === NO_ENTITY) this.added.set(entity.id, row);
    this.removed.delete(row);
    this.written.set(row, { entity, parents: parents.filter((parent) => parent !== NO_ENTITY && parent !== row) });
    this.aliases.set(row, entity.aliases ?? []);
    for (const relative of row < base.size ? base.owned(base.owner(row)) : [row]) this.moved.add(relative);
  }

  private remove(entity: number): undefined {
    this.removed.add(entity);
    if (this.owner(entity) !== entity) return;
    for (const others of [entity < this.base.size ? this.base.owned(entity) : [], this.moved]) {
      for (const other of others) if (this.owner(other) === entity) this.removed.add(other);
    }
  }

  private reject(names: string[]): string | undefined {
    const { size } = this.rejected;
    for (const name of names) this.rejected.add(lettersOf(name));
    if (this.rejected.size === size) return "it is rejected already";
  }

  private block(entity: number, name: string): string | undefined {
    const blocked = this.blocks.get(lettersOf(name)) ?? new Set();
    if (blocked.has(entity)) return "the name is blocked already";
    this.blocks.set(lettersOf(name), blocked.add(entity));
  }

  /** This also lifts a block. */
  private addAlias(entity: number, name: string): string | undefined {
    const lifted = this.blocks.get(lettersOf(name))?.delete(entity);
    const aliases = this.aliasesOf(entity);
    const names = [this.written.get(entity)?.entity.name ?? this.base.name(entity), ...aliases];
    const spelling = nameWords(name).join(" ");
    if (!names.some((other) => nameWords(other).join(" ") === spelling)) this.aliases.set(entity, [...aliases, name]);
    else if (!lifted) return "the entity has that name already";
  }

  private removeAlias(entity: number, name: string): string | undefined {
    const aliases = this.aliasesOf(entity);
    const left = aliases.filter((alias) => lettersOf(alias) !== lettersOf(name));
    if (left.length === aliases.length) return "the entity lists no such alias; any other name can be blocked";
    this.aliases.set(entity, left);
  }

  private aliasesOf(entity: number): string[] {
    return this.aliases.get(entity) ?? this.base.aliases(entity);
  }
}
