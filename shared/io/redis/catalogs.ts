import { randomUUID } from "node:crypto";
import { NamedropError } from "../../contracts/errors.ts";
import { encodeRecord, type Store } from "./store.ts";

/** Small enough not to hold Redis up; a value may not pass 512 MB in any case. */
const CHUNK_BYTES = 4 << 20;
/** How long an abandoned upload stays after its last chunk. */
const UPLOAD_SECONDS = 600;
/** How long a replaced snapshot stays, for those who are reading it. */
const GRACE_SECONDS = 120;

export interface StoredCatalog {
  name: string;
  version: string;
  entities: number;
  /** The domain that it was loaded with, and the bundled name or the folder to find that by. */
  domain: { name: string; location: string };
  loadedAt: string;
  /** The key of a hash from byte offset to chunk. */
  snapshot: string;
  bytes: number;
}

// KEYS: catalogs. ARGV: name. Each script ends with this, having set `old` before its change.
const RETIRE_OLD = `
  if old then redis.call('EXPIRE', cjson.decode(old).snapshot, ${GRACE_SECONDS}) end
  return old and 1 or 0`;

// Also KEYS: snapshot. Also ARGV: record, number of chunks.
const SWITCH = `
  if redis.call('HLEN', KEYS[2]) ~= tonumber(ARGV[3]) then return redis.error_reply('a part of the upload was lost') end
  local old = redis.call('HGET', KEYS[1], ARGV[1])
  redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
  redis.call('PERSIST', KEYS[2])
  ${RETIRE_OLD}`;

const REMOVE = `
  local old = redis.call('HGET', KEYS[1], ARGV[1])
  redis.call('HDEL', KEYS[1], ARGV[1])
  ${RETIRE_OLD}`;

const PUT_CHUNK = `
  redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
  redis.call('EXPIRE', KEYS[1], ${UPLOAD_SECONDS})`;

export const listCatalogs = (store: Store): Promise<StoredCatalog[]> => store.records(store.key("catalogs"));

/** Uploads a packed catalog beside the one in use, then switches to it in one step. */
export async function saveCatalog(
  store: Store,
  catalog: Omit<StoredCatalog, "loadedAt" | "snapshot" | "bytes">,
  parts: Uint8Array[],
  onProgress?: (share: number) => void,
): Promise<void> {
  const snapshot = store.key(`snapshot:${randomUUID()}`);
  const bytes = parts.reduce((sum, part) => sum + part.length, 0);
  const record: StoredCatalog = { ...catalog, loadedAt: new Date().toISOString(), snapshot, bytes };
  await store.run(async (redis) => {
    let offset = 0;
    let chunks = 0;
    for (const part of parts) {
      for (let at = 0; at < part.length; at += CHUNK_BYTES, chunks++) {
        const chunk = Buffer.from(part.buffer, part.byteOffset + at, Math.min(CHUNK_BYTES, part.length - at));
        await redis.eval(PUT_CHUNK, 1, snapshot, offset, chunk);
        offset += chunk.length;
        onProgress?.(offset / bytes);
      }
    }
    await redis.eval(SWITCH, 2, store.key("catalogs"), snapshot, catalog.name, encodeRecord(record), chunks);
  });
}

/** The bytes that `saveCatalog` was given. */
export function fetchCatalog(store: Store, { name, snapshot, bytes }: StoredCatalog): Promise<Buffer> {
  return store.run(async (redis) => {
    const packed = Buffer.alloc(bytes);
    for (let offset = 0; offset < bytes; ) {
      const chunk = await redis.hgetBuffer(snapshot, String(offset));
      if (!chunk?.length) throw new NamedropError("BAD_FORMAT", `a part of the catalog ${name} is gone; load it again`);
      offset += chunk.copy(packed, offset);
    }
    return packed;
  });
}

export async function removeCatalog(store: Store, name: string): Promise<void> {
  const removed = await store.run((redis) => redis.eval(REMOVE, 1, store.key("catalogs"), name));
  if (!removed) throw new NamedropError("NO_CATALOG", `there is no catalog named ${name}; see namedrop catalog list`);
}
