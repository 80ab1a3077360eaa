import * as fc from "fast-check";
import { expect, test } from "vitest";
import { DictionaryBuilder, NO_NAME } from "../../shared/core/spot/dictionary.ts";
import { Spotter } from "../../shared/core/spot/spotter.ts";
import { Tokenizer } from "../../shared/core/text/tokenize.ts";
import { check, joined, wordOf } from "../support/arbitraries.ts";

/** Each spot as `start end entity`. An entity is the place of its name. */
function spot(names, text) {
  const builder = new DictionaryBuilder();
  for (const [entity, words] of names.entries()) builder.add(words, entity, 0);
  const dictionary = builder.finish(Int32Array.from(names.keys()));
  const spots = new Spotter(dictionary).spot(new Tokenizer().comment(text));
  const found = [];
  for (let at = 0; at < spots.count; at++) {
    for (let posting = spots.names[at]; posting !== NO_NAME; posting = dictionary.next(posting)) {
      found.push(`${spots.starts[at]} ${spots.ends[at]} ${dictionary.postings[posting]}`);
    }
  }
  return found;
}

/** Tries every stretch of words on a line against every name. Spaces may be dropped, and added where `mayBreak` says. */
function bruteForce(names, text) {
  const words = [...text.matchAll(/\w+/g)];
  const openings = names.flatMap((name) => name.slice(1).map((_, at) => name.slice(0, at + 1).join("")));
  const mayBreak = (typed) =>
    typed.length === 1 ||
    (typed.length < 8 && typed.join("").length === typed.length) ||
    openings.includes(typed.join(""));
  return words.flatMap(({ index: start }, first) =>
    words.slice(first).flatMap((last) => {
      const stretch = text.slice(start, last.index + last[0].length);
      const typed = stretch.toLowerCase().match(/\w+/g);
      if (stretch.includes("\n") || !typed.every((_, at) => at === 0 || mayBreak(typed.slice(0, at)))) return [];
      return names.flatMap((name, entity) =>
        name.join("") === typed.join("") ? `${start} ${start + stretch.length} ${entity}` : [],
      );
    }),
  );
}

const names = fc.array(fc.array(wordOf("ab", 1, 3), { minLength: 1, maxLength: 4 }), { maxLength: 40, size: "max" });
const gap = fc.constantFrom(" ", " ", " ", ", ", "-", ". ", " 🔥 ", "\n");
const text = joined(
  fc.tuple(wordOf("abAB", 1, 4), gap).map((parts) => parts.join("")),
  30,
);

test("the spotter finds what brute force finds, in the same order", async () => {
  await check(
    fc.property(names, text, (names, text) => {
      expect(spot(names, text)).toEqual(bruteForce(names, text));
    }),
  );
});

test("a name is found wherever it is written, among whatever other names", async () => {
  await check(
    fc.property(names, text, text, (names, before, after) => {
      for (const [entity, words] of names.slice(0, 3).entries()) {
        const name = words.join(" ");
        expect(spot(names, `${before}${name} ${after}`)).toContain(
          `${before.length} ${before.length + name.length} ${entity}`,
        );
      }
    }),
    100,
  );
});

test.each([
  ["÷", ["0 1 0"]],
  ["his (÷) or “÷”, ÷.", ["5 6 0", "12 13 0", "16 17 0"]],
  ["saw !!! live", ["4 7 1"]],
  ["10÷2 wow!!! ÷÷ !!!!", []],
  ["so. [quote] ÷ [/quote] no", []],
  ["so.\n> ÷\nno", []],
])("a name made of symbols must stand free in the writer's words: %j", (text, spots) => {
  expect(spot([["÷"], ["!!!"]], text)).toEqual(spots);
});
