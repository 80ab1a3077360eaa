import { KeyTable } from "../tables/key-table.ts";
import { mix } from "../text/hash.ts";

const DISCOUNT = 0.75;
const STRENGTH = 1;
/** Each context files its totals as two more outcomes. */
const DRAWS = 0x7fffff01;
const TABLES = 0x7fffff02;

/**
 * How many of an outcome's draws came from the back-off. Fixing this by the count, in place of sampling it, makes the
 * counts independent of the order of observation, and lets any observation be taken back exactly.
 */
const tablesOf = (draws: number): number => Math.floor(Math.sqrt(draws));

export interface StoredCounts {
  /** From each key to the next. */
  steps: Int32Array;
  counts: Int32Array;
}

/**
 * Any number of Pitman-Yor processes, one for each context, in one table. Contexts and outcomes are hashes.
 * Callers make a hierarchy by giving one process's chance as another's back-off.
 */
export class PitmanYor {
  private readonly table: KeyTable;

  constructor({ steps, counts }: StoredCounts = { steps: new Int32Array(), counts: new Int32Array() }) {
    this.table = new KeyTable(steps.length);
    for (let at = 0, key = 0; at < steps.length; at++) {
      key = (key + steps[at]) | 0;
      this.table.set(key, 0, counts[at]);
    }
  }

  chance(context: number, outcome: number, backOff: number): number {
    const all = this.count(context, DRAWS);
    if (all === 0) return backOff;
    const draws = this.count(context, outcome);
    const fresh = STRENGTH + DISCOUNT * this.count(context, TABLES);
    return (draws - DISCOUNT * tablesOf(draws) + fresh * backOff) / (STRENGTH + all);
  }

  /** Adds a draw (1) or takes one back (-1). True if the back-off must do the same. */
  observe(context: number, outcome: number, change: number): boolean {
    const draws = this.add(context, outcome, change);
    this.add(context, DRAWS, change);
    if (tablesOf(draws) === tablesOf(draws - change)) return false;
    this.add(context, TABLES, change);
    return true;
  }

  /** In order of count and then of key, which compresses best. */
  store(): StoredCounts {
    const entries: [number, number][] = [];
    this.table.forEach((key, _, count) => {
      if (count > 0) entries.push([key, count]);
    });
    entries.sort((a, b) => a[1] - b[1] || a[0] - b[0]);
    return {
      steps: Int32Array.from(entries, ([key], at) => key - (entries[at - 1]?.[0] ?? 0)),
      counts: Int32Array.from(entries, ([, count]) => count),
    };
  }

  private count(context: number, outcome: number): number {
    return Math.max(this.table.get(mix(context, outcome), 0), 0);
  }

  private add(context: number, outcome: number, change: number): number {
    const count = this.count(context, outcome) + change;
    this.table.set(mix(context, outcome), 0, count);
    return count;
  }
}
