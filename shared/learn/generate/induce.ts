import { Lattice } from "../../core/discover/generate/lattice.ts";
import type { Segment, Story, Token } from "../../core/discover/generate/story.ts";
import { highHash } from "../../core/text/hash.ts";

const LOOK_TESTS = [/^\p{Ll}/u, /^\p{Lu}\p{Lu}/u, /^\p{Lu}/u, /^\p{N}/u, /^'\p{L}/u, /^/];

export const hasCapital = ({ look }: Token): boolean => look === 1 || look === 2;

/** A token of a text that is published already split. */
export function plainToken(word: string, locale = "en"): Token {
  const text = word.toLocaleLowerCase(locale);
  return { text, key: highHash(text), look: LOOK_TESTS.findIndex((test) => test.test(word)) };
}

/**
 * Teaches the story unlabelled sentences by Gibbs sampling: each in turn is taken back, and tagged anew given all the
 * others. `visit` sees each sentence's lattice in each sweep.
 */
export function induce(
  story: Story,
  sentences: readonly Token[][],
  { longest, sweeps, random }: { longest: number; sweeps: number; random: () => number },
  visit?: (sentence: number, lattice: Lattice, sweep: number) => void,
): void {
  const drawn: Segment[][] = [];
  for (let sweep = 0; sweep < sweeps; sweep++) {
    for (const [at, tokens] of sentences.entries()) {
      if (sweep > 0) story.observe(tokens, drawn[at], -1);
      const lattice = new Lattice(story, tokens, longest);
      visit?.(at, lattice, sweep);
      drawn[at] = lattice.sample(random);
      story.observe(tokens, drawn[at]);
    }
  }
}
