import { NamedropError } from "../../contracts/errors.ts";
import { type Groups, group, groupByKey } from "../tables/groups.ts";
import { reviseGroups } from "../tables/revise.ts";
import { highHash, lowHash, mix } from "../text/hash.ts";

// Entities in buckets by the hash of their id. An item is an entity, with six more bits of the hash on top.
const ENTITY_BITS = (1 << 26) - 1;
const PER_BUCKET = 8;

type IdOf = (entity: number) => string;

const hashOf = (id: string): number => mix(highHash(id), lowHash(id));
const bucketOf = (hash: number, buckets: number): number => (hash & ENTITY_BITS) % buckets;
const itemOf = (hash: number, entity: number): number => (hash & ~ENTITY_BITS) | entity;

export function indexIds(size: number, idOf: IdOf): Groups {
  if (size > ENTITY_BITS) throw new NamedropError("TOO_LARGE", `a catalog may have at most ${ENTITY_BITS} entities`);
  const hashes = new Int32Array(size).map((_, entity) => hashOf(idOf(entity)));
  const count = Math.floor(size / PER_BUCKET) + 1;
  const buckets = hashes.map((hash) => bucketOf(hash, count));
  const { starts, items } = groupByKey(buckets, count);
  return { starts, items: items.map((entity) => itemOf(hashes[entity], entity)) };
}

export function findId(index: Groups, given: string, idOf: IdOf): number | undefined {
  const id = given.toWellFormed();
  const hash = hashOf(id);
  for (const item of group(index, bucketOf(hash, index.starts.length - 1))) {
    const entity = item & ENTITY_BITS;
    if (item === itemOf(hash, entity) && idOf(entity) === id) return entity;
  }
  return undefined;
}

/** A copy in which some entities are filed, and then some are taken out. */
export function reviseIds(index: Groups, filed: Iterable<number>, removed: Iterable<number>, idOf: IdOf): Groups {
  const buckets = new Map<number, number[]>();
  const change = (entity: number, stays: boolean): void => {
    const hash = hashOf(idOf(entity).toWellFormed());
    const bucket = bucketOf(hash, index.starts.length - 1);
    const others = [...(buckets.get(bucket) ?? group(index, bucket))].filter((item) => (item & ENTITY_BITS) !== entity);
    buckets.set(bucket, stays ? [itemOf(hash, entity), ...others] : others);
  };
  for (const entity of filed) change(entity, true);
  for (const entity of removed) change(entity, false);
  return reviseGroups(index, buckets);
}
