import { NamedropError } from "../../contracts/errors.ts";
import { decodeText } from "../../contracts/json.ts";
import { describePath, readChunks } from "./files.ts";

export const MAX_LINE_BYTES = 16 << 20;
export const NEWLINE = 0x0a;

export interface ReadOptions {
  /** Is given each bad line's error, and reading goes on. Without it, the first one is thrown. */
  onBadLine?: (error: NamedropError) => void;
  /** The file's bytes, if it is already open. */
  chunks?: AsyncIterable<Buffer>;
  newline?: number;
  maxBytes?: number;
}

/** Gives a `NamedropError` its file and line, and reports or throws it. Any other error is thrown as it is. */
export function failLine(error: unknown, path: string, line: number, { onBadLine }: ReadOptions = {}): void {
  if (!(error instanceof NamedropError)) throw error;
  const placed = new NamedropError(error.code, `${describePath(path)}, line ${line}: ${error.message}`);
  if (!onBadLine) throw placed;
  onBadLine(placed);
}

/** Gathers a record that spans chunks. One past the limit is not held in memory. */
export class Pieces {
  private readonly maxBytes: number;
  private pieces: Buffer[] = [];
  private size = 0;

  constructor(maxBytes = MAX_LINE_BYTES) {
    this.maxBytes = maxBytes;
  }

  add(piece: Buffer): void {
    this.size += piece.length;
    if (piece.length > 0 && this.size <= this.maxBytes) this.pieces.push(piece);
  }

  /** Ends the record with its last piece. */
  finish(last: Buffer = Buffer.alloc(0)): Buffer | NamedropError {
    const { pieces, size, maxBytes } = this;
    if (size === 0 && last.length <= maxBytes) return last;
    this.pieces = [];
    this.size = 0;
    if (size + last.length <= maxBytes) return Buffer.concat([...pieces, last]);
    return new NamedropError("TOO_LARGE", `a line or record may hold at most ${maxBytes >> 20} MiB`);
  }
}

/** Splits a file into lines, a batch for each chunk. An error stands in for a line past the limit. */
export async function* splitLines(
  path: string,
  { chunks = readChunks(path), newline = NEWLINE, maxBytes }: ReadOptions,
): AsyncGenerator<(Buffer | NamedropError)[]> {
  const line = new Pieces(maxBytes);
  for await (const chunk of chunks) {
    const lines: (Buffer | NamedropError)[] = [];
    let start = 0;
    for (let end = chunk.indexOf(newline); end >= 0; end = chunk.indexOf(newline, start)) {
      lines.push(line.finish(chunk.subarray(start, end)));
      start = end + 1;
    }
    line.add(chunk.subarray(start));
    yield lines;
  }
  yield [line.finish()];
}

/**
 * Reads the lines of a file or of standard input (`-`), gzipped or not, in batches and no faster than they are taken.
 * Lines are trimmed, and blank ones skipped. A `NamedropError` thrown by `parse` marks a bad line.
 */
export async function* readLines<T>(
  path: string,
  parse: (line: string, number: number) => T,
  options: ReadOptions = {},
): AsyncGenerator<T[]> {
  let number = 0;
  for await (const lines of splitLines(path, options)) {
    const batch: T[] = [];
    for (const bytes of lines) {
      number++;
      try {
        if (bytes instanceof NamedropError) throw bytes;
        const line = decodeText(bytes).trim();
        if (line !== "") batch.push(parse(line, number));
      } catch (error) {
        failLine(error, path, number, options);
      }
    }
    if (batch.length > 0) yield batch;
  }
}
