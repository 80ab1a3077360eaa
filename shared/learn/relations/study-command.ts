// Prints how well the relations agree with two treebanks, as Markdown tables.
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { Command } from "commander";
import { readChunks } from "../../io/files/files.ts";
import { byNeighbours, byRules, scoreRelations } from "./relations.ts";
import { parseTreebank } from "./treebank.ts";

const SPOTS = { PROPN: "proper names", NOUN: "common nouns" } as const;

const { data } = new Command("study:relations")
  .requiredOption("--data <dir>", "the folder of data sets")
  .parse()
  .opts<{ data: string }>();
const percent = (share: number): string => (100 * share).toFixed(1);

for (const set of ["tweebank", "ud-ewt"]) {
  const sentences = parseTreebank(await text(readChunks(join(data, "labelled", set, "test.conllu.gz"))));
  for (const tag of ["PROPN", "NOUN"] as const) {
    const baseline = scoreRelations(sentences, tag, byNeighbours);
    console.log(`\n${set}, ${SPOTS[tag]}\n`);
    console.log("| relation | pairs | precision | recall | F1 | recall within reach | baseline F1 |");
    console.log(`|${" --- |".repeat(7)}`);
    scoreRelations(sentences, tag, byRules).forEach(({ relation, gold, precision, recall, f1, nearRecall }, row) => {
      const shares = [precision, recall, f1, nearRecall, baseline[row].f1].map(percent);
      console.log(`| ${[relation, gold, ...shares].join(" | ")} |`);
    });
  }
}
