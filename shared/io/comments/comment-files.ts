import { hash } from "node:crypto";
import type { Comment } from "../../contracts/comment.ts";
import { NamedropError } from "../../contracts/errors.ts";
import type { Identity } from "../../contracts/identity.ts";
import { STANDARD_INPUT } from "../files/files.ts";
import { failLine } from "../files/lines.ts";
import { readRows } from "../files/rows/rows.ts";
import { CommentReader } from "./comment-reader.ts";
import { Skipped } from "./format.ts";
import { Occurrences } from "./occurrences.ts";

export interface CommentFileOptions<T> {
  reader?: CommentReader;
  /** Is given each bad row's error, and reading goes on. Without it, the first one is thrown. */
  onBadLine?: (error: NamedropError) => void;
  /** Is given each post that is not annotated, and may return what stands in its place. */
  onSkipped?: (skipped: Skipped) => T | undefined;
}

/** Names a line by its hash and by how often it has occurred, so that a file read again gets the same ids. */
function lineNamer(): (line: string) => string {
  const occurrences = new Occurrences();
  return (line) => {
    const digest = hash("sha256", line).slice(0, 16);
    const high = Number.parseInt(digest.slice(0, 8), 16) | 0;
    const low = Number.parseInt(digest.slice(8), 16) | 0;
    return `${digest}-${occurrences.add(high, low)}`;
  };
}

/**
 * Reads the comments of files, or of standard input if there are none, and yields batches of what `convert` makes of
 * them. Each has an id. A `NamedropError` from `convert` marks a bad line too.
 */
export async function* readCommentFiles<T>(
  paths: string[],
  convert: (comment: Comment & Identity) => T,
  { reader = new CommentReader(), onBadLine, onSkipped }: CommentFileOptions<T> = {},
): AsyncGenerator<T[]> {
  const nameLine = lineNamer();
  for (const path of paths.length > 0 ? paths : [STANDARD_INPUT]) {
    const batch: T[] = [];
    const parse = (payload: unknown, text: string, line: number): void => {
      const readings = reader.read(payload);
      for (const reading of readings) {
        try {
          if (reading instanceof NamedropError) throw reading;
          if (reading instanceof Skipped) {
            const standIn = onSkipped?.(reading);
            if (standIn !== undefined) batch.push(standIn);
          } else {
            reading.id ??= nameLine(readings.length === 1 ? text : JSON.stringify(reading));
            batch.push(convert(reading as Comment & Identity));
          }
        } catch (error) {
          failLine(error, path, line, { onBadLine });
        }
      }
    };
    for await (const _ of readRows(path, reader.columns, parse, { onBadLine })) {
      if (batch.length > 0) yield batch.splice(0);
    }
  }
}
