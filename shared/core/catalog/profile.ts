import { Role, type Rules, roleOfType } from "../domain/rules.ts";
import { IntList } from "../tables/int-list.ts";
import { stringAt } from "../tables/strings.ts";
import type { Catalog } from "./catalog.ts";
import { parseDay } from "./dates.ts";

/** What the domain's rules read from a catalog's types and attributes. */
export interface Profile {
  /** By entity. */
  roles: Uint8Array;
  /** By row of the catalog's `attrSets`; 0 where unknown. */
  released: Int32Array;
  born: Int32Array;
  isGroup: Uint8Array;
  /** The entities that list members. */
  withMembers: Int32Array;
  /** Every attribute that some entity has. */
  attrNames: string[];
}

/** `earlier` is the profile from before the catalog gained rows, which spares reading the old ones again. */
export function readProfile(catalog: Catalog, rules: Rules, earlier?: Profile): Profile {
  const { types, typeNames, attrSets, attrRows } = catalog.data;
  const typeRoles = typeNames.map((type) => roleOfType(rules, type));
  const roles = types.map((type, entity) => {
    if (typeRoles[type] >= 0) return typeRoles[type];
    return catalog.owner(entity) === entity ? Role.Owner : Role.Work;
  });

  const rows = attrSets.starts.length - 1;
  const [released, born] = [new Int32Array(rows), new Int32Array(rows)];
  const [isGroup, hasMembers] = [new Uint8Array(rows), new Uint8Array(rows)];
  const attrNames = new Set(earlier?.attrNames);
  const known = earlier?.released.length ?? 0;
  if (earlier) {
    released.set(earlier.released);
    born.set(earlier.born);
    isGroup.set(earlier.isGroup);
    for (const entity of earlier.withMembers) if (attrRows[entity] < known) hasMembers[attrRows[entity]] = 1;
  }
  for (let row = known; row < rows; row++) {
    const attrs = JSON.parse(stringAt(attrSets, row));
    released[row] = parseDay(attrs[rules.attrs.released]);
    born[row] = parseDay(attrs[rules.attrs.born]);
    const kind = attrs[rules.attrs.kind];
    isGroup[row] = Number(typeof kind === "string" && kind.toLowerCase() === rules.attrs.group);
    hasMembers[row] = Number(Array.isArray(attrs[rules.attrs.members]));
    for (const name in attrs) attrNames.add(name);
  }
  const withMembers = new IntList();
  for (let entity = 0; entity < catalog.size; entity++) if (hasMembers[attrRows[entity]]) withMembers.push(entity);
  return { roles, released, born, isGroup, withMembers: withMembers.toArray(), attrNames: [...attrNames] };
}
