import { pipeline, Readable } from "node:stream";
import tar from "tar-stream";
import xz from "xz-decompress";
import { NamedropError } from "../../../contracts/errors.ts";
import { describePath, peek, readChunks } from "../../files/files.ts";

const TAR_HEADER_BYTES = 512;
const isXz = (head: Buffer): boolean => head.toString("hex", 0, 6) === "fd377a585a00";
const isTar = (head: Buffer): boolean => head.toString("latin1", 257, 262) === "ustar";

async function* unxz(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const stream = new xz.XzReadableStream(ReadableStream.from(chunks));
  for await (const bytes of stream) yield Buffer.from(bytes);
}

async function* dumpMembers(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const archive = tar.extract();
  // A failure of the pipeline also destroys its last stream, whose reader then throws it.
  pipeline(Readable.from(chunks), archive as unknown as NodeJS.WritableStream, () => {});
  let found = false;
  for await (const member of archive) {
    if (member.header.type === "file" && /(?:^|\/)mbdump\/[^/]+$/.test(member.header.name)) {
      found = true;
      yield* member as AsyncIterable<Buffer>;
      yield Buffer.from("\n");
    } else member.resume();
  }
  if (!found) throw new Error("the archive holds no mbdump folder");
}

/** The JSON Lines of a dump: a `.tar.xz` as published, or what is left after any part of its unpacking. */
export async function* readDump(path: string): AsyncGenerator<Buffer> {
  try {
    let { head, chunks } = await peek(readChunks(path), TAR_HEADER_BYTES);
    if (isXz(head)) ({ head, chunks } = await peek(unxz(chunks), TAR_HEADER_BYTES));
    yield* isTar(head) ? dumpMembers(chunks) : chunks;
  } catch (cause) {
    if (cause instanceof NamedropError) throw cause;
    const message = `${describePath(path)} is damaged, cut short or not a dump: ${(cause as Error).message}`;
    throw new NamedropError("BAD_FILE", message, { cause });
  }
}
