import type { Entity } from "../../../contracts/entity.ts";
import { NamedropError } from "../../../contracts/errors.ts";
import type { Fields } from "../../../contracts/json.ts";
import { Role } from "../../../core/domain/rules.ts";
import { nameWords } from "../../../core/spot/dictionary.ts";
import { digest } from "../../../core/tables/digest.ts";
import { deriveId, nameKey } from "./ids.ts";
import type { Reference, Row } from "./row.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** Is given a problem with a row, and the row's line. */
export interface RosterReport {
  fail(error: NamedropError, line: number): void;
  warn(message: string, line: number): void;
}

const compare = (a: string, b: string): number => (a < b ? -1 : Number(a > b));
const contentOf = (row: Row): string => JSON.stringify({ ...row, line: 0 });
const compareRows = (a: Row, b: Row): number =>
  compare(a.name, b.name) ||
  compare(a.owners[0]?.name ?? "", b.owners[0]?.name ?? "") ||
  compare(contentOf(a), contentOf(b));
const union = (lists: string[][]): string[] => [...new Set(lists.flat())];

function push<T>(groups: Map<string, T[]>, key: string, item: T): void {
  const group = groups.get(key);
  if (!group) groups.set(key, [item]);
  else if (group.at(-1) !== item) group.push(item);
}

/** The ways to call an entity of a type under an owner, surest first. */
const callings = (type: string, owner: string, name: string): string[] => [
  `${type}\n${owner}\n=${nameKey(name)}`,
  `${type}\n${owner}\n~${nameWords(name).join("")}`,
];

/** Whether two rows give different values for one attribute. Lists add up. */
function disagree(rows: Row[]): boolean {
  const seen = new Map<string, string>();
  return rows.some(({ attrs }) =>
    Object.entries(attrs).some(([name, value]) => {
      if (Array.isArray(value)) return false;
      const text = JSON.stringify(value).toLowerCase();
      seen.getOrInsert(name, text);
      return seen.get(name) !== text;
    }),
  );
}

/** Of several values for one attribute, lists are joined and otherwise the least is taken: the earliest date. */
function mergeAttrs(rows: Row[]): Fields {
  const attrs: Fields = {};
  for (const [name, value] of rows.flatMap((row) => Object.entries(row.attrs))) {
    const held = attrs[name];
    if (Array.isArray(held) && Array.isArray(value)) attrs[name] = union([held, value]);
    else if (!Object.hasOwn(attrs, name) || String(value) < String(held)) attrs[name] = value;
  }
  return attrs;
}

/** Makes entities of rows: derives ids, joins repeated rows, and finds or creates the parents that rows name. */
export class Roster {
  private readonly vocabulary: Vocabulary;
  private readonly report: RosterReport;
  private readonly made: Entity[] = [];
  private readonly ids = new Set<string>();
  private readonly byCalling = new Map<string, string[]>();

  /** Rows may name the `known` entities too. */
  constructor(vocabulary: Vocabulary, report: RosterReport, known: Iterable<Entity>) {
    this.vocabulary = vocabulary;
    this.report = report;
    for (const entity of known) this.index(entity);
  }

  /** Uses the rows up. The result does not depend on their order. */
  entities(rows: Row[]): Entity[] {
    this.scalePopularity(rows);
    rows.sort(compareRows);
    const { vocabulary } = this;
    // A row of a type that the domain does not know comes last, with the works.
    const stage = ({ type }: Row): number => (vocabulary.roleOf(type) < 0 ? Role.Work : vocabulary.roleOf(type));
    for (const role of Object.values(Role)) this.add(rows.filter((row) => stage(row) === role));
    return this.made.sort((a, b) => compare(a.id, b.id));
  }

