import { NamedropError } from "./errors.ts";

/** Limits on one comment, far above real posts. They bound the time and memory that it can take. */
export const MAX_RECORD_BYTES = 8 << 20;
export const MAX_TEXT_LENGTH = 1_000_000;
export const MAX_MENTIONS = 25_000;
export const MAX_LIKELY_SPOTS = 60_000;

export function checkLimit(amount: number, limit: number, unit: string): void {
  if (amount > limit) throw new NamedropError("TOO_LARGE", `it has ${amount} ${unit}, and the limit is ${limit}`);
}
