import { randomUUID } from "node:crypto";
import { NamedropError } from "../../contracts/errors.ts";
import type { Store } from "./store.ts";

/** Small enough not to hold Redis up; a value may not pass 512 MB in any case. */
const CHUNK_BYTES = 4 << 20;
/** How long an upload stays after its last chunk, unless a setup comes to name it. */
const UPLOAD_SECONDS = 600;

const PUT_CHUNK = `
  redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
  redis.call('EXPIRE', KEYS[1], ${UPLOAD_SECONDS})`;

/** Bytes that never change, stored as a hash from offset to chunk. */
export interface Blob {
  id: string;
  bytes: number;
  chunks: number;
}

export const blobKey = (store: Store, { id }: Blob): string => store.key(`blob:${id}`);

/** Stores parts end to end. */
export function uploadBlob(store: Store, parts: Uint8Array[], onProgress?: (share: number) => void): Promise<Blob> {
  const blob = { id: randomUUID(), bytes: parts.reduce((sum, part) => sum + part.length, 0), chunks: 0 };
  return store.run(async (redis) => {
    let offset = 0;
    for (const part of parts) {
      for (let at = 0; at < part.length; at += CHUNK_BYTES, blob.chunks++) {
        const chunk = Buffer.from(part.buffer, part.byteOffset + at, Math.min(CHUNK_BYTES, part.length - at));
        await redis.eval(PUT_CHUNK, 1, blobKey(store, blob), offset, chunk);
        offset += chunk.length;
        onProgress?.(offset / blob.bytes);
      }
    }
    return blob;
  });
}

export function fetchBlob(store: Store, blob: Blob): Promise<Buffer> {
  const key = blobKey(store, blob);
  return store.run(async (redis) => {
    const whole = Buffer.alloc(blob.bytes);
    for (let offset = 0; offset < blob.bytes; ) {
      const chunk = await redis.hgetBuffer(key, String(offset));
      if (!chunk?.length) throw new NamedropError("BAD_FORMAT", `a part of ${key} is gone from Redis; load it again`);
      offset += chunk.copy(whole, offset);
    }
    return whole;
  });
}
