import { type ErrorCode, NamedropError } from "../../contracts/errors.ts";
import { decodeText } from "../../contracts/json.ts";
import { validate } from "../../contracts/validate.ts";
import { SentimentReader } from "../annotate/sentiment/sentiment.ts";
import { SpamFilter } from "../annotate/spam/spam.ts";
import { type Model, readModel } from "../disambiguate/model.ts";
import { readGrammarRules } from "../discover/grammar/rules.ts";
import { digest } from "../tables/digest.ts";
import type { Domain } from "./domain.ts";
import { languageSchema, rulesSchema } from "./rules.ts";

/** The files of a domain's folder. */
export const DOMAIN_FILES = {
  rules: "domain.json",
  language: "language.json",
  sentiment: "sentiment.json",
  spam: "spam.json",
  usage: "usage.json.gz",
  model: "model.json",
  tagger: "tagger.json.gz",
  examples: "examples.txt",
  names: "names.csv",
  grammar: "grammar.json",
  crf: "crf.json",
} as const;

export type DomainFiles = Partial<Record<keyof typeof DOMAIN_FILES | "learned", Buffer>>;

function read<T>(files: DomainFiles, file: keyof typeof DOMAIN_FILES, code: ErrorCode, parse: (json: unknown) => T): T {
  try {
    const bytes = files[file];
    if (!bytes) throw new Error("the file is missing");
    return parse(JSON.parse(decodeText(bytes)));
  } catch (cause) {
    const what = file === "model" ? "the model" : `the domain's ${DOMAIN_FILES[file]}`;
    throw new NamedropError(code, `cannot use ${what}: ${(cause as Error).message}`, { cause });
  }
}

export const readModelFile = (model: Buffer): Model => read({ model }, "model", "BAD_MODEL", readModel);

export function readDomain(files: DomainFiles): Domain {
  const rules = read(files, "rules", "BAD_DOMAIN", (json) => validate(rulesSchema, json, "BAD_DOMAIN"));
  const language = read(files, "language", "BAD_DOMAIN", (json) => validate(languageSchema, json, "BAD_DOMAIN"));
  const grammar = files.grammar && read(files, "grammar", "BAD_DOMAIN", readGrammarRules);
  const notes = grammar?.notes && grammar;
  const indexVersion = digest([JSON.stringify([rules.types, rules.attrs, language, notes]), files.usage ?? ""]);
  return {
    name: rules.name,
    version: digest([indexVersion, JSON.stringify(rules), files.sentiment ?? "", files.spam ?? ""]),
    indexVersion,
    rules,
    language,
    notes,
    usage: files.usage,
    learned: files.learned,
    tagger: files.tagger,
    examples: files.examples?.toString() ?? "",
    model: files.model && readModelFile(files.model),
    sentiment: read(files, "sentiment", "BAD_DOMAIN", (json) => new SentimentReader(json)),
    spam: read(files, "spam", "BAD_DOMAIN", (json) => new SpamFilter(json)),
  };
}
