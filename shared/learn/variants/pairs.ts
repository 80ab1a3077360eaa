import type { Written } from "../../core/discover/variants/spelling.ts";
import { percent } from "../evaluate/score.ts";

/** A spelling with the things that it is known to mean. */
export interface Labelled extends Written {
  meanings: Set<string>;
}

/** Counts the uses of each spelling, without regard to case. */
export function labelled(uses: Iterable<{ text: string; meaning: string; scope?: string }>): Labelled[] {
  const names = new Map<string, Labelled>();
  for (const { text, meaning, scope } of uses) {
    const name = names.getOrInsert(`${scope}\n${text.toLowerCase()}`, { text, scope, count: 0, meanings: new Set() });
    name.count++;
    name.meanings.add(meaning);
  }
  return [...names.values()];
}

export function pairsOf<T>(group: readonly T[]): [T, T][] {
  return group.flatMap((one, at) => group.slice(at + 1).map((other): [T, T] => [one, other]));
}

export const isRight = ([a, b]: Labelled[]): boolean => !a.meanings.isDisjointFrom(b.meanings);

/** Precision and recall, in per cent, over the pairs of spellings that share a cluster. */
export function scorePairs(clusters: Labelled[][]): { pairs: number; precision: number; recall: number } {
  const meant = clusters.flat().flatMap((name) => Array.from(name.meanings, (meaning) => ({ name, meaning })));
  const truths = new Set<string>();
  for (const group of Map.groupBy(meant, ({ meaning }) => meaning).values()) {
    for (const [a, b] of pairsOf(group)) truths.add(`${a.name.scope}\n${a.name.text}\n${b.name.text}`);
  }
  const found = clusters.flatMap(pairsOf);
  const right = found.filter(isRight).length;
  return { pairs: truths.size, precision: percent(right, found.length), recall: percent(right, truths.size) };
}
