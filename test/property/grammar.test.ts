import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Grammar } from "../../shared/core/discover/grammar/grammar.ts";
import { readGrammarRules } from "../../shared/core/discover/grammar/rules.ts";
import { createGrammar } from "../../shared/index.ts";
import { awkwardPiece, check, joined } from "../support/arbitraries.ts";

const jobs = await createGrammar({ domain: "jobs" });

test("tags are in order, do not overlap, and quote the text", async () => {
  const piece = fc.oneof(
    awkwardPiece,
    fc.constantFrom(" senior ", "c++", " .net", " nurse ", "R&D", " google ", ", ", "#"),
  );
  await check(
    fc.property(joined(piece, 12), (text) => {
      for (const tags of [jobs.tag(text), jobs.label(text)]) {
        for (const [at, { start, end, surface }] of tags.entries()) {
          expect(start).toBeGreaterThanOrEqual(tags[at - 1]?.end ?? 0);
          expect([surface, end > start]).toEqual([text.slice(start, end), true]);
        }
      }
    }),
  );
});

test("each name of a short list parses if it has a head, with no guess at a word that has a class", async () => {
  const classes = { rank: "senior lead", head: "lead cook", link: "of", field: "fish" };
  const rules = readGrammarRules({ format: 1, type: "title", heads: ["head"], open: "field", classes });
  const name = fc.array(fc.constantFrom("senior", "lead", "cook", "of", "fish", "other"), {
    minLength: 1,
    maxLength: 6,
  });
  await check(
    fc.property(fc.array(name, { maxLength: 20 }), (names) => {
      const grammar = new Grammar(
        rules,
        names.map((words) => words.join(" ")),
      );
      for (const words of names) {
        const guessed = grammar.parse(words)?.guesses.map((at) => words[at]);
        const headed = words.includes("lead") || words.includes("cook");
        expect(guessed).toEqual(headed ? words.filter((word) => word === "other") : undefined);
      }
    }),
  );
});
