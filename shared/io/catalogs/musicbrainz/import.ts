import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Entity } from "../../../contracts/entity.ts";
import { NamedropError } from "../../../contracts/errors.ts";
import { describePath } from "../../files/files.ts";
import { readJsonLines } from "../../files/jsonl.ts";
import { readLines } from "../../files/lines.ts";
import { Buckets } from "./buckets.ts";
import { readRecord } from "./records.ts";
import { Folded } from "./sightings.ts";

/** Records carry their relations, so some are very long. This is near the most that a string holds. */
const MAX_RECORD_BYTES = 500 << 20;
const BUCKET_BYTES = 8 << 20;

export interface Dump {
  path: string;
  chunks: AsyncIterable<Buffer>;
}

export interface ImportOptions {
  progress?: (message: string) => void;
  signal?: AbortSignal;
  /** How many bytes of sightings are folded in memory at once. */
  bucketBytes?: number;
}

async function spill({ path, chunks }: Dump, buckets: Buckets, { progress, signal }: ImportOptions): Promise<void> {
  const add = (record: unknown): void => {
    // A release repeats its artist on every track.
    const lines = new Set(readRecord(record).map(({ id, ...rest }) => `${id}\t${JSON.stringify(rest)}`));
    for (const line of lines) buckets.add(line);
  };
  let count = 0;
  for await (const batch of readJsonLines(path, add, { chunks, maxBytes: MAX_RECORD_BYTES })) {
    signal?.throwIfAborted();
    await buckets.flush();
    count += batch.length;
    progress?.(`${describePath(path)}: read ${count.toLocaleString("en")} records`);
  }
}

async function fold(path: string): Promise<Entity[]> {
  const byId = new Map<string, Folded>();
  const add = (line: string): void => {
    const [id, rest] = line.split("\t");
    const folded = byId.get(id) ?? new Folded();
    folded.add(JSON.parse(rest));
    byId.set(id, folded);
  };
  for await (const _ of readLines(path, add));
  return [...byId].sort(([a], [b]) => (a < b ? -1 : 1)).map(([id, folded]) => folded.entity(id));
}

/**
 * Turns MusicBrainz dumps, in any order, into batches of entities. What each record says goes to temporary files, and
 * is folded a file at a time, so memory does not grow with the dumps. Nothing is yielded until all are read.
 */
export async function* importDumps(dumps: Dump[], options: ImportOptions = {}): AsyncGenerator<Entity[]> {
  let folder: string | undefined;
  try {
    folder = await mkdtemp(join(tmpdir(), "namedrop-import-"));
    const buckets = new Buckets(folder);
    for (const dump of dumps) await spill(dump, buckets, options);
    for await (const path of buckets.files(options.bucketBytes ?? BUCKET_BYTES)) {
      options.signal?.throwIfAborted();
      yield await fold(path);
    }
  } catch (cause) {
    if (!(cause as NodeJS.ErrnoException).syscall) throw cause;
    const message = `cannot use the temporary folder (set TMPDIR to move it): ${(cause as Error).message}`;
    throw new NamedropError("BAD_FILE", message, { cause });
  } finally {
    if (folder) await rm(folder, { recursive: true, force: true });
  }
}
