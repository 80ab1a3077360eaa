import { type ErrorCode, NamedropError } from "../../contracts/errors.ts";
import { decodeText } from "../../contracts/json.ts";
import { Labeller } from "../../core/discover/grammar/labeller.ts";
import { type GrammarRules, readGrammarRules } from "../../core/discover/grammar/rules.ts";
import { type CrfModel, readCrfModel } from "../../core/discover/grammar/tag.ts";
import { DOMAIN_FILES } from "../../core/domain/read-domain.ts";
import { type Rules, rulesSchema } from "../../core/domain/rules.ts";
import { entitiesOf, readCatalog } from "../catalogs/catalog-file.ts";
import { readWhole } from "../files/files.ts";
import { domainFile } from "./domains.ts";

export interface GrammarSource {
  domain?: string;
  /** A file, or what one would hold. Without a `domain` beside it, it starts with no names. */
  grammar?: string | object;
  /** Each a file or the names themselves. A file without a type gives each name's own. */
  lists?: { type?: string; names: string | Iterable<string> }[];
  crf?: string;
}

async function readJson<T>(path: string, code: ErrorCode, read: (json: unknown) => T): Promise<T> {
  const bytes = await readWhole(path);
  try {
    return read(JSON.parse(decodeText(bytes)));
  } catch (cause) {
    const newer = cause instanceof NamedropError && cause.code === "BAD_FORMAT";
    throw new NamedropError(newer ? cause.code : code, `cannot use ${path}: ${(cause as Error).message}`, { cause });
  }
}

const ownFile = ({ domain, grammar }: GrammarSource, part: keyof typeof DOMAIN_FILES): string | undefined =>
  grammar && !domain ? undefined : domainFile(domain, part);

async function readRules(source: GrammarSource): Promise<GrammarRules> {
  const grammar = source.grammar ?? ownFile(source, "grammar");
  if (!grammar) {
    throw new NamedropError(
      "BAD_DOMAIN",
      `${source.domain ?? "music"} has no ${DOMAIN_FILES.grammar}; give one with --grammar`,
    );
  }
  return typeof grammar === "string" ? readJson(grammar, "BAD_DOMAIN", readGrammarRules) : readGrammarRules(grammar);
}

/** The names of a catalog file by type. Those without a type have the first of `types`. */
async function readNames(path: string, types: string[]): Promise<Map<string, string[]>> {
  const roles = Object.fromEntries(types.map((type) => [type, "owner"]));
  const rules: Rules = rulesSchema.parse({ format: 1, name: "lists", types: roles });
  const lists = new Map<string, string[]>();
  for (const { type, name, aliases } of entitiesOf(await readCatalog(path, rules))) {
    lists.getOrInsert(type, []).push(name, ...(aliases ?? []));
  }
  return lists;
}

/** A grammar's rules, and its lists as they were written. */
export async function readGrammar(source: GrammarSource): Promise<[GrammarRules, Record<string, string[]>]> {
  const rules = await readRules(source);
  const types = [rules.type, ...rules.trust];
  const given = new Map<string, string[]>();
  for (const { type, names } of source.lists ?? []) {
    const read =
      typeof names === "string"
        ? await readNames(names, type ? [type] : types)
        : [[type ?? rules.type, [...names]] as const];
    for (const [own, list] of read) given.set(type ?? own, (given.get(type ?? own) ?? []).concat(list));
  }
  const shipped = ownFile(source, "names");
  return [rules, Object.fromEntries([...(shipped ? await readNames(shipped, types) : []), ...given])];
}

export async function openLabeller(source: GrammarSource): Promise<Labeller> {
  const labeller = new Labeller(...(await readGrammar(source)));
  if (labeller.grammar.patterns.length === 0) {
    const { type, heads } = labeller.grammar.rules;
    const cause = `the grammar has no patterns: give a list of ${type} names that hold words of the class ${heads.join(" or ")}`;
    throw new NamedropError("BAD_DOMAIN", cause);
  }
  return labeller;
}

/** The given CRF, or the domain's if that was trained with this grammar and knows every list's type. */
export async function openCrfModel(source: GrammarSource, { lists }: Labeller): Promise<CrfModel | undefined> {
  if (source.crf) return readJson(source.crf, "BAD_MODEL", readCrfModel);
  const path = source.grammar ? undefined : ownFile(source, "crf");
  const model = path === undefined ? undefined : await readJson(path, "BAD_MODEL", readCrfModel);
  return lists.types.every((type) => model?.crf.labels.includes(`U-${type}`)) ? model : undefined;
}
