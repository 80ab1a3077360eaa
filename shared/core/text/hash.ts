// Two polynomial hashes. The hash of joined words follows from the words' own, so a name needs no string.
export const HIGH_BASE = 0x2c9277b5;
export const LOW_BASE = 0x5851f42d;

const POWERS = 256;

function powers(base: number): Int32Array {
  const table = new Int32Array(POWERS).fill(1);
  for (let n = 1; n < POWERS; n++) table[n] = Math.imul(table[n - 1], base);
  return table;
}

const HIGH_POWERS = powers(HIGH_BASE);
const LOW_POWERS = powers(LOW_BASE);

/** The high hash of a text followed by a word of `length` letters. */
export function joinHigh(text: number, word: number, length: number): number {
  return (Math.imul(text, HIGH_POWERS[length & (POWERS - 1)]) + word) | 0;
}

export function joinLow(text: number, word: number, length: number): number {
  return (Math.imul(text, LOW_POWERS[length & (POWERS - 1)]) + word) | 0;
}

function hash(text: string, base: number): number {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum = (Math.imul(sum, base) + text.charCodeAt(at)) | 0;
  return sum;
}

/** For a folded word, this equals the hash of its token. */
export const highHash = (text: string): number => hash(text, HIGH_BASE);
export const lowHash = (text: string): number => hash(text, LOW_BASE);

/** Scrambles two numbers into one whose every bit depends on both. */
export function mix(a: number, b: number): number {
  const sum = Math.imul(a ^ (a >>> 16), 0x85ebca6b) + b;
  const product = Math.imul(sum ^ (sum >>> 13), 0xc2b2ae35);
  return product ^ (product >>> 16);
}
