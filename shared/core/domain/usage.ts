import { KeyTable } from "../tables/key-table.ts";
import { highHash, joinHigh, joinLow, lowHash } from "../text/hash.ts";
import { foldWords } from "../text/tokenize.ts";
import type { Tokens } from "../text/tokens.ts";
import { ROLES } from "./rules.ts";
import { COUNTS, Count, type UsageFile } from "./usage-file.ts";

/** What is known of a phrase. Rates are the logarithm of 1 + uses per ten million words. */
export const Stat = {
  OrdinaryRate: 0,
  DomainRate: 1,
  /** The share of its uses that have capitals. */
  Capitalised: 2,
  Quoted: 3,
  /** The share of its uses next to a term for each role; add the role. */
  Beside: 4,
} as const;
const STATS = 7;

/** The row of every phrase that was never counted. */
export const UNSEEN = 0;

const PER_WORDS = 1e7;
const GREETING_RATE = 7;
const GREETING_CAPITALS = 0.1;

export interface UsageData {
  slots: Int32Array;
  stats: Float32Array;
}

/** Looks phrases up by their hash. Unlike a name's, it tells `a live` from `alive`. */
export class Usage {
  readonly data: UsageData;
  private readonly table: KeyTable;

  constructor(data: UsageData) {
    this.data = data;
    this.table = new KeyTable(data.slots);
  }

  ofTokens(tokens: Tokens, first: number, last: number): number {
    let high = 0;
    let low = 0;
    for (let token = first; token <= last; token++) {
      const length = tokens.length(token);
      high = joinHigh(high, tokens.highs[token], length);
      low = joinLow(low, tokens.lows[token], length);
    }
    return this.row(high, low, last - first + 1);
  }

  ofWords(words: readonly string[]): number {
    const letters = words.join("");
    return this.row(highHash(letters), lowHash(letters), words.length);
  }

  row(high: number, low: number, words: number): number {
    return this.table.get((high + words) | 0, low) + 1;
  }

  stat(row: number, stat: number): number {
    return this.data.stats[row * STATS + stat];
  }
}

/** Adds up the counts of several files. */
export function buildUsage(files: UsageFile[], greetings: string[] = []): Usage {
  const most = files.reduce((sum, file) => sum + file.phrases.length, greetings.length);
  const table = new KeyTable(most);
  const counts = new Float64Array((most + 1) * COUNTS);
  const rowOf = (words: string[]): number => {
    const letters = words.join("");
    return table.intern((highHash(letters) + words.length) | 0, lowHash(letters)) + 1;
  };
  const greetingRows = greetings.map((greeting) => rowOf(foldWords(greeting)));
  for (const file of files) {
    file.phrases.forEach((phrase, at) => {
      const row = rowOf(phrase.split(" "));
      for (let count = 0; count < COUNTS; count++) counts[row * COUNTS + count] += file.counts[count][at];
    });
  }

  const ordinaryWords = files.reduce((sum, file) => sum + file.ordinaryWords, 1);
  const domainWords = files.reduce((sum, file) => sum + file.domainWords, 1);
  const stats = new Float32Array((table.size + 1) * STATS);
  for (let row = 0; row <= table.size; row++) {
    const count = (kind: number): number => counts[row * COUNTS + kind];
    stats[row * STATS + Stat.OrdinaryRate] = Math.log1p((count(Count.Ordinary) * PER_WORDS) / ordinaryWords);
    stats[row * STATS + Stat.DomainRate] = Math.log1p((count(Count.Domain) * PER_WORDS) / domainWords);
    stats[row * STATS + Stat.Capitalised] = (count(Count.Capitalised) + 0.5) / (count(Count.Telling) + 1);
    stats[row * STATS + Stat.Quoted] = count(Count.Quoted) / (count(Count.Domain) + 2);
    for (const role of ROLES.keys()) {
      stats[row * STATS + Stat.Beside + role] = count(Count.BesideOwner + role) / (count(Count.Domain) + 4);
    }
  }
  for (const row of greetingRows) {
    stats[row * STATS + Stat.OrdinaryRate] = Math.max(stats[row * STATS + Stat.OrdinaryRate], GREETING_RATE);
    stats[row * STATS + Stat.Capitalised] = Math.min(stats[row * STATS + Stat.Capitalised], GREETING_CAPITALS);
  }
  return new Usage({ slots: table.slots, stats });
}
