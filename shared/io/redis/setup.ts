import { randomUUID } from "node:crypto";
import { z } from "zod";
import { correctionSchema } from "../../core/catalog/edit/correction.ts";
import { type Blob, blobKey } from "./blobs.ts";
import { encodeRecord, type Store } from "./store.ts";

/** How long a blob stays once nothing names it, for those who are reading it. */
const GRACE_SECONDS = 120;

const blob: z.ZodType<Blob> = z.object({ id: z.string(), bytes: z.int().min(1), chunks: z.int().min(1) });

/** A catalog as one load left it. */
const edition = z.object({
  version: z.string(),
  entities: z.int(),
  loadedAt: z.string(),
  snapshot: blob,
  /** A bundled domain has only its name: each release brings its own files. */
  domain: z.object({ name: z.string(), version: z.string().optional(), files: blob.optional() }),
});

/** The live models, for the domain of that name. One without a file and a version is the domain's own. */
const lineup = z.object({
  domain: z.string(),
  models: z
    .array(z.object({ name: z.string(), version: z.string().nullable(), file: blob.nullable(), share: z.int().min(0) }))
    .refine((models) => models.reduce((sum, { share }) => sum + share, 0) === 100, "expected shares that make 100"),
  floor: z.int().min(1),
  pinned: z.string().nullable(),
});

/** What is in use, then what a rollback returns to. */
const withPrevious = <T extends z.ZodType>(item: T) => z.array(item).min(1).max(2);

/** All that workers take from a namespace. It is one record, so that each change is one step. */
export const setupSchema = z.object({
  catalogs: z.array(
    z.object({
      name: z.string(),
      editions: withPrevious(edition),
      lineups: withPrevious(lineup),
      /** The latest changes of the lineup, newest first. */
      changes: z.array(z.object({ at: z.string(), cause: z.string(), shares: z.string() })),
    }),
  ),
  restrictions: z.array(z.object({ name: z.string(), expression: z.string(), source: z.string().optional() })),
  /** In the order in which they apply. They name their catalog, and outlive its editions. */
  corrections: z.array(
    z.object({
      number: z.int(),
      madeAt: z.string(),
      catalog: z.string(),
      note: z.string().optional(),
      change: correctionSchema,
    }),
  ),
  /** No number is given twice. */
  lastCorrection: z.int(),
});

export type Setup = z.output<typeof setupSchema>;
export type Edition = z.output<typeof edition>;
export type StoredLineup = z.output<typeof lineup>;
export type CatalogRecord = Setup["catalogs"][number];

/** Alters a setup. It may be run again on a newer one, and gives up by throwing. */
export type Change<T = void> = (setup: Setup) => T;

// The hash holds one record, under the name of its revision.
// KEYS: setup, the new blobs, the dropped blobs. ARGV: old revision, new revision, record, each new blob's chunks.
const COMMIT = `
  if (redis.call('HKEYS', KEYS[1])[1] or '') ~= ARGV[1] then return 0 end
  for at = 4, #ARGV do
    if redis.call('HLEN', KEYS[at - 2]) ~= tonumber(ARGV[at]) then return redis.error_reply('a part of the upload was lost') end
  end
  -- A full Redis lets a script go on once it has written, and a removal must be able to make room.
  redis.call('PERSIST', KEYS[1])
  redis.call('HSET', KEYS[1], ARGV[2], ARGV[3])
  redis.call('HDEL', KEYS[1], ARGV[1])
  for at = 2, #KEYS do
    if at + 2 <= #ARGV then redis.call('PERSIST', KEYS[at]) else redis.call('EXPIRE', KEYS[at], ${GRACE_SECONDS}) end
  end
  return 1`;

/** Is new after every change, and cheap to ask for. */
export async function readRevision(store: Store): Promise<string> {
  const [revision = ""] = await store.run((redis) => redis.hkeys(store.key("setup")));
  return revision;
}

export async function readSetup(store: Store): Promise<Setup> {
  return (await readRecord(store)).setup;
}

/** Makes a change in one step, and keeps just the blobs that the result names. No change of another's is lost. */
export async function changeSetup<T>(store: Store, change: Change<T>): Promise<T> {
  for (;;) {
    const { revision, setup } = await readRecord(store);
    const before = blobsOf(setup);
    const result = change(setup);
    const after = blobsOf(setup);
    const [added, dropped] = [without(after, before), without(before, after)];
    const keys = [store.key("setup"), ...[...added, ...dropped].map((each) => blobKey(store, each))];
    const record = { name: randomUUID(), ...setup };
    const args = [revision, record.name, encodeRecord(record), ...added.map(({ chunks }) => chunks)];
    if (await store.run((redis) => redis.eval(COMMIT, keys.length, ...keys, ...args))) return result;
  }
}

/** Each place where a setup names a blob. */
export function blobsOf({ catalogs }: Setup): Blob[] {
  return catalogs.flatMap(({ editions, lineups }) => [
    ...editions.flatMap(({ snapshot, domain }) => (domain.files ? [snapshot, domain.files] : [snapshot])),
    ...lineups.flatMap(({ models }) => models.flatMap(({ file }) => file ?? [])),
  ]);
}

/** The list with an item in place of the one of that name, in order of name. */
export function withNamed<T extends { name: string }>(list: T[], item: T): T[] {
  return [...list.filter(({ name }) => name !== item.name), item].sort((a, b) => (a.name < b.name ? -1 : 1));
}

const without = (blobs: Blob[], others: Blob[]): Blob[] => blobs.filter(({ id }) => others.every((b) => b.id !== id));

async function readRecord(store: Store): Promise<{ revision: string; setup: Setup }> {
  const [record] = await store.records<Setup & { name: string }>(store.key("setup"));
  if (!record) return { revision: "", setup: { catalogs: [], restrictions: [], corrections: [], lastCorrection: 0 } };
  const { name: revision, ...setup } = record;
  return { revision, setup };
}
