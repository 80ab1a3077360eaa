import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { type Entity, parseEntity } from "../../shared/contracts/entity.ts";
import { digest } from "../../shared/core/tables/digest.ts";
import { mix } from "../../shared/core/text/hash.ts";
import { readWhole, replaceFile } from "../../shared/io/files/files.ts";
import { readAllJsonLines } from "../../shared/io/files/jsonl.ts";
import { toLines } from "../support/cli.ts";
import { WORK } from "./inputs.ts";

const BATCH = 5000;

/**
 * The real entities, then copies of them with their owners and collections. A copy's name is the head of one real name
 * and the tail of another of its type; its dates are some years earlier, and it is half as popular.
 */
function* recombine(real: Entity[], size: number): Generator<string> {
  const wordsByType = new Map<string, string[][]>(real.map(({ type }) => [type, []]));
  for (const { type, name } of real) wordsByType.get(type)?.push(name.trim().split(" "));

  const entityAt = (n: number): Entity => {
    const copy = Math.floor(n / real.length);
    const entity = real[n % real.length];
    if (copy === 0) return entity;
    const { id, type, parents, popularity, attrs } = entity;
    const names = wordsByType.get(type) ?? [];
    const [head, tail] = [1, 2].map((salt) => names[(mix(n, salt) >>> 0) % names.length]);
    const earlier = (date: unknown): string | undefined =>
      typeof date === "string"
        ? Number.parseInt(date, 10) - (copy % 50) + date.slice(4).replace("02-29", "02-28")
        : undefined;
    return {
      id: `${id}~${copy}`,
      type,
      name: [...head.slice(0, Math.ceil(head.length / 2)), ...tail.slice(tail.length >> 1)].join(" "),
      parents: parents?.map((parent) => `${parent}~${copy}`),
      popularity: popularity ? popularity / 2 : undefined,
      attrs: attrs && { ...attrs, born: earlier(attrs.born), released: earlier(attrs.released) },
    };
  };
  for (let from = 0; from < size; from += BATCH) {
    yield toLines(Array.from({ length: Math.min(BATCH, size - from) }, (_, n) => entityAt(from + n)));
  }
}

/** The path of a catalog of so many entities, which is written the first time. */
export async function largeCatalog(realCatalog: string, size: number): Promise<string> {
  const path = join(WORK, `entities-${digest([await readWhole(realCatalog)])}-${size}.jsonl`);
  if (!existsSync(path)) {
    console.error(`Writing ${basename(path)}...`);
    await replaceFile(path, recombine(await readAllJsonLines(realCatalog, parseEntity), size));
  }
  return path;
}
