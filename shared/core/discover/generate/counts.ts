import { KeyTable } from "../../tables/key-table.ts";

export interface StoredCounts {
  /** From each key to the next. */
  steps: Int32Array;
  values: Int32Array;
}

/** Whole numbers from 0 up, filed under 32-bit hashes. */
export class Counts {
  private readonly table: KeyTable;

  constructor({ steps, values }: StoredCounts = { steps: new Int32Array(), values: new Int32Array() }) {
    this.table = new KeyTable(steps.length);
    for (let at = 0, key = 0; at < steps.length; at++) {
      key = (key + steps[at]) | 0;
      this.table.set(key, 0, values[at]);
    }
  }

  get(key: number): number {
    return Math.max(this.table.get(key, 0), 0);
  }

  add(key: number, change: number): number {
    const value = this.get(key) + change;
    this.table.set(key, 0, value);
    return value;
  }

  /** In order of value and then of key, which compresses best. */
  store(): StoredCounts {
    const entries: [number, number][] = [];
    this.table.forEach((key, _, value) => {
      if (value > 0) entries.push([key, value]);
    });
    entries.sort((a, b) => a[1] - b[1] || a[0] - b[0]);
    return {
      steps: Int32Array.from(entries, ([key], at) => key - (entries[at - 1]?.[0] ?? 0)),
      values: Int32Array.from(entries, ([, value]) => value),
    };
  }
}
