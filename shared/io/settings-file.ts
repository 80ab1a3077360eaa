import { dirname, resolve } from "node:path";
import { NamedropError } from "../contracts/errors.ts";
import { decodeText, foldKey, isFields } from "../contracts/json.ts";
import { SETTINGS, type Setting, type SettingName, type SettingsFile } from "../contracts/settings.ts";
import { readWhole } from "./files/files.ts";

const NAMES = Object.keys(SETTINGS) as SettingName[];

/** `inputTopic`, `input-topic` and `INPUT_TOPIC` are one setting, and one that repeats may be in the plural. */
function settingOf(key: string): SettingName | undefined {
  const folded = foldKey(key);
  return NAMES.find((name) => {
    const { separator }: Setting = SETTINGS[name];
    return folded === name.toLowerCase() || (separator !== undefined && folded === `${name}s`);
  });
}

/** A value as its flag would give it. An object's entries are `name=value` items. */
function asFlag(name: SettingName, given: unknown, folder: string): string | string[] | undefined {
  const { separator, value = "" }: Setting = SETTINGS[name];
  const items =
    isFields(given) && name === "field" ? Object.entries(given).map((pair) => pair.join("=")) : [given].flat();
  if (items.some((item) => typeof item === "object")) return undefined;
  const isPath = (item: string): boolean => value === "file" || (value.endsWith("dir") && /[./\\]/.test(item));
  const texts = items
    .map((item) => String(item).trim())
    .map((item) => (item && isPath(item) ? resolve(folder, item) : item));
  if (separator) return texts;
  return texts.length === 1 || value.endsWith("...") ? texts.join(",") : undefined;
}

/** Reads a JSON object of settings. Its paths start from its own folder. */
export async function readSettingsFile(path: string): Promise<SettingsFile> {
  const bad = (cause: string): NamedropError => new NamedropError("BAD_SETTING", `${path}: ${cause}`);
  const bytes = await readWhole(path);
  let settings: unknown;
  try {
    settings = JSON.parse(decodeText(bytes));
  } catch (error) {
    // V8's message may quote the text, which may hold a password.
    const position = /at position (\d+)/.exec((error as Error).message);
    const line = position ? ` on line ${bytes.toString().slice(0, +position[1]).split("\n").length}` : "";
    throw bad(
      error instanceof NamedropError
        ? error.message
        : `not valid JSON${line}; it takes double quotes, and no comments or last comma`,
    );
  }
  if (!isFields(settings)) throw bad('expected an object such as {"format":"reddit"}');

  const values: SettingsFile["values"] = {};
  for (const [key, given] of Object.entries(settings)) {
    const name = settingOf(key);
    if (!name) {
      const start = foldKey(key).slice(0, 3);
      const near = NAMES.filter((other) => other.toLowerCase().startsWith(start));
      throw bad(`${key} is not a setting${near.length > 0 ? `; did you mean ${near.join(" or ")}?` : ""}`);
    }
    if (given === null) continue;
    if (name in values) throw bad(`${name} is given twice`);
    values[name] = asFlag(name, given, dirname(path));
    if (values[name] === undefined) throw bad(`${key}: expected a text, a number, true or false`);
  }
  return { path, values };
}
