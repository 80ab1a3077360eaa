import { once } from "node:events";
import { createReadStream } from "node:fs";
import { realpath, rename, rm, writeFile } from "node:fs/promises";
import { pipeline, type Writable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { createGunzip } from "node:zlib";
import { NamedropError } from "../../contracts/errors.ts";

export const STANDARD_INPUT = "-";

const CHUNK_BYTES = 1 << 16;
const GZIP_MAGIC = Buffer.from([0x1f, 0x8b]);

export const describePath = (path: string): string => (path === STANDARD_INPUT ? "standard input" : path);

/** The bytes of a file or of standard input, unzipped if they are gzipped. */
export async function* readChunks(path: string): AsyncGenerator<Buffer> {
  try {
    const source = path === STANDARD_INPUT ? process.stdin : createReadStream(path, { highWaterMark: CHUNK_BYTES });
    const { head, chunks } = await peek(source, GZIP_MAGIC.length);
    // A failure of the pipeline also destroys its last stream, whose reader then throws it.
    yield* GZIP_MAGIC.equals(head) ? pipeline(chunks, createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : chunks;
  } catch (cause) {
    throw new NamedropError("BAD_FILE", `cannot read ${describePath(path)}: ${(cause as Error).message}`, { cause });
  }
}

export async function readWhole(path: string): Promise<Buffer> {
  return buffer(readChunks(path));
}

/** Looks at the first `size` bytes of a stream, or fewer if they are `enough`. `chunks` is the whole of it. */
export async function peek(
  source: AsyncIterable<Buffer>,
  size: number,
  enough?: (head: Buffer) => boolean,
): Promise<{ head: Buffer; chunks: AsyncIterable<Buffer> }> {
  const iterator = source[Symbol.asyncIterator]();
  let first = Buffer.alloc(0);
  while (first.length < size && !enough?.(first)) {
    const { done, value } = await iterator.next();
    if (done) break;
    first = Buffer.concat([first, value]);
  }
  async function* chunks(): AsyncGenerator<Buffer> {
    try {
      yield first;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return { head: first.subarray(0, size), chunks: chunks() };
}

/** Writes, and waits while the reader is behind. */
export async function write(stream: Writable, text: string | Uint8Array): Promise<void> {
  if (!stream.write(text)) await once(stream, "drain");
}

/** Writes a file in one step: a reader sees the old content or the new. */
export async function replaceFile(path: string, content: Parameters<typeof writeFile>[1]): Promise<void> {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    await writeFile(draft, content);
    await rename(draft, path);
  } catch (cause) {
    await rm(draft, { force: true });
    if (cause instanceof NamedropError) throw cause;
    throw new NamedropError("BAD_FILE", `cannot write ${path}: ${(cause as Error).message}`, { cause });
  }
}

export async function checkNotInput(output: string, input: string): Promise<void> {
  const [to, from] = await Promise.all([output, input].map((path) => realpath(path).catch(() => undefined)));
  if (to && to === from) throw new NamedropError("BAD_FILE", `${output} is the input too; name another file to write`);
}
