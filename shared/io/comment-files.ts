import { hash } from "node:crypto";
import type { Comment } from "../contracts/comment.ts";
import type { NamedropError } from "../contracts/errors.ts";
import type { Identity } from "../contracts/identity.ts";
import { readComment } from "../contracts/read-comment.ts";
import { KeyTable, MISSING } from "../core/tables/key-table.ts";
import { STANDARD_INPUT } from "./files.ts";
import { readJsonLines } from "./jsonl.ts";

/** Names a line by its hash and by how often it has occurred, so that a file read again gets the same ids. */
function lineNamer(): (line: string) => string {
  const occurrences = new KeyTable();
  return (line) => {
    const digest = hash("sha256", line).slice(0, 16);
    const high = Number.parseInt(digest.slice(0, 8), 16) | 0;
    const low = Number.parseInt(digest.slice(8), 16) | 0;
    const before = occurrences.get(high, low);
    const occurrence = before === MISSING ? 1 : before + 1;
    occurrences.set(high, low, occurrence);
    return `${digest}-${occurrence}`;
  };
}

/**
 * Reads the comments of files, or of standard input if there are none, and yields batches of what `convert` makes of
 * them. Each has an id. A `NamedropError` from `convert` marks a bad line too.
 */
export async function* readCommentFiles<T>(
  paths: string[],
  convert: (comment: Comment & Identity) => T,
  onBadLine?: (error: NamedropError) => void,
): AsyncGenerator<T[]> {
  const nameLine = lineNamer();
  const parse = (value: unknown, line: string): T => {
    const comment = readComment(value);
    comment.id ??= nameLine(line);
    return convert(comment as Comment & Identity);
  };
  for (const path of paths.length > 0 ? paths : [STANDARD_INPUT]) yield* readJsonLines(path, parse, { onBadLine });
}
