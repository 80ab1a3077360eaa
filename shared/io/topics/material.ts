import { existsSync } from "node:fs";
import { join } from "node:path";
import { NamedropError } from "../../contracts/errors.ts";
import { type Fields, foldKey, isFields, isMissing } from "../../contracts/json.ts";
import { checkLimit, MAX_TEXT_LENGTH } from "../../contracts/limits.ts";
import { foldWords } from "../../core/text/tokenize.ts";
import { domainFolder, shippedDomains } from "../domain/domains.ts";
import { describePath } from "../files/files.ts";
import type { Columns } from "../files/rows/header.ts";
import { readRows } from "../files/rows/rows.ts";

export interface Topic {
  id: string;
  terms: string[];
}

export interface TopicLabel {
  text: string;
  /** Empty for a comment that is on none of the topics. */
  topics: string[];
}

const MAX_TERM_WORDS = 6;
const MAX_ID_LENGTH = 200;
const NO_TOPIC = /^(?:none|other)$/i;

/** Columns, and the keys of JSON records, by the headings that people give them. All are needed. */
function columnsOf(headings: Record<string, string>): Columns {
  const fields = Object.keys(headings);
  return {
    fieldOf: (heading) => fields.find((field) => headings[field].split(" ").includes(foldKey(heading))),
    suffice: (found) => fields.every((field) => found.includes(field)),
    needs: `the columns ${fields.join(" and ")}`,
  };
}

const LABEL_COLUMNS = columnsOf({
  text: "text comment body message content",
  label: "label labels topic topics category class",
});
const TAXONOMY_COLUMNS = columnsOf({ topic: "topic id name label", terms: "terms term words keywords" });

function fieldOf(record: Fields, columns: Columns, field: string): unknown {
  const key = field in record ? field : Object.keys(record).find((heading) => columns.fieldOf(heading) === field);
  return key && record[key];
}

async function readAll<T>(path: string, columns: Columns, parse: (record: Fields) => T): Promise<T[]> {
  const batches = readRows(path, columns, (record) => {
    if (isFields(record)) return parse(record);
    throw new NamedropError("BAD_LABELS", `expected a record with ${columns.needs}`);
  });
  const rows = (await Array.fromAsync(batches)).flat();
  if (rows.length === 0) throw new NamedropError("BAD_LABELS", `${describePath(path)} is empty`);
  return rows;
}

/** A list, or text with `separator` between its items. */
function listOf(value: unknown, field: string, separator: RegExp): string[] {
  return [value].flat().flatMap((item) => {
    if (isMissing(item)) return [];
    if (typeof item !== "string" && typeof item !== "number") {
      throw new NamedropError("BAD_LABELS", `${field}: expected text, or a list of texts`);
    }
    const parts = Array.isArray(value) ? [String(item)] : String(item).split(separator);
    return parts.map((part) => part.normalize("NFC").trim().replace(/\s+/g, " ")).filter(Boolean);
  });
}

function idsOf(value: unknown, field: string): string[] {
  const ids = listOf(value, field, /[;|]/);
  for (const id of ids) checkLimit(id.length, MAX_ID_LENGTH, `characters in its ${field}`);
  return ids;
}

/** A record without a label has not been labelled yet: only `none`, `other` or an empty list says that it has no topic. */
export async function readTopicLabels(path: string): Promise<{ labels: TopicLabel[]; unlabelled: string[] }> {
  const rows = await readAll(path, LABEL_COLUMNS, (record) => {
    const [text, label] = ["text", "label"].map((field) => fieldOf(record, LABEL_COLUMNS, field));
    if (typeof text !== "string") throw new NamedropError("BAD_LABELS", 'expected {"text":"...","label":"..."}');
    checkLimit(text.length, MAX_TEXT_LENGTH, "characters of text");
    return { text, topics: isMissing(label) ? undefined : idsOf(label, "label").filter((id) => !NO_TOPIC.test(id)) };
  });
  const labels = rows.filter((row): row is TopicLabel => row.topics !== undefined);
  if (labels.length === 0) throw new NamedropError("BAD_LABELS", `no record of ${describePath(path)} has a label`);
  return { labels, unlabelled: rows.filter(({ topics }) => !topics).map(({ text }) => text) };
}

function readTopic(name: unknown, words: unknown): Topic {
  const [id, ...more] = idsOf(name, "topic");
  if (!id || more.length > 0 || NO_TOPIC.test(id)) {
    throw new NamedropError("BAD_LABELS", "topic: expected one name, without ; or |, and neither none nor other");
  }
  const terms = listOf(words, "terms", /[,;|\n]/);
  const misfit = terms.find((term) => foldWords(term).length === 0 || foldWords(term).length > MAX_TERM_WORDS);
  if (misfit) {
    throw new NamedropError(
      "BAD_LABELS",
      `"${misfit}": a term has 1 to ${MAX_TERM_WORDS} words; put commas between terms`,
    );
  }
  return { id, terms };
}

/** The taxonomy of a shipped domain, or the given file. */
export function taxonomyPath(nameOrPath: string): string {
  const shipped = shippedDomains().includes(nameOrPath) && join(domainFolder(nameOrPath), "topics.json");
  return shipped && existsSync(shipped) ? shipped : nameOrPath;
}

/** Reads records of a topic and its terms, or an object of terms by topic. */
export async function readTaxonomy(path: string): Promise<Topic[]> {
  const read = (record: Fields): Topic[] => {
    const [topic, terms] = ["topic", "terms"].map((field) => fieldOf(record, TAXONOMY_COLUMNS, field));
    if (terms !== undefined || (topic !== undefined && !Array.isArray(topic))) return [readTopic(topic, terms)];
    return Object.entries(record).flatMap(([id, words]) =>
      Array.isArray(words) && words.length > 0 && words.every(isFields) ? words.flatMap(read) : [readTopic(id, words)],
    );
  };
  return (await readAll(path, TAXONOMY_COLUMNS, read)).flat();
}
