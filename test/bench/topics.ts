// Prints what a topic model costs as its topics grow: each is a word of fans' comments, with 10 labels that hold it.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { TopicClassifier } from "../../shared/core/annotate/topics/classifier.ts";
import { readTopicModel, writeTopicModel } from "../../shared/core/annotate/topics/model.ts";
import { foldWords, Tokenizer } from "../../shared/core/text/tokenize.ts";
import { installedVectors } from "../../shared/io/topics/vectors.ts";
import { dataFolder } from "../../shared/learn/data-folder.ts";
import { seededRandom, shuffle } from "../../shared/learn/logistic.ts";
import { readLanguage, wordsOf } from "../../shared/learn/topics/lexicon.ts";
import { trainTopics } from "../../shared/learn/topics/train.ts";

const COMMENTS = 20_000;

function timed<T>(work: () => T): [result: T, microseconds: number] {
  const start = process.threadCpuUsage();
  const result = work();
  const { user, system } = process.threadCpuUsage(start);
  return [result, user + system];
}

const comments = await dataFolder("bench:topics")<{ text: string }>("comments/music");
const texts = shuffle(comments, seededRandom(1)).map(({ text }) => text);
const [unlabelled, fresh] = [texts.slice(0, COMMENTS), texts.slice(COMMENTS, 2 * COMMENTS)];
const language = await readLanguage(process.env.NAMEDROP_VECTORS ?? installedVectors(), wordsOf(unlabelled));
const uses = Map.groupBy(
  unlabelled.flatMap((text) => [...new Set(foldWords(text))].map((word) => ({ word, text }))),
  ({ word }) => word,
);
const words = [...uses].filter(([word, { length }]) => word.length > 4 && length >= 15 && length <= 200);
shuffle(words, seededRandom(2));

const tokenizer = new Tokenizer();
const fastest = (work: (text: string) => unknown): number =>
  Math.min(...Array.from({ length: 5 }, () => timed(() => fresh.map(work))[1])) / COMMENTS;
const tokenizing = fastest((text) => tokenizer.comment(text));

for (const count of [10, 100, 1000]) {
  const chosen = words.slice(0, count);
  const taxonomy = chosen.map(([word]) => ({ id: word, terms: [word] }));
  const labels = chosen.flatMap(([word, used]) => used.slice(0, 10).map(({ text }) => ({ text, topics: [word] })));
  const [trained, training] = timed(() => trainTopics({ taxonomy, labels, unlabelled, coverage: "some" }, language));
  const path = join(tmpdir(), `namedrop-topics-${process.pid}`);
  const bytes = Buffer.concat(writeTopicModel(trained));
  writeFileSync(path, bytes);
  const [model, opening] = timed(() => readTopicModel(readFileSync(path)));
  rmSync(path);

  const [quick, full] = [new TopicClassifier(model), new TopicClassifier(model, count)].map(
    (classifier) => (text: string) => classifier.topicsOf(tokenizer.comment(text)),
  );
  const [kept, all] = [quick, full].map((topicsOf) => fresh.flatMap(topicsOf).length);
  console.log(
    `${model.topics.length} topics: ${(fastest(quick) - tokenizing).toFixed(1)} µs a comment,`,
    `or ${(fastest(full) - tokenizing).toFixed(1)} scoring every topic, of whose ${all} finds it keeps ${kept};`,
    `${(bytes.length / 1e6).toFixed(1)} MB, opened in ${(opening / 1e3).toFixed(0)} ms, trained in ${(training / 1e6).toFixed(1)} s`,
  );
}
