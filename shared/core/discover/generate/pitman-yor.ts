import { mix } from "../../text/hash.ts";
import { Counts } from "./counts.ts";

const DISCOUNT = 0.75;
const STRENGTH = 1;
/** Each context files its totals as two more outcomes. */
const DRAWS = 0x3fffff01;
const TABLES = 0x3fffff02;

/**
 * How many of an outcome's draws came from the back-off. Fixing this by the count, in place of sampling it, makes the
 * counts independent of the order of observation, and lets any observation be taken back exactly.
 */
const tablesOf = (draws: number): number => Math.floor(Math.sqrt(draws));

/**
 * Any number of Pitman-Yor processes, one for each context. Contexts and outcomes are hashes.
 * Callers make a hierarchy by giving one process's chance as another's back-off.
 */
export class PitmanYor extends Counts {
  chance(context: number, outcome: number, backOff: number): number {
    const all = this.get(mix(context, DRAWS));
    if (all === 0) return backOff;
    const draws = this.get(mix(context, outcome));
    const fresh = STRENGTH + DISCOUNT * this.get(mix(context, TABLES));
    return (draws - DISCOUNT * tablesOf(draws) + fresh * backOff) / (STRENGTH + all);
  }

  /** Adds a draw (1) or takes one back (-1). True if the back-off must do the same. */
  observe(context: number, outcome: number, change: number): boolean {
    const draws = this.add(mix(context, outcome), change);
    this.add(mix(context, DRAWS), change);
    if (tablesOf(draws) === tablesOf(draws - change)) return false;
    this.add(mix(context, TABLES), change);
    return true;
  }
}
