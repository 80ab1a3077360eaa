import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { allowance, Cost, editCost, MAX_WORD_LENGTH, soundKey } from "../../shared/core/spot/spelling.ts";
import { findCorrections, WordIndexBuilder } from "../../shared/core/spot/word-index.ts";
import { check, wordOf } from "../support/arbitraries.ts";

function levenshtein(a, b) {
  let row = [...Array(b.length + 1).keys()];
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + Number(a[i] !== b[j])));
    row = next;
  }
  return row[b.length];
}

describe("edit costs", () => {
  test.each([
    ["madonna", "madonna", 0],
    ["madona", "madonna", Cost.Doubling],
    ["maddonna", "madonna", Cost.Doubling],
    ["madonns", "madonna", Cost.Neighbour],
    ["madonnq", "madonna", Cost.Neighbour],
    ["mdaonna", "madonna", Cost.Swap],
    ["madonnp", "madonna", Cost.Plain],
    ["mdonna", "madonna", Cost.Plain],
    ["maddona", "madonna", 2 * Cost.Doubling],
  ])("%s for %s costs %i", (typed, word, cost) => {
    expect(editCost(typed, word)).toBe(cost);
  });

  test("they are symmetric, and Levenshtein's at a discount", async () => {
    const word = wordOf("aspoq", 0, MAX_WORD_LENGTH);
    await check(
      fc.property(word, word, (a, b) => {
        expect(editCost(a, b)).toBe(editCost(b, a));
        expect(editCost(a, b)).toBeLessThanOrEqual(levenshtein(a, b) * Cost.Plain);
        expect(editCost(a, b)).toBeGreaterThanOrEqual((levenshtein(a, b) * Cost.Swap) / 2);
      }),
    );
  });

  test("the allowance grows with the length and the narrowness", () => {
    expect(allowance(4, false)).toBeLessThan(Cost.Doubling);
    for (let letters = 1; letters < 30; letters++) {
      expect(allowance(letters + 1, false)).toBeGreaterThanOrEqual(allowance(letters, false));
      expect(allowance(letters, true)).toBeGreaterThanOrEqual(allowance(letters, false));
    }
  });
});

test.each([
  ["beyonsay", "beyonce", true],
  ["metalika", "metallica", true],
  ["farrell", "pharrell", true],
  ["seleen", "celine", true],
  ["madonna", "rihanna", false],
])("whether %s has the sound key of %s", (a, b, same) => {
  expect(soundKey(a) === soundKey(b)).toBe(same);
});

describe("the word index", () => {
  function correct(typed, weights) {
    const builder = new WordIndexBuilder();
    for (const [word, weight] of Object.entries(weights)) builder.add(word, weight);
    return findCorrections(builder.finish(), typed).map(({ word, cost }) => [word, cost]);
  }

  const SLIPS = [
    (word, at) => word.slice(0, at) + word.slice(at + 1),
    (word, at, letter) => word.slice(0, at) + letter + word.slice(at),
    (word, at, letter) => word.slice(0, at) + letter + word.slice(at + 1),
    (word, at) => word.slice(0, at) + word[at + 1] + word[at] + word.slice(at + 2),
  ];

  test("it finds a word from any one slip", async () => {
    const long = wordOf("abdelnt", 5, 12).filter((word) => word.replace(/(.)\1+/g, "$1").length >= 5);
    await check(
      fc.property(long, fc.constantFrom(...SLIPS), fc.nat(), wordOf("abdelnt", 1, 1), (word, slip, at, letter) => {
        const typed = slip(word, at % (word.length - 1), letter);
        fc.pre(typed !== word);
        expect(correct(typed, { [word]: 1 }).map(([found]) => found)).toEqual([word]);
      }),
      2000,
    );
  });

  test("it finds a word spelt by ear though several letters differ", () => {
    expect(correct("beyonsay", { beyonce: 1, rihanna: 1 })).toEqual([["beyonce", Cost.ByEar]]);
  });

  test("it offers the cheaper and the better known first, and only a few", () => {
    const words = { marina: 0, karina: 20, carina: 10, farina: 5, tarina: 1 };
    expect(correct("narina", words).map(([word]) => word)).toEqual(["karina", "marina", "carina"]);
  });

  test.each(["adele", "adl", "4dele", "адель", "zzzzz", "a".repeat(100)])("it offers nothing for %s", (typed) => {
    expect(correct(typed, { adele: 1 })).toEqual([]);
  });
});
