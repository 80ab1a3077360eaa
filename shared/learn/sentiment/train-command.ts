// Rebuilds shared/domains/common/sentiment.json and prints how well it does.
import type { Comment, LabelledComment } from "../../contracts/comment.ts";
import type { WordLists } from "../../core/annotate/sentiment/lexicon.ts";
import { type SentimentModel, SentimentReader } from "../../core/annotate/sentiment/sentiment.ts";
import { Tokenizer } from "../../core/text/tokenize.ts";
import { dataFolder, readCommon, writeCommon } from "../data-folder.ts";
import { trainScales } from "./scales.ts";
import { f1Scores, holdOutArtists, parseMarked, SentimentTrainer, type Verdict } from "./sentiment.ts";

const LONGEST_RAW = 600;

const read = dataFolder("train:sentiment");
const train = await read<LabelledComment>("labelled/fan-comments/train");
const dev = await read<LabelledComment>("labelled/fan-comments/dev");
const labelled = new Set([...train, ...dev].map(({ text }) => text));
const raw = (await read<Comment>("comments/music")).filter(
  ({ text }) => text.length < LONGEST_RAW && !labelled.has(text),
);
const emotions = await read<{ text: string; label: string }>("labelled/goemotions/train");
const tweets = await read<{ text: string; score: number }>("labelled/vader-tweets/all");
const rated = [
  ...emotions
    .filter(({ label }) => label === "positive" || label === "negative")
    .map(({ text, label }) => ({ text, isGlad: label === "positive" })),
  ...tweets.filter(({ score }) => Math.abs(score) > 0.5).map(({ text, score }) => ({ text, isGlad: score > 0 })),
];

const lists: WordLists = JSON.parse(readCommon("sentiment-words.json"));
const written = readCommon("sentiment-examples.txt").trim().split(/\r?\n/).map(parseMarked);
const trainer = new SentimentTrainer(lists, trainScales(lists, rated, raw), written);
const tokenizer = new Tokenizer();

function verdicts(model: SentimentModel, comments: LabelledComment[]): Verdict[] {
  const reader = new SentimentReader(model);
  return comments.flatMap(({ text, mentions }) =>
    reader
      .toward(tokenizer.comment(text), mentions)
      .map((given, at) => ({ given, truth: mentions[at].sentiment ?? "neutral" })),
  );
}

function report(name: string, all: Verdict[]): void {
  const scores = Object.entries(f1Scores(all)).map(([kind, score]) => `${kind} ${score.toFixed(3)}`);
  console.log(`${name.padEnd(32)} ${String(all.length).padStart(4)} mentions, F1: ${scores.join(", ")}`);
}

const crossValidate = (comments: LabelledComment[]): Verdict[] =>
  holdOutArtists(comments).flatMap(({ seen, unseen }) => verdicts(trainer.train(seen), unseen));

report("train, five folds by artist", crossValidate(train));
const model = trainer.train(train);
writeCommon("sentiment.json", model);
report("dev, by the shipped model", verdicts(model, dev));
report("both, five folds by artist", crossValidate([...train, ...dev]));
