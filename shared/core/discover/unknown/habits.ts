import type { Scene } from "../../disambiguate/scene.ts";
import { ROLES } from "../../domain/rules.ts";
import { highHash, mix } from "../../text/hash.ts";
import type { Counts } from "../generate/counts.ts";

/** What raw comments showed of a word, where it stood in something like a name. */
export interface Habit {
  /** The logarithm of 1 + its uses. */
  uses: number;
  /** By role: how much the words around it were those around names of that role, from 0 to 1. */
  roles: number[];
  /** The share of its uses that were on this comment's page. */
  local: number;
}

export const NO_HABIT: Habit = { uses: 0, roles: ROLES.map(() => 0), local: 0 };

/** A habit is stored as digits of this base: each role, then the uses. */
const STEPS = 32;
const STEPS_PER_LOG = 3;

export function packHabit(uses: number, roles: readonly number[]): number {
  const top = Math.min(Math.round(Math.log1p(uses) * STEPS_PER_LOG), STEPS - 1);
  return roles.reduceRight((packed, share) => packed * STEPS + Math.round(share * (STEPS - 1)), top);
}

/** What a page's uses of a word are filed under, with the word. It goes by name, so that it holds for any catalog. */
export const pageKey = ({ compiled, setting }: Scene): number =>
  setting.pageOwner < 0 ? 0 : highHash(compiled.catalog.name(setting.pageOwner));

export function readHabit(habits: Counts, word: number, page: number): Habit {
  const packed = habits.get(word);
  if (packed === 0) return NO_HABIT;
  const digit = (place: number): number => Math.floor(packed / STEPS ** place) % STEPS;
  const uses = digit(ROLES.length) / STEPS_PER_LOG;
  return {
    uses,
    roles: ROLES.map((_, role) => digit(role) / (STEPS - 1)),
    local: page === 0 ? 0 : habits.get(mix(page, word)) / (Math.exp(uses) + 3),
  };
}