  private scalePopularity(rows: Row[]): void {
    const large = rows.find(({ popularity = 0 }) => popularity > 1);
    if (!large) return;
    const small = rows.find(({ popularity = 0 }) => !Number.isInteger(popularity));
    if (small) this.fail(`popularity: over 1, while line ${small.line} has a fraction; use one scale`, large);
    this.report.warn("popularity is over 1, so the whole column is read as 0 to 100", large.line);
    for (const row of rows) row.popularity &&= row.popularity / 100;
  }

  private add(rows: Row[]): void {
    const groups = new Map<string, Row[]>();
    for (const row of rows) {
      const owners = row.owners.map((owner) => this.resolve(owner, undefined, row));
      const [owner = row.parents[0]] = owners;
      const collections = row.collections.map((collection) => this.resolve(collection, owner, row));
      row.parents = union([owners, row.parents, collections]);
      if (row.id === undefined) push(groups, this.idFor(row, owner), row);
      else this.create(row.id, [row]);
    }
    for (const [id, same] of groups) {
      // An owner has one work of a title. Other namesakes, such as self-titled collections, differ in their metadata.
      const isOwnedWork = same[0].parents.length > 0 && this.vocabulary.roleOf(same[0].type) !== Role.Collection;
      if (isOwnedWork || !disagree(same)) this.create(id, same);
      else {
        const namesakes = new Map<string, Row[]>();
        for (const row of same) push(namesakes, `${id}~${digest([JSON.stringify(row.attrs)]).slice(0, 8)}`, row);
        for (const [longId, namesake] of namesakes) this.create(longId, namesake);
        const { name, line } = same[0];
        this.report.warn(`rows for "${name}" differ in their details, so they are ${namesakes.size} entities`, line);
      }
    }
  }

  private idFor({ type, name }: Reference, owner?: string): string {
    if (owner === undefined) return deriveId(type, [name]);
    const ownerPath = owner.replace(`${this.vocabulary.typeFor(Role.Owner)}:`, "");
    return deriveId(type, [name]).replace(":", () => `:${ownerPath}/`);
  }

  /** The id of what a row names, which is created if it has no row of its own. */
  private resolve(reference: Reference, owner: string | undefined, row: Row): string {
    const { type, name } = reference;
    const named = callings(type, owner ?? "", name).map((calling) => this.byCalling.get(calling));
    const found = named[0] ?? (this.ids.has(name) ? [name] : named[1]);
    if (found && found.length > 1) {
      this.fail(`${type}: "${name}" fits ${found.length} rows; give those rows an id, and write that id here`, row);
    }
    if (found) return found[0];
    const id = this.idFor(reference, owner);
    const parents = owner === undefined ? [] : [owner];
    this.create(id, [{ ...row, type, name, aliases: [], parents, popularity: undefined, attrs: {} }]);
    return id;
  }

  private create(id: string, rows: Row[]): void {
    const [{ type, name }] = rows;
    if (this.ids.has(id)) this.fail(`the id ${JSON.stringify(id)} is used twice`, rows[0]);
    const rated = rows.flatMap(({ popularity }) => popularity ?? []);
    const entity = {
      id,
      type,
      name,
      aliases: union(rows.map((row) => row.aliases)),
      parents: union(rows.map((row) => row.parents)),
      popularity: rated.length > 0 ? rated.reduce((a, b) => Math.max(a, b)) : undefined,
      attrs: mergeAttrs(rows),
    };
    this.made.push(entity);
    this.index(entity);
  }

  private index({ id, type, name, aliases, parents }: Entity): void {
    this.ids.add(id);
    const role = this.vocabulary.roleOf(type);
    if (role !== Role.Owner && role !== Role.Collection) return;
    const owner = role === Role.Owner ? "" : (parents?.[0] ?? "");
    const loose = (aliases ?? []).map((alias) => callings(type, owner, alias)[1]);
    for (const calling of [...callings(type, owner, name), ...loose]) push(this.byCalling, calling, id);
  }

  private fail(cause: string, { line }: Row): void {
    this.report.fail(new NamedropError("BAD_ENTITY", cause), line);
  }
}
