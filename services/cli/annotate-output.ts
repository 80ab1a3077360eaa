import type { Comment } from "../../shared/contracts/comment.ts";
import { type Identity, keyOf } from "../../shared/contracts/identity.ts";
import { MAX_LIKELY_SPOTS } from "../../shared/contracts/limits.ts";
import type { Settings } from "../../shared/contracts/settings.ts";
import type { Annotator } from "../../shared/core/annotate/annotator.ts";
import type { TopicRecord } from "../../shared/core/count/update.ts";
import { MAX_NAME_TOKENS } from "../../shared/core/spot/dictionary.ts";
import { highHash, lowHash } from "../../shared/core/text/hash.ts";
import type { OpenCatalog } from "../../shared/io/catalogs/open-catalogs.ts";
import { Occurrences } from "../../shared/io/comments/occurrences.ts";
import { write } from "../../shared/io/files/files.ts";
import { formatChart } from "./print/chart.ts";
import { printerFor, printsText } from "./print/comment.ts";
import { type Batch, printBatch } from "./threads/batch.ts";
import { Pool, type PoolOptions, QUEUED } from "./threads/pool.ts";

/** A text this short can break no limit, so it may be annotated after its line has been forgotten. */
const SAFE_LENGTH = MAX_LIKELY_SPOTS / MAX_NAME_TOKENS;

/** Where `annotate` puts its comments. `Item` is what it makes of each until a batch is written. */
export interface Output<Item> {
  add(comment: Comment & Identity): Item;
  erase(identity: Identity): Item | undefined;
  write(items: Item[]): Promise<unknown>;
  /** Waits for the batches that are still on their way. */
  drain?(): Promise<unknown>;
  finish?(): Promise<void>;
}

/** Prints each comment. What is printed cannot be taken back, so where posts `mayBeErased` an empty edit follows it. */
export function lineOutput(
  form: Settings["print"],
  annotator: Annotator,
  options: PoolOptions,
  mayBeErased: boolean,
): Output<Batch[number]> {
  const print = printerFor(form);
  const pool = new Pool(printsText(form) ? { ...options, threads: 1 } : options);
  const printed = new Occurrences();
  const timesPrinted = (identity: Identity, more: number): number =>
    printed.add(highHash(keyOf(identity)), lowHash(keyOf(identity)), more);
  const bytesOf = async (batch: Batch): Promise<Uint8Array> => {
    const reply = pool.offer(batch);
    if (!reply) return printBatch(batch, annotator, print);
    const { bytes, unknownPages } = await reply;
    annotator.unknownPages += unknownPages;
    return bytes;
  };
  // Each batch is written after the one before it, whichever thread ends first.
  const writes: Promise<void>[] = [];
  return {
    add(comment) {
      const item = comment.text.length <= SAFE_LENGTH ? comment : print(annotator.annotate(comment));
      if (mayBeErased) timesPrinted(comment, 1);
      return item;
    },
    erase: (identity) => (timesPrinted(identity, 0) > 0 ? { ...identity, text: "", deleted: true } : undefined),
    async write(batch) {
      writes.push(Promise.all([bytesOf(batch), writes.at(-1)]).then(([bytes]) => write(process.stdout, bytes)));
      if (writes.length > 4 * QUEUED * pool.size) await writes.shift();
    },
    drain: () => Promise.all(writes),
  };
}

/** Counts in memory what the dashboard would count from Kafka, and prints the chart at the end. */
export async function chartOutput(
  form: Settings["print"],
  annotator: Annotator,
  catalogs: OpenCatalog[],
): Promise<Output<TopicRecord>> {
  const { chartQuery } = await import("../../shared/contracts/charts.ts");
  const { Charts } = await import("../../shared/core/chart/charts.ts");
  const { Counter } = await import("../../shared/core/count/counter.ts");
  const { MemoryLedger } = await import("../../shared/core/count/ledger.ts");

  const counter = new Counter(new MemoryLedger());
  const timestamp = Date.now();
  let offset = 0;
  const record = (identity: Identity, value: Buffer | null): TopicRecord => {
    return { offset: offset++, timestamp, key: Buffer.from(keyOf(identity)), value };
  };
  return {
    add: (comment) => record(comment, Buffer.from(JSON.stringify(annotator.annotate(comment)))),
    erase: (identity) => record(identity, null),
    write: (records) => counter.count(0, 0, records),
    finish() {
      const chart = new Charts(counter, () => catalogs).chart(chartQuery.parse({}));
      return write(process.stdout, form === "json" ? `${JSON.stringify(chart)}\n` : formatChart(chart));
    },
  };
}
