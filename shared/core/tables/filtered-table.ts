import { type KeyTable, MISSING } from "./key-table.ts";

const BITS_PER_KEY = 6;

/** Reads a table through a Bloom filter a small share of its size, so that most keys that it lacks cost no trip to memory. */
export class FilteredTable {
  private readonly table: KeyTable;
  private readonly bits: Int32Array;
  private readonly shift: number;

  constructor(table: KeyTable) {
    this.table = table;
    this.shift = Math.clz32((table.size * BITS_PER_KEY) / 32 + 1);
    this.bits = new Int32Array(2 ** (32 - this.shift));
    table.forEach((high, low) => {
      this.bits[this.wordOf(high)] |= maskOf(low);
    });
  }

  get(high: number, low: number): number {
    const mask = maskOf(low);
    return (this.bits[this.wordOf(high)] & mask) === mask ? this.table.get(high, low) : MISSING;
  }

  private wordOf(high: number): number {
    return Math.imul(high, 0x85ebca6b) >>> this.shift;
  }
}

function maskOf(low: number): number {
  const mixed = Math.imul(low, 0x9e3779b1);
  return (1 << (mixed >>> 27)) | (1 << (mixed >>> 22));
}
