import { existsSync } from "node:fs";
import { mkdir, readdir, readFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { NamedropError } from "../../contracts/errors.ts";
import { decodeText } from "../../contracts/json.ts";
import { DOMAIN_FILES } from "../../core/domain/read-domain.ts";
import { replaceFile } from "../files/files.ts";
import { domainFolder, loadDomain } from "./domains.ts";

/** Words that mean something else as a key of `terms`, a slot of an example or a column's heading. */
const RESERVED = "any away other short unspaced id type name aliases parents popularity attrs".split(" ");
/** The one type of `general`, as a key, a value or a slot. */
const GENERAL_TYPE = /(?<=["{(])entity(?=["})])/g;

export interface InitOptions {
  /** The domain to copy. */
  from?: string;
  /** What to call the one type of `general`. */
  type?: string;
}

/** Copies a domain's own files into a new or empty folder, names it after the folder, and returns the files' names. */
export async function initDomain(folder: string, { from = "general", type }: InitOptions = {}): Promise<string[]> {
  if (type !== undefined) checkType(type, from);
  // A faulty source is refused before anything is written.
  await loadDomain(from);
  const retyped = (bytes: Buffer): string => decodeText(bytes).replace(GENERAL_TYPE, type ?? "$&");
  const source = domainFolder(from);
  const names: string[] = Object.values(DOMAIN_FILES).filter((name) => existsSync(join(source, name)));
  await makeEmptyFolder(folder);
  for (const name of names) {
    const bytes = await readFile(join(source, name));
    let content: Buffer | string = name === DOMAIN_FILES.examples ? retyped(bytes) : bytes;
    if (name === DOMAIN_FILES.rules) {
      content = `${JSON.stringify({ ...JSON.parse(retyped(bytes)), name: basename(resolve(folder)) }, null, 2)}\n`;
    }
    await replaceFile(join(folder, name), [content]);
  }
  return names;
}

function checkType(type: string, from: string): void {
  if (from !== "general") throw new NamedropError("BAD_SETTING", `--type fits only general; ${from} has its own types`);
  if (!/^[a-z][a-z\d]*$/.test(type) || RESERVED.includes(type)) {
    throw new NamedropError("BAD_SETTING", `--type takes one lower-case word, and none of: ${RESERVED.join(", ")}`);
  }
}

async function makeEmptyFolder(folder: string): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
    if ((await readdir(folder)).length > 0) throw new Error("it is not empty");
  } catch (cause) {
    throw new NamedropError("BAD_FILE", `cannot make a domain in ${folder}: ${(cause as Error).message}`, { cause });
  }
}
