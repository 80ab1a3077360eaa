// Measures topic models on two public sets, prints the tables of docs/topics.md, and draws its plots.
import { TopicClassifier } from "../../core/annotate/topics/classifier.ts";
import type { TopicModel } from "../../core/annotate/topics/model.ts";
import { Tokenizer } from "../../core/text/tokenize.ts";
import { installedVectors } from "../../io/topics/vectors.ts";
import { dataFolder } from "../data-folder.ts";
import { seededRandom, shuffle } from "../logistic.ts";
import { plot } from "../plot.ts";
import { publishPlot } from "../study/publish.ts";
import { mean } from "../study/random-line.ts";
import { bagOfWords } from "./bag-of-words.ts";
import { readLanguage, wordsOf } from "./lexicon.ts";
import { trainTopics } from "./train.ts";

interface Row {
  text: string;
  label: string;
}

/** Training draws on `pool`, on which the settings were chosen. `test` is only scored. */
interface DataSet {
  name: string;
  topics: string[];
  pool: Row[];
  test: Row[];
}

type Method = (labelled: Row[], rest: Row[]) => (text: string) => string | undefined;

const LABELS = [1, 3, 10, 30, 100];
const drawsOf = (labels: number): number => (labels === 10 ? 10 : 3);
const RARITY = 0.001;

const read = dataFolder("study:topics");
const sets: DataSet[] = [];
for (const name of ["reddit-topics", "stackoverflow-topics"]) {
  const rows = await read<Row>(`labelled/${name}/all`);
  const [pool, test] = [0, 1].map((half) => rows.filter((_, at) => at % 2 === half));
  sets.push({ name, topics: [...new Set(rows.map(({ label }) => label))].sort(), pool, test });
}
const wanted = wordsOf(sets.flatMap(({ pool }) => pool.flatMap(({ text, label }) => [text, label])));
const language = await readLanguage(process.env.NAMEDROP_VECTORS ?? installedVectors(), wanted);

const tokenizer = new Tokenizer();
const textsOf = (rows: Row[]): string[] => rows.map(({ text }) => text);
const median = (values: number[]): number =>
  mean([0, 1].map((up) => values.toSorted((a, b) => a - b)[(values.length - 1 + up) >> 1]));
const percent = (share: number): string => (100 * share).toFixed(1);
const shuffled = (rows: Row[], draw: number): Row[] => shuffle([...rows], seededRandom(1_000_003 * (draw + 1)));

function bestTopic(model: TopicModel): (text: string) => string | undefined {
  const classifier = new TopicClassifier(model);
  return (text) => classifier.topicsOf(tokenizer.comment(text))[0]?.id;
}

/** Without names, a topic's id is a run of marks, which holds no word. */
function ours(names: boolean, unlabelled: boolean): Method {
  return (labelled, rest) => {
    const topics = [...new Set(labelled.map(({ label }) => label))];
    const ids = topics.map((topic, at) => (names ? topic : "?".repeat(at + 1)));
    const labels = labelled.map(({ text, label }) => ({ text, topics: [ids[topics.indexOf(label)]] }));
    const best = bestTopic(trainTopics({ labels, unlabelled: unlabelled ? textsOf(rest) : [] }, language));
    return (text) => topics[ids.indexOf(best(text) as string)];
  };
}

const METHODS: Record<string, Method> = {
  "names, unlabelled text": ours(true, true),
  "unlabelled text": ours(false, true),
  names: ours(true, false),
  "labels alone": ours(false, false),
  "bag of words": bagOfWords,
};
const PLOTTED = ["names, unlabelled text", "labels alone", "bag of words"];

const accuracyOf = (best: ReturnType<Method>, rows: Row[]): number =>
  mean(rows.map(({ text, label }) => Number(best(text) === label)));

function accuracies({ topics, pool, test }: DataSet, method: Method, labels: number): number[] {
  return Array.from({ length: drawsOf(labels) }, (_, draw) => {
    const rows = shuffled(pool, draw);
    const labelled = new Set(topics.flatMap((topic) => rows.filter(({ label }) => label === topic).slice(0, labels)));
    return accuracyOf(
      method(
        [...labelled],
        rows.filter((row) => !labelled.has(row)),
      ),
      test,
    );
  });
}

function studyAccuracy(set: DataSet): void {
  const series = Object.entries(METHODS).map(([name, method]) => {
    const points = (PLOTTED.includes(name) ? LABELS : [10]).map((labels) => {
      const all = accuracies(set, method, labels);
      const range = `${percent(Math.min(...all))} to ${percent(Math.max(...all))}`;
      console.log(`${set.name}, ${name}, ${labels} labels a topic: ${percent(mean(all))} (${range})`);
      return { x: labels, y: 100 * mean(all) };
    });
    return { name, points };
  });
  const axes = [
    { label: "labels a topic", ticks: LABELS, log: true },
    { label: "accuracy, %", ticks: [0, 20, 40, 60, 80, 100] },
  ];
  const svg = plot(
    set.name,
    axes[0],
    axes[1],
    series.filter(({ name }) => PLOTTED.includes(name)),
  );
  publishPlot(set.name, svg);

  const taxonomy = set.topics.map((id) => ({ id, terms: [] }));
  for (const unlabelled of [[], textsOf(set.pool)]) {
    const best = bestTopic(trainTopics({ taxonomy, unlabelled, coverage: "all" }, language));
    console.log(`${set.name}, no labels, ${unlabelled.length} unlabelled: ${percent(accuracyOf(best, set.test))}`);
  }
}

/** Each topic in turn is learned alone, among the others. Precision weighs the test's comments to the same rarity. */
function studyRarity({ name, topics, pool, test }: DataSet, rarity: number): void {
  const trials = topics.map((topic, draw) => {
    const split = (rows: Row[]): Row[][] =>
      [true, false].map((on) => rows.filter(({ label }) => (label === topic) === on));
    const [on, off] = split(shuffled(pool, draw));
    const labels = on.splice(0, 10).map(({ text }) => ({ text, topics: [topic] }));
    const unlabelled = textsOf([...off, ...on.slice(0, Math.round((off.length * rarity) / (1 - rarity)))]);
    const model = trainTopics({ labels, unlabelled }, language);
    const best = bestTopic(model);
    const [recall, alarms] = split(test).map((rows) => mean(rows.map(({ text }) => Number(best(text) === topic))));
    return { recall, found: rarity * recall + (1 - rarity) * alarms, share: model.topics[0].share as number };
  });
  const recall = mean(trials.map((trial) => trial.recall));
  const pooled = (rarity * recall) / mean(trials.map(({ found }) => found));
  const typical = median(trials.map((trial) => (rarity * trial.recall) / trial.found || 0));
  const estimate = (100 * median(trials.map(({ share }) => share))).toFixed(2);
  console.log(
    `${name}, a topic of ${percent(rarity)}%: precision ${percent(pooled)} (median topic ${percent(typical)}), recall ${percent(recall)}, estimated share ${estimate}%`,
  );
}

for (const set of sets) {
  studyAccuracy(set);
  for (const rarity of [RARITY, 0.03]) studyRarity(set, rarity);
}
