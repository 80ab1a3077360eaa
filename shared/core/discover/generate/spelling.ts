import { mix } from "../../text/hash.ts";
import type { PitmanYor } from "./pitman-yor.ts";

/** A letter depends on so many before it. */
const HISTORY = 3;
/** Only so much of a word is spelled, so that its chance stays within a double. */
const MAX_LETTERS = 20;
const ANY_LETTER = 1 / 64;
const EDGE = 0;

const contexts = new Int32Array(HISTORY + 1);

const letterAt = (word: string, at: number): number =>
  at < 0 || at >= Math.min(word.length, MAX_LETTERS) ? EDGE : word.charCodeAt(at);

/** Sets the contexts of a letter, from no history to the longest. */
function lookBack(model: number, word: string, at: number): void {
  contexts[0] = model;
  for (let back = 1; back <= HISTORY; back++) contexts[back] = mix(contexts[back - 1], letterAt(word, at - back));
}

/** The chance that a model spells this word, letter by letter to its end. `model` is any hash. */
export function spellingChance(counts: PitmanYor, model: number, word: string): number {
  let product = 1;
  for (let at = Math.min(word.length, MAX_LETTERS); at >= 0; at--) {
    lookBack(model, word, at);
    const letter = letterAt(word, at);
    let chance = ANY_LETTER;
    for (let back = 0; back <= HISTORY; back++) chance = counts.chance(contexts[back], letter, chance);
    product *= chance;
  }
  return product;
}

export function observeSpelling(counts: PitmanYor, model: number, word: string, change: number): void {
  for (let at = Math.min(word.length, MAX_LETTERS); at >= 0; at--) {
    lookBack(model, word, at);
    for (let back = HISTORY; back >= 0 && counts.observe(contexts[back], letterAt(word, at), change); ) back--;
  }
}
