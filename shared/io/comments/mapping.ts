import { NamedropError } from "../../contracts/errors.ts";
import { type Fields, foldKey } from "../../contracts/json.ts";
import type { Columns } from "../files/rows/header.ts";
import { at, type Format, isSet, Skipped, word } from "./format.ts";
import { htmlToText } from "./html.ts";

const OWN_NAMES = "id text html about author source thread createdAt updatedAt each private deleted".split(" ");

/** A key that holds dots, as a column's heading may, comes before the path that it spells. */
function getter(path: string): (record: unknown) => unknown {
  const keys = path
    .replace(/^\$\./, "")
    .split(/[.[\]]+/)
    .filter(Boolean);
  return (record) => at(record, path) ?? at(record, ...keys);
}

/** Splits `path`, `path=a|b` or `path!=a|b`. */
const splitCondition = (condition: string): (string | undefined)[] =>
  condition.split(/(!?=)(.*)/, 3).map((part) => part.trim());

function tester(condition = ""): (record: unknown) => boolean {
  const [path, operator, values] = splitCondition(condition);
  if (!path) return () => false;
  const get = getter(path);
  if (values === undefined) return (record) => isSet(get(record));
  const words = values.split("|").map(word);
  return (record) => words.includes(word(get(record))) === (operator === "=");
}

/** The format that `name=path` settings describe. */
export function mappedFormat(settings: string[]): Format & { columns: Columns; hasPrivate: boolean } {
  const mapping = new Map<string, string>();
  for (const setting of settings) {
    const [given, path] = setting.split(/=(.*)/, 2).map((part) => part.trim());
    const name = OWN_NAMES.find((own) => foldKey(own) === foldKey(given)) ?? given;
    if (mapping.has(name)) throw new NamedropError("BAD_SETTING", `--field: ${name} is mapped twice`);
    mapping.set(name, path);
  }
  const { each, private: privateIf, deleted: deletedIf, ...paths } = Object.fromEntries(mapping);
  const textPath = paths.text ?? paths.html;
  if (!textPath) throw new NamedropError("BAD_SETTING", "--field: map the text too, as in --field text=body");
  const getters = Object.entries(paths).map(([name, path]) => [name, getter(path)] as const);
  const [isPrivate, isDeleted] = [tester(privateIf), tester(deletedIf)];
  const getEach = each === undefined ? undefined : getter(each);
  const headings = [
    ...Object.values(paths),
    ...[privateIf, deletedIf].flatMap((test) => (test ? [splitCondition(test)[0] as string] : [])),
  ];

  return {
    hasPrivate: privateIf !== undefined,
    columns: {
      fieldOf: (heading) => headings.find((path) => foldKey(path) === foldKey(heading)),
      suffice: (fields) => headings.every((heading) => fields.includes(heading)),
      needs: `the columns ${headings.join(", ")}`,
    },
    unwrap(payload) {
      const posts = getEach ? getEach(payload) : [payload];
      if (Array.isArray(posts)) return posts;
      throw new NamedropError("BAD_COMMENT", `${each}: expected a list`);
    },
    read(post) {
      const { html, ...fields }: Fields = Object.fromEntries(getters.map(([name, get]) => [name, get(post)]));
      const reason = isPrivate(post) ? "private" : isDeleted(post) ? "deleted" : undefined;
      if (reason) return new Skipped(reason, fields.id, fields.source);
      fields.text ??= typeof html === "string" ? htmlToText(html) : html;
      if (fields.text == null) throw new NamedropError("BAD_COMMENT", `text: nothing is at ${textPath}`);
      return fields;
    },
  };
}
