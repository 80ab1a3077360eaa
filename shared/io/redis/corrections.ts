import { NamedropError } from "../../contracts/errors.ts";
import type { Setup } from "./setup.ts";

/** Each change applies them all again, and that must stay quick. */
const MAX_CORRECTIONS = 10_000;

export type StoredCorrection = Setup["corrections"][number];

/** Returns its number. */
export function addCorrection(setup: Setup, correction: Omit<StoredCorrection, "number" | "madeAt">): number {
  if (setup.corrections.length >= MAX_CORRECTIONS) {
    const advice = "work some into the catalog's file, load that, and undo them";
    throw new NamedropError("TOO_LARGE", `a namespace may hold ${MAX_CORRECTIONS} corrections; ${advice}`);
  }
  setup.corrections.push({ number: ++setup.lastCorrection, madeAt: new Date().toISOString(), ...correction });
  return setup.lastCorrection;
}

export function removeCorrection({ corrections }: Setup, number: string): StoredCorrection {
  const at = corrections.findIndex((correction) => String(correction.number) === number);
  if (at < 0)
    throw new NamedropError("NO_CORRECTION", `there is no correction ${number}; see namedrop correction list`);
  return corrections.splice(at, 1)[0];
}
