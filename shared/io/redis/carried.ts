import type { Store } from "./store.ts";

/** The hashes of text that an export carries beside the setup, by their names within a namespace. */
const CARRIED: string[] = ["review:verdicts", "interests"];

const FIELDS_AT_ONCE = 1000;

/** Each hash's fields and values, in turn. */
export type Carried = Record<string, string[] | undefined>;

export async function readCarried(store: Store): Promise<Carried> {
  const carried: Carried = {};
  for (const name of CARRIED) {
    const pages = await store.run((redis) => redis.hscanStream(store.key(name), { count: FIELDS_AT_ONCE }).toArray());
    carried[name] = pages.flat();
  }
  return carried;
}

/** The names of those that hold something. */
export async function listCarried(store: Store): Promise<string[]> {
  const held = await store.run((redis) => Promise.all(CARRIED.map((name) => redis.exists(store.key(name)))));
  return CARRIED.filter((_, at) => held[at]);
}

/** Replaces them all in one step. */
export function writeCarried(store: Store, carried: Carried): Promise<void> {
  return store.run(async (redis) => {
    const transaction = redis.multi();
    for (const name of CARRIED) {
      const pairs = carried[name] ?? [];
      transaction.unlink(store.key(name));
      for (let at = 0; at < pairs.length; at += 2 * FIELDS_AT_ONCE) {
        transaction.hset(store.key(name), ...pairs.slice(at, at + 2 * FIELDS_AT_ONCE));
      }
    }
    for (const [error] of (await transaction.exec()) ?? []) if (error) throw error;
  });
}
