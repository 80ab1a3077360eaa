import type { ICustomPartitioner } from "kafkajs";

const SEED = 0x9747b28c;
const MIX = 0x5bd1e995;

/** The partition that Kafka's Java client gives a key, by MurmurHash2. kafkajs's takes time quadratic in its length. */
export function partitionOf(key: Buffer | string | null | undefined, partitions: number): number {
  const bytes = Buffer.isBuffer(key) ? key : Buffer.from(key ?? "");
  const rest = bytes.length % 4;
  const whole = bytes.length - rest;
  let hash = SEED ^ bytes.length;
  for (let at = 0; at < whole; at += 4) {
    const word = Math.imul(bytes.readInt32LE(at), MIX);
    hash = Math.imul(hash, MIX) ^ Math.imul(word ^ (word >>> 24), MIX);
  }
  if (rest > 0) hash = Math.imul(hash ^ bytes.readUIntLE(whole, rest), MIX);
  hash = Math.imul(hash ^ (hash >>> 13), MIX);
  return ((hash ^ (hash >>> 15)) & 0x7fffffff) % partitions;
}

export const createPartitioner: ICustomPartitioner =
  () =>
  ({ message, partitionMetadata }) =>
    message.partition ?? partitionOf(message.key, partitionMetadata.length);
