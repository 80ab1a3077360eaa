import { MAX_NAME_LENGTH } from "../../../contracts/entity.ts";
import { NamedropError } from "../../../contracts/errors.ts";
import { type Fields, isFields, isMissing, parseJson } from "../../../contracts/json.ts";
import { type DateOrder, readDate } from "../../../contracts/time.ts";
import { Role } from "../../../core/domain/rules.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** What people and spreadsheets write for a value that they do not have. */
const UNKNOWN = /^(?:[-–—?]+|#?n\/a|nan|null|unknown|tb[adc])$/i;
/** The last days of a month take the long way. */
const CLEAN_DATE = /^\d{4}(?:-(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|1\d|2[0-8]))?)?$/;
const TOTAL = /^(?:grand |sub)?totals?:?$/i;

/** A parent as a row gives it: by name, or by id. */
export interface Reference {
  type: string;
  name: string;
}

/** One row of a roster, tidied. */
export interface Row {
  line: number;
  id?: string;
  type: string;
  name: string;
  aliases: string[];
  owners: Reference[];
  collections: Reference[];
  /** Ids. */
  parents: string[];
  /** On the scale that the file uses. */
  popularity?: number;
  attrs: Fields;
}

const bad = (cause: string): NamedropError => new NamedropError("BAD_ENTITY", cause);
const isUnknown = (value: unknown): boolean => isMissing(value) || UNKNOWN.test(String(value).trim());

function readText(value: unknown, field: string): string {
  if (typeof value !== "string" && typeof value !== "number") throw bad(`${field}: expected text`);
  const text = String(value)
    .normalize()
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  if (text.length > MAX_NAME_LENGTH) throw bad(`${field}: longer than ${MAX_NAME_LENGTH} characters`);
  return text;
}

/** Semicolons, bars and line breaks part the items. So do commas, if allowed and there are none of those. */
function readList(value: unknown, field: string, commas: boolean): string[] {
  if (isMissing(value)) return [];
  const list = typeof value === "string" && /^\[\s*".*"\s*\]$/s.test(value) ? parseJson(value) : value;
  const separator = commas && !/[;|\n]/.test(String(list)) ? "," : /[;|\n]/;
  const items = typeof list === "string" ? list.split(separator) : [list].flat();
  return items.map((item) => readText(item, field)).filter((item) => item !== "" && !/^(?:-|#?n\/a)$/i.test(item));
}

function readPopularity(value: unknown): number | undefined {
  if (isUnknown(value)) return undefined;
  const written = String(value).normalize("NFKC").trim().replace(",", ".");
  const popularity = written.endsWith("%") ? Number(written.slice(0, -1)) / 100 : Number(written);
  if ((popularity >= 0 && popularity <= 1) || (Number.isInteger(popularity) && popularity > 1 && popularity <= 100)) {
    return popularity;
  }
  throw bad("popularity: expected a number from 0 to 1, or a whole number up to 100");
}

/** Rewrites the dates among an entity's attributes as `YYYY[-MM[-DD]]`. */
export function tidyDates(attrs: Fields, { dates }: Vocabulary, order?: DateOrder): void {
  for (const name of dates) {
    const date = attrs[name];
    if (date === undefined || (typeof date === "string" && CLEAN_DATE.test(date))) continue;
    try {
      if (isUnknown(date)) delete attrs[name];
      else attrs[name] = readDate(date, name, order);
    } catch (error) {
      throw bad((error as Error).message.replace("2009-10-29, or an epoch time", "2009-10-29, 2009-10 or 2009"));
    }
  }
}

function readAttrs(cells: Fields, vocabulary: Vocabulary, order?: DateOrder): Fields {
  const { attrs: names, roster } = vocabulary.rules;
  const attrs: Fields = {};
  for (const [name, value] of Object.entries(cells).sort(([a], [b]) => (a < b ? -1 : 1))) {
    if (isUnknown(value)) continue;
    if (name === names.members || roster.lists.includes(name)) attrs[name] = readList(value, name, true);
    else if (typeof value !== "string") attrs[name] = value;
    else attrs[name] = /^-?\d/.test(value) && String(Number(value)) === value ? Number(value) : value.normalize();
  }
  tidyDates(attrs, vocabulary, order);
  return attrs;
}

/** Reads a row of a table, or an object of the same fields. */
export function readRow(record: unknown, line: number, vocabulary: Vocabulary, order?: DateOrder): Row {
  if (!isFields(record)) throw bad('expected an object such as {"name":"..."}');
  const cells: Fields = Object.create(null);
  const byRole: Reference[][] = [[], [], []];
  for (const [heading, value] of Object.entries(record)) {
    if (isMissing(value)) continue;
    const known = vocabulary.fieldOf(heading);
    // Of two headings with one meaning, the field's own name wins.
    const isSpare = known === undefined || (known !== heading && known in record);
    const field = isSpare ? vocabulary.attrOf(heading) : known;
    const role = isSpare ? -1 : vocabulary.roleOf(field);
    if (role < 0) cells[field] ??= value;
    else {
      const names = role === Role.Owner || Array.isArray(value) ? readList(value, field, false) : [value];
      byRole[role].push(...names.map((name) => ({ type: field, name: readText(name, field) })));
    }
  }
  const { id, type: givenType, name: givenName, aliases, parents, popularity, attrs = {}, ...others } = cells;
  if (!isFields(attrs)) throw bad("attrs: expected an object");
  const type = givenType === undefined ? undefined : vocabulary.readType(readText(givenType, "type"));
  const self =
    givenName === undefined ? takeSelf(byRole, type) : nameSelf(readText(givenName, "name"), type, byRole, vocabulary);
  if (!self?.name) throw bad("name: missing");
  if (type === undefined && TOTAL.test(self.name) && Object.values(record).some((cell) => Number(cell) > 0)) {
    throw bad("this looks like a row of totals; remove it, or give it a type");
  }
  const role = vocabulary.roleOf(self.type);
  return {
    line,
    id: id === undefined ? undefined : readText(id, "id"),
    ...self,
    // Where the name holds a comma, so may its aliases.
    aliases: readList(aliases, "aliases", !self.name.includes(",")),
    owners: role === Role.Owner ? [] : byRole[Role.Owner],
    collections: role === Role.Owner || role === Role.Collection ? [] : byRole[Role.Collection],
    parents: readList(parents, "parents", false),
    popularity: readPopularity(popularity),
    attrs: readAttrs({ ...others, ...attrs }, vocabulary, order),
  };
}

/** Without a name, a row is what its most specific column names. */
function takeSelf(byRole: Reference[][], type?: string): Reference | undefined {
  const named = byRole.findLast((references) => references.some((each) => each.type === (type ?? each.type)));
  if (named && named.length > 1) throw bad(`${named[0].type}: expected one name; give each its own row`);
  return named?.[0];
}

/** Without a type, a name is a work if it has an owner of another name or a collection, and else an owner. */
function nameSelf(name: string, type: string | undefined, byRole: Reference[][], vocabulary: Vocabulary): Reference {
  const isWork = byRole[Role.Collection].length > 0 || byRole[Role.Owner].some((owner) => owner.name !== name);
  return { type: type ?? vocabulary.typeFor(isWork ? Role.Work : Role.Owner), name };
}
