// Prints the cost of a spam score and of a mention's sentiment, on real comments and on one very long post.
import type { LabelledComment } from "../../shared/contracts/comment.ts";
import { SentimentReader } from "../../shared/core/annotate/sentiment/sentiment.ts";
import { SpamFilter } from "../../shared/core/annotate/spam/spam.ts";
import { Tokenizer } from "../../shared/core/text/tokenize.ts";
import type { Tokens } from "../../shared/core/text/tokens.ts";
import { dataFolder, readCommon } from "../../shared/learn/data-folder.ts";
import { parseMarked } from "../../shared/learn/sentiment/sentiment.ts";

const PASSES = 15;
const ROUNDS = 10;

const filter = new SpamFilter(JSON.parse(readCommon("spam.json")));
const reader = new SentimentReader(JSON.parse(readCommon("sentiment.json")));
const tokenizer = new Tokenizer();

type Work = (tokens: Tokens, comment: LabelledComment) => unknown;

/** The median processor time of `work` over the comments, in microseconds, less that of tokenizing. */
function cost(comments: LabelledComment[], work: Work): number {
  const time = (step: Work): number => {
    const start = process.cpuUsage();
    for (let round = 0; round < ROUNDS; round++) for (const one of comments) step(tokenizer.comment(one.text), one);
    const { user, system } = process.cpuUsage(start);
    return (user + system) / ROUNDS;
  };
  return Array.from({ length: PASSES }, () => time(work) - time(() => {})).sort((a, b) => a - b)[PASSES >> 1];
}

function report(name: string, comments: LabelledComment[]): void {
  const words = comments.reduce((sum, { text }) => sum + tokenizer.comment(text).count, 0) / comments.length;
  const spam = cost(comments, (tokens) => filter.score(tokens)) / comments.length;
  const mentionCount = comments.flatMap(({ mentions }) => mentions).length;
  const sentiment = cost(comments, (tokens, { mentions }) => reader.toward(tokens, mentions)) / mentionCount;
  console.log(
    `${name}, ${words.toFixed(0)} words: spam ${spam.toFixed(2)} µs, sentiment ${sentiment.toFixed(2)} µs a mention`,
  );
}

report("a fan's comment", await dataFolder("bench:opinions")<LabelledComment>("labelled/fan-comments/train"));
for (const times of [400, 4000]) report("one post", [parseMarked("love [+Smile], hate [-LDN]? 😍 ".repeat(times))]);
