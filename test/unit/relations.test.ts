import { expect, test } from "vitest";
import { byNeighbours, byRules, scoreRelations } from "../../shared/learn/relations/relations.ts";
import { parseTreebank } from "../../shared/learn/relations/treebank.ts";

function sentence(text, ...words) {
  const lines = words.map((word) => {
    const [id, form, tag, head, dependency] = word.split(" ");
    return [id, form, "_", tag, "_", "_", head, dependency, "_", "_"].join("\t");
  });
  return `# text = ${text}\n${lines.join("\n")}\n\n`;
}

const treebank = parseTreebank(
  sentence(
    "Lily Allen isn't a bad singer",
    "1 Lily PROPN 7 nsubj",
    "2 Allen PROPN 1 flat",
    "3-4 isn't _ _ _",
    "3 is AUX 7 cop",
    "4 n't PART 7 advmod",
    "5 a DET 7 det",
    "6 bad ADJ 7 amod",
    "7 singer NOUN 0 root",
  ) + sentence("Muse rocked", "1 Muse PROPN 2 nsubj:pass", "2 rocked VERB 0 root"),
);

test("a treebank's words get offsets, heads and plain dependencies", () => {
  expect(treebank[0].words).toHaveLength(7);
  expect(treebank[0].words[3]).toEqual({ start: 13, end: 16, tag: "PART", head: 6, dependency: "advmod" });
  expect(treebank[1].words[0].dependency).toBe("nsubj");
});

test("a name of several words is one spot, and its predicate's adjectives count", () => {
  const scores = scoreRelations(treebank, "PROPN", byRules);
  expect(scores[0]).toEqual({ relation: "subject", gold: 3, precision: 1, recall: 1, f1: 1, nearRecall: 1 });
  expect(scores.at(-1)).toMatchObject({ relation: "all", gold: 3 });
});

test("missed pairs lower recall, and wrong types both precision and recall", () => {
  expect(scoreRelations(treebank, "PROPN", byNeighbours)[0]).toMatchObject({ precision: 1, recall: 1 / 3, f1: 0.5 });
  expect(scoreRelations(treebank, "PROPN", () => () => 2).at(-1)).toMatchObject({ precision: 0, recall: 0 });
});
