import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import model from "wink-eng-lite-web-model";
import { tagger } from "../../shared/core/disambiguate/syntax/tagger.ts";
import { wordsOf } from "../../shared/core/disambiguate/syntax/words.ts";
import { Tokenizer } from "../../shared/core/text/tokenize.ts";

const WORDS =
  "Taylor's taylor man's I'm im we're were we’ll well it's don't cannot love Smile LOVE is the new album to and u 1st 7 zq ZQ zqing Zqing 愛 ÷";
const word = fc.oneof(fc.constantFrom(...WORDS.split(" ")), fc.string({ unit: "grapheme", maxLength: 6 }), fc.string());
const gap = fc.constantFrom(" ", " ", " ", ", ", "... ", "-", "\n", "'");
const comment = fc.array(fc.tuple(word, gap), { maxLength: 12 }).map((parts) => parts.flat().join(""));
const comments = await fc.sample(comment, { seed: 1, numRuns: 1000 });
const tokenizer = new Tokenizer();

/** A reader that has seen nothing yet. It reads every spot of no, one and two tokens. */
async function freshReader() {
  vi.resetModules();
  const { readSyntax } = await import("../../shared/core/disambiguate/syntax/syntax.ts");
  return (text) => {
    const tokens = tokenizer.comment(text);
    const results = [];
    for (let first = 0; first <= tokens.count; first++) {
      for (let last = first - 1; last <= first + 1 && last < tokens.count; last++) {
        results.push(JSON.stringify(readSyntax(tokens, first, last)));
      }
    }
    return results.join();
  };
}

test("comments read the same forwards and backwards", async () => {
  const forwards = comments.map(await freshReader());
  const backwards = comments.toReversed().map(await freshReader());
  expect(backwards.toReversed()).toEqual(forwards);
});

function givenToWink(texts) {
  const given = new Set();
  for (const text of texts) {
    const tokens = tokenizer.comment(text);
    for (let token = 0; token < tokens.count; token++) for (const { text } of wordsOf(tokens, token)) given.add(text);
  }
  return [...given];
}

test("beyond its lexicon wink sees only the stand-ins, so it cannot grow", () => {
  const strange = givenToWink(comments).filter((text) => !tagger().knows(text));
  expect(strange.length).toBeGreaterThan(0);
  expect(strange.filter((text) => !/^(ZQ|zq[a-z]{0,4}|7)$/.test(text))).toEqual([]);
});

test("each word given to wink is one token to it, so tags stay with their words", () => {
  const given = givenToWink([...model.core().features.lexeme.list, ...comments]);
  expect(given.length).toBeGreaterThan(80_000);
  expect(given.filter((text) => tagger().expand(text).length !== 1)).toEqual([]);
});
