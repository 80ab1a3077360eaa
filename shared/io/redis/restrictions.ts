import { NamedropError } from "../../contracts/errors.ts";
import { encodeRecord, type Store } from "./store.ts";

export interface StoredRestriction {
  name: string;
  expression: string;
  /** It holds for the comments of this source only; without one, for all. */
  source?: string;
}

export const listRestrictions = (store: Store): Promise<StoredRestriction[]> =>
  store.records(store.key("restrictions"));

export async function saveRestriction(store: Store, restriction: StoredRestriction): Promise<void> {
  await store.run((redis) => redis.hset(store.key("restrictions"), restriction.name, encodeRecord(restriction)));
}

export async function removeRestriction(store: Store, name: string): Promise<void> {
  if (await store.run((redis) => redis.hdel(store.key("restrictions"), name))) return;
  throw new NamedropError("NO_RESTRICTION", `there is no restriction named ${name}; see namedrop restriction list`);
}
