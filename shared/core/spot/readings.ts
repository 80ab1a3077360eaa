import type { Language } from "../domain/rules.ts";
import { Stat, type Usage } from "../domain/usage.ts";
import { highHash, lowHash } from "../text/hash.ts";
import { Cost } from "./spelling.ts";
import { findCorrections, type WordIndexData } from "./word-index.ts";

/** Another word that a token may stand for. */
export interface Reading {
  high: number;
  low: number;
  length: number;
  cost: number;
  /** Whether it may be a whole name. A well-known word is corrected only inside a longer one: `Billy Eilish`. */
  alone: boolean;
}

/** A word that is used this often outside the domain, mostly without a capital, is never corrected. */
const ORDINARY_RATE = 1;
const ORDINARY_CAPITALS = 0.6;
/** Nor is any word as common as this, there or in the domain. */
const COMMON_RATE = 4.5;
const COMMON_DOMAIN_RATE = 5.5;
const NAME_CAPITALS = 0.75;
const STRETCHED = /(\p{L})\1\1/u;

/** Finds what a token may stand for: a chat spelling, stretched letters, a bare possessive or a misspelling. */
export class Respeller {
  private readonly spellings: Map<string, string[]>;
  private readonly usage: Usage;
  private readonly index: WordIndexData;

  constructor(language: Language, usage: Usage, index: WordIndexData) {
    this.spellings = new Map(Object.entries(language.spellings));
    this.usage = usage;
    this.index = index;
  }

  /** `typed` is a folded word, and `row` its usage. */
  read(typed: string, row: number): Reading[] {
    const costs = new Map<string, number>(this.spellings.get(typed)?.map((word) => [word, Cost.Respelling]));
    const offer = (word: string, cost: number): void => {
      if (word !== typed && word.length > 1 && !costs.has(word)) costs.set(word, cost);
    };
    if (STRETCHED.test(typed)) {
      const doubled = typed.replace(/(\p{L})\1{2,}/gu, "$1$1");
      offer(typed.replace(/(\p{L})\1{2,}/gu, "$1"), Cost.Respelling);
      offer(doubled, Cost.Respelling);
      offer(doubled.replace(/(\p{L})\1$/u, "$1"), Cost.Respelling);
      offer(typed.replace(/(\p{L})\1+/gu, "$1"), Cost.Respelling);
    } else if (typed.length > 4 && typed.endsWith("in")) offer(`${typed}g`, Cost.Respelling);
    const ordinary = this.isOrdinary(row);
    const nameLike = this.usage.stat(row, Stat.Capitalised) > NAME_CAPITALS;
    if ((!ordinary || nameLike) && typed.endsWith("s")) offer(typed.slice(0, -1), Cost.Respelling);
    if (!ordinary || nameLike || this.usage.stat(row, Stat.OrdinaryRate) < COMMON_RATE) {
      for (const { word, cost } of findCorrections(this.index, typed)) {
        if (!ordinary || nameLike || cost <= Cost.Doubling) offer(word, cost);
      }
    }
    // A word too short for the index may still be two swapped letters of a longer name.
    if (!ordinary && typed.length === 3) {
      offer(typed[1] + typed[0] + typed[2], Cost.Swap);
      offer(typed[0] + typed[2] + typed[1], Cost.Swap);
    }
    return Array.from(costs, ([word, cost]) => ({
      high: highHash(word),
      low: lowHash(word),
      length: word.length,
      alone: (!ordinary && typed.length > 3) || cost === Cost.Respelling,
      cost,
    }));
  }

  private isOrdinary(row: number): boolean {
    const rate = this.usage.stat(row, Stat.OrdinaryRate);
    if (rate > COMMON_RATE || this.usage.stat(row, Stat.DomainRate) > COMMON_DOMAIN_RATE) return true;
    return rate > ORDINARY_RATE && this.usage.stat(row, Stat.Capitalised) < ORDINARY_CAPITALS;
  }
}
