import { NamedropError } from "../contracts/errors.ts";
import { decodeText, parseJson } from "../contracts/json.ts";
import { describePath, readChunks } from "./files.ts";

export const MAX_LINE_BYTES = 16 << 20;

const NEWLINE = 0x0a;

export interface ReadOptions {
  /** Is given each bad line's error, and reading goes on. Without it, the first one is thrown. */
  onBadLine?: (error: NamedropError) => void;
  /** The file's bytes, if it is already open. */
  chunks?: AsyncIterable<Buffer>;
}

/** Splits bytes into lines, a batch for each chunk. A line past the limit is null, and is not held in memory. */
async function* splitLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<(Buffer | null)[]> {
  let pieces: Buffer[] = [];
  let size = 0;
  const finish = (last: Buffer): Buffer | null => {
    if (size === 0 && last.length <= MAX_LINE_BYTES) return last;
    const line = size + last.length > MAX_LINE_BYTES ? null : Buffer.concat([...pieces, last]);
    pieces = [];
    size = 0;
    return line;
  };
  for await (const chunk of chunks) {
    const lines: (Buffer | null)[] = [];
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      lines.push(finish(chunk.subarray(start, end)));
      start = end + 1;
    }
    size += chunk.length - start;
    if (start < chunk.length && size <= MAX_LINE_BYTES) pieces.push(chunk.subarray(start));
    yield lines;
  }
  yield [finish(Buffer.alloc(0))];
}

/**
 * Reads JSON Lines from a file or from standard input (`-`), gzipped or not, in batches and no faster than they are
 * taken. Blank lines are skipped. A `NamedropError` thrown by `parse` gains the file's name and the line's number.
 */
export async function* readJsonLines<T>(
  path: string,
  parse: (value: unknown, line: string) => T,
  { onBadLine, chunks = readChunks(path) }: ReadOptions = {},
): AsyncGenerator<T[]> {
  let number = 0;
  for await (const lines of splitLines(chunks)) {
    const batch: T[] = [];
    for (const bytes of lines) {
      number++;
      try {
        if (bytes === null) throw new NamedropError("TOO_LARGE", `a line may hold at most ${MAX_LINE_BYTES >> 20} MiB`);
        const line = decodeText(bytes).trim();
        if (line !== "") batch.push(parse(parseJson(line), line));
      } catch (error) {
        if (!(error instanceof NamedropError)) throw error;
        const placed = new NamedropError(error.code, `${describePath(path)}, line ${number}: ${error.message}`);
        if (!onBadLine) throw placed;
        onBadLine(placed);
      }
    }
    if (batch.length > 0) yield batch;
  }
}

/** Reads a whole file of JSON Lines. The first bad line is an error. */
export async function readAllJsonLines<T>(path: string, parse: (value: unknown, line: string) => T): Promise<T[]> {
  const batches: T[][] = [];
  for await (const batch of readJsonLines(path, parse)) batches.push(batch);
  return batches.flat();
}
