import { MAX_NAME_LENGTH } from "../../contracts/entity.ts";
import { NamedropError } from "../../contracts/errors.ts";
import { checkLimit } from "../../contracts/limits.ts";
import { checkNameCount } from "../../core/discover/variants/cluster.ts";
import type { Written } from "../../core/discover/variants/spelling.ts";
import { type ReadOptions, readLines } from "../files/lines.ts";

/** A spreadsheet quotes a cell that holds a comma or a quote, and doubles the quotes inside. */
const QUOTED_CELL = /^"((?:[^"]|"")*)"$/;

function readName(line: string): string[] {
  return line.split("\r").flatMap((part) => {
    checkLimit(part.length, MAX_NAME_LENGTH, "characters");
    if (part.includes("\0")) throw new NamedropError("BAD_FILE", "the text is not UTF-8; save it as UTF-8");
    return (QUOTED_CELL.exec(part)?.[1].replaceAll('""', '"') ?? part).trim() || [];
  });
}

/** Counts the names of files that hold one a line. */
export async function readNameLists(paths: string[], options?: ReadOptions): Promise<Written[]> {
  const names = new Map<string, Written>();
  for (const path of paths) {
    for await (const lines of readLines(path, readName, options)) {
      for (const text of lines.flat()) names.getOrInsert(text, { text, count: 0 }).count++;
      checkNameCount(names.size);
    }
  }
  return [...names.values()];
}
