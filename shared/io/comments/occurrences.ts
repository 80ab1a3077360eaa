import { mkdtempSync, openSync, readSync, rmSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { KeyTable, MISSING } from "../../core/tables/key-table.ts";
import { mix } from "../../core/text/hash.ts";

const KEYS_IN_MEMORY = 250_000;
/** An entry is a key's two halves and its count, which is 0 in an empty one. */
const ENTRY = 3;
const BUCKET_INTS = 256;
const FIRST_BUCKETS = 1 << 14;
const GROWTH = 8;

/**
 * Counts 64-bit keys exactly, in memory of a fixed size. The later keys go to a temporary file that is made of ever
 * larger hash tables: a key is in the first table whose bucket for it had room.
 */
export class Occurrences {
  private readonly first = new KeyTable();
  private readonly bucket = new Int32Array(BUCKET_INTS);
  private readonly keysInMemory: number;
  private readonly firstBuckets: number;
  private file?: number;

  constructor(keysInMemory = KEYS_IN_MEMORY, firstBuckets = FIRST_BUCKETS) {
    this.keysInMemory = keysInMemory;
    this.firstBuckets = firstBuckets;
  }

  /** Adds to a key's count, and returns the sum. */
  add(high: number, low: number, amount = 1): number {
    const { first } = this;
    const known = first.get(high, low);
    if (known !== MISSING || first.size < this.keysInMemory) {
      const count = Math.max(known, 0) + amount;
      if (amount > 0) first.set(high, low, count);
      return count;
    }
    try {
      return this.addInFile(high, low, amount);
    } catch (cause) {
      const why = `${(cause as Error).message}; set TMPDIR to a folder with room`;
      throw new Error(`cannot keep a temporary file: ${why}`, { cause });
    }
  }

  private addInFile(high: number, low: number, amount: number): number {
    const { bucket } = this;
    this.file ??= namelessFile();
    for (let start = 0, buckets = this.firstBuckets; ; start += buckets, buckets *= GROWTH) {
      const position = (start + ((mix(high, low) >>> 0) % buckets)) * bucket.byteLength;
      readSync(this.file, bucket.fill(0), 0, bucket.byteLength, position);
      for (let at = 0; at + ENTRY <= BUCKET_INTS; at += ENTRY) {
        if (bucket[at + 2] !== 0 && (bucket[at] !== high || bucket[at + 1] !== low)) continue;
        bucket[at] = high;
        bucket[at + 1] = low;
        bucket[at + 2] += amount;
        writeSync(this.file, bucket, at * 4, ENTRY * 4, position + at * 4);
        return bucket[at + 2];
      }
    }
  }
}

/** Its name goes at once, so nothing is left behind however the process ends. */
function namelessFile(): number {
  const folder = mkdtempSync(join(tmpdir(), "namedrop-"));
  const file = openSync(join(folder, "occurrences"), "w+");
  rmSync(folder, { recursive: true });
  return file;
}
