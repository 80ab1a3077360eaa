import { NamedropError } from "../../shared/contracts/errors.ts";
import type { Settings } from "../../shared/contracts/settings.ts";
import type { CompiledCatalog } from "../../shared/core/catalog/compile.ts";
import { Stat } from "../../shared/core/domain/usage.ts";
import { FORM, NO_NAME } from "../../shared/core/spot/dictionary.ts";
import { KINDS, kindOf } from "../../shared/core/spot/form.ts";
import { foldWords } from "../../shared/core/text/tokenize.ts";
import { type OpenCatalog, openCatalogs } from "../../shared/io/catalogs/open-catalogs.ts";
import { withStore } from "../../shared/io/redis/store.ts";
import { catalogsIn } from "./restrictions.ts";
import { catalogReport } from "./terminal.ts";

/** A name is an everyday word if other talk has it so often, in a million words. */
export const EVERYDAY_RATE = 5;

export interface Named {
  id: string;
  type: string;
  name: string;
  owner: string;
  /** Uses in a million words of talk on other subjects. */
  everydayRate: number;
}

export interface Stats {
  name: string;
  version: string;
  domain: string;
  entities: number;
  types: Record<string, number>;
  /** How many entities have each optional field and attribute. */
  fields: Record<string, number>;
  /** How many entities have a name or alias that is an everyday word. */
  everydayNames: number;
  riskiest: Named[];
}

/** The given files, or else the catalogs in Redis. */
export async function catalogsToShow(
  settings: Pick<Settings, "catalog" | "domain" | "usage" | "dateOrder" | "redisUrl" | "namespace">,
): Promise<OpenCatalog[]> {
  if (settings.catalog.length > 0) return openCatalogs(settings, catalogReport);
  const hint = "to look at a file, give --catalog FILE";
  const catalogs = await withStore(settings, (store) => catalogsIn(store, settings)).catch((error) => {
    throw error.code === "REDIS_FAILED" ? new NamedropError(error.code, `${error.message}; ${hint}`) : error;
  });
  if (catalogs.length === 0) throw new NamedropError("NO_CATALOG", `Redis holds no catalog; ${hint}`);
  return catalogs;
}

function everydayRate({ usage }: CompiledCatalog, text: string): number {
  return Math.round(Math.expm1(usage.stat(usage.ofWords(foldWords(text)), Stat.OrdinaryRate))) / 10;
}

function named(compiled: CompiledCatalog, entity: number, spelling: string): Named {
  const { catalog } = compiled;
  const owner = catalog.owner(entity);
  return {
    id: catalog.id(entity),
    type: catalog.type(entity),
    name: catalog.name(entity),
    owner: owner === entity ? "" : catalog.name(owner),
    everydayRate: everydayRate(compiled, spelling),
  };
}

export function statsOf({ name, compiled, domain }: OpenCatalog, limit: number): Stats {
  const { catalog } = compiled;
  const [types, fields] = [new Map<string, number>(), new Map<string, number>()];
  const count = (counts: Map<string, number>, key: string): unknown => counts.set(key, (counts.get(key) ?? 0) + 1);
  const risky = new Map<string, Named>();
  let everydayNames = 0;
  for (const entity of catalog.entities.toSorted()) {
    const { type, name, aliases, parents, popularity, attrs } = catalog.entity(entity);
    count(types, type);
    const present = { aliases: aliases?.[0], parents: parents?.[0], popularity, ...attrs };
    for (const [field, value] of Object.entries(present)) if (value != null) count(fields, field);
    const spellings = [name, ...(aliases ?? [])].filter((text) => everydayRate(compiled, text) >= EVERYDAY_RATE);
    if (spellings.length > 0) everydayNames++;
    for (const text of spellings)
      risky.set(foldWords(text).join(" "), { ...named(compiled, entity, text), name: text });
  }
  return {
    name,
    version: compiled.version,
    domain: domain.name,
    entities: catalog.entities.length,
    types: Object.fromEntries([...types].sort()),
    fields: Object.fromEntries([...fields].sort()),
    everydayNames,
    riskiest: [...risky.values()].sort((a, b) => b.everydayRate - a.everydayRate).slice(0, limit),
  };
}

/** The entity with this id, those that the text is a spelling of, and then those whose name holds it. */
export function search(compiled: CompiledCatalog, text: string, limit: number): (Named & { match: string })[] {
  const { catalog, dictionary } = compiled;
  const matches = new Map<number, string>();
  if (catalog.find(text) >= 0) matches.set(catalog.find(text), "id");
  for (let posting = dictionary.find(text); posting !== NO_NAME; posting = dictionary.next(posting)) {
    matches.set(dictionary.postings[posting], KINDS[kindOf(dictionary.postings[posting + FORM])]);
  }
  const part = foldWords(text).join(" ");
  const holders: number[] = [];
  for (const entity of part !== "" && matches.size < limit ? catalog.entities.toSorted() : []) {
    if (!matches.has(entity) && ` ${foldWords(catalog.name(entity)).join(" ")}`.includes(` ${part}`))
      holders.push(entity);
  }
  const { level } = compiled.index.standing;
  for (const entity of holders.sort((a, b) => level[b] - level[a])) matches.set(entity, "part");
  return [...matches].slice(0, limit).map(([entity, match]) => {
    const spelling = match === "id" || match === "part" ? catalog.name(entity) : text;
    return { ...named(compiled, entity, spelling), match };
  });
}
