import { join } from "node:path";
import { Command } from "commander";
import type { LabelledText } from "../../contracts/grammar.ts";
import { EVIDENCE } from "../../core/discover/grammar/features.ts";
import { Labeller } from "../../core/discover/grammar/labeller.ts";
import { keyOf } from "../../core/discover/grammar/words.ts";
import { readGrammar } from "../../io/domain/grammar.ts";
import type { SpanScores } from "../crf/score.ts";
import { readLabelledFiles } from "../evaluate/labels.ts";
import { percent } from "../evaluate/score.ts";
import { seededRandom, shuffle } from "../logistic.ts";
import { markdownTable } from "../study/publish.ts";
import { scoreTags } from "./score.ts";
import { type Lessons, trainCrfModel } from "./train.ts";

type Names = Record<string, string[]>;

interface Trial {
  name: string;
  names: Names;
  labelled: LabelledText[];
  unlabelled: LabelledText[];
  test: LabelledText[];
  seeds: number[];
}

/** Each adds to those before it. */
const STEPS: [string, Pick<Lessons, "evidence" | "learnsLists"> & { derive?: boolean; clean?: boolean }][] = [
  ["bare CRF", { evidence: [], learnsLists: false, derive: false, clean: false }],
  ["+ lists as features", { evidence: ["lists"] }],
  ["+ derived skills", { derive: true }],
  ["+ cleaning", { clean: true }],
  ["+ in this list and not that", { evidence: ["lists", "contrasts"] }],
  ["+ the grammar's classes and labels", { evidence: EVIDENCE }],
  ["+ texts that the grammar labels", { learnsLists: true }],
];
/** The share of each list that is copied into each of the others, for the trial with dirty lists. */
const DIRT = 0.15;

const { data, queries } = new Command("study:grammar")
  .requiredOption("--data <dir>", "the folder of data sets")
  .option("--queries <dir>", "a folder of labelled job queries, with train.jsonl.gz and test.jsonl.gz")
  .parse()
  .opts();
const [rules, names] = await readGrammar({ domain: "jobs" });

const read = (folder: string, split: string): Promise<LabelledText[]> =>
  readLabelledFiles([join(folder, `${split}.jsonl.gz`)]);

/** SkillSpan's `knowledge` is what the domain calls a skill, and its `skill` is a phrase such as "lead a team". */
async function postings(split: string): Promise<LabelledText[]> {
  return (await read(join(data, "labelled/skillspan"), split)).map(({ text, mentions }) => ({
    text,
    mentions: mentions.map((mention) => ({ ...mention, type: mention.type === "knowledge" ? "skill" : "ability" })),
  }));
}

function dirty(): Names {
  const random = seededRandom(1);
  const { lists } = new Labeller(rules, names);
  const strays = (type: string): string[] =>
    lists.types.flatMap((other) => (other === type ? [] : lists.names(other).filter(() => random() < DIRT)));
  return Object.fromEntries(lists.types.map((type) => [type, [...(names[type] ?? []), ...strays(type)]]));
}

/** The mean F1 over all types and, in brackets, on skills. */
function cell(scores: SpanScores[]): string {
  const mean = (of: (score: SpanScores) => number): string =>
    (scores.reduce((sum, score) => sum + of(score), 0) / scores.length).toFixed(1);
  return `${mean(({ micro }) => micro.f1)} (${mean(({ types }) => types.skill.f1)})`;
}

function column({ name, names, labelled, unlabelled, test, seeds }: Trial): string[] {
  let settings: (typeof STEPS)[number][1] = {};
  const stages = STEPS.map(([, change]) => {
    settings = { ...settings, ...change };
    const labeller = new Labeller(rules, names, settings);
    const texts = settings.learnsLists ? unlabelled.map(({ text }) => text) : [];
    const models = seeds.map((seed) => trainCrfModel(labeller, { ...settings, labelled, unlabelled: texts, seed }));
    return { labeller, models };
  });
  const [bare, full] = [stages[0], stages[stages.length - 1]];
  const score = ({ labeller, models }: typeof full, precision?: Record<string, number>): string =>
    cell(models.map((model) => scoreTags(labeller, test, { ...model, precision: precision ?? model.precision })));
  return [
    name,
    ...stages.map((stage) => score(stage, {})),
    score(full),
    score({ ...full, models: bare.models }, full.models[0].precision),
    cell([scoreTags(full.labeller, test)]),
  ];
}

async function queryTrials(folder: string): Promise<Trial[]> {
  const train = await read(folder, "train");
  const base = { names, labelled: train, unlabelled: [], test: await read(folder, "test"), seeds: [1, 2, 3] };
  return [
    { ...base, name: "30 queries", labelled: train.slice(0, 30), unlabelled: train.slice(30) },
    { ...base, name: `${train.length} queries` },
    { ...base, name: `${train.length}, dirty lists`, names: dirty() },
  ];
}

const sentences = shuffle(await postings("train"), seededRandom(1));
const onPostings = { names, labelled: sentences, unlabelled: [], test: await postings("test"), seeds: [1] };
const onQueries = queries ? await queryTrials(queries) : [];
const columns = [
  ...onQueries,
  { ...onPostings, name: "300 sentences", labelled: sentences.slice(0, 300), unlabelled: sentences.slice(300) },
  { ...onPostings, name: `${sentences.length.toLocaleString("en")} sentences` },
].map(column);
const rows = ["step", ...STEPS.map(([name]) => name), "+ corrections", "bare CRF with corrections", "no CRF"];
console.log(markdownTable(rows.map((row, at) => [row, ...columns.map((cells) => cells[at])])));

const { lists } = new Labeller(rules, names);
for (const [set, texts] of Object.entries({ queries: onQueries[0]?.test ?? [], skillspan: onPostings.test })) {
  if (texts.length === 0) continue;
  const listed = texts.flatMap(({ text, mentions }) =>
    mentions.map(({ start, end, type }) => ({
      type,
      found: lists.typesOf(keyOf(text.slice(start, end))).includes(type),
    })),
  );
  const shares = Array.from(
    Map.groupBy(listed, ({ type }) => type),
    ([type, all]) => `${type} ${percent(all.filter(({ found }) => found).length, all.length)}%`,
  );
  console.log(`\nTest names that the lists hold, ${set}: ${shares.join(", ")}`);
}
