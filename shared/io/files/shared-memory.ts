import { open, stat } from "node:fs/promises";
import { isPacked } from "../../core/tables/pack.ts";

const HEAD_BYTES = 16;
/** Node reads at most 2 GiB in one call. */
const READ_BYTES = 1 << 30;

/** Joins parts in memory that threads can share. */
export function joinShared(parts: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(new SharedArrayBuffer(parts.reduce((sum, part) => sum + part.length, 0)));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** Reads a packed file straight into such memory. Gives nothing for a file of another kind, a zipped one or a pipe. */
export async function readPackedFile(path: string): Promise<Uint8Array | undefined> {
  // Whatever keeps the file from being opened is reported by the reader that tries next.
  const stats = await stat(path).catch(() => undefined);
  const file = stats?.isFile() ? await open(path).catch(() => undefined) : undefined;
  if (!stats || !file) return undefined;
  try {
    if (!isPacked((await file.read(Buffer.alloc(HEAD_BYTES), 0, HEAD_BYTES, 0)).buffer)) return undefined;
    const whole = new Uint8Array(new SharedArrayBuffer(stats.size));
    for (let at = 0; at < whole.length; ) {
      const { bytesRead } = await file.read(whole, at, Math.min(READ_BYTES, whole.length - at), at);
      if (bytesRead === 0) return whole.subarray(0, at);
      at += bytesRead;
    }
    return whole;
  } finally {
    await file.close();
  }
}
