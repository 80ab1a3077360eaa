// Rebuilds shared/domains/common/spam.json and prints how well it does.
import type { Comment, LabelledComment } from "../../contracts/comment.ts";
import { SpamFilter, type SpamModel } from "../../core/annotate/spam/spam.ts";
import { Tokenizer } from "../../core/text/tokenize.ts";
import { dataFolder, readCommon, writeCommon } from "../data-folder.ts";
import { holdOutGroups, judge, plain, type SpamRow, SpamTrainer } from "./spam.ts";

const read = dataFolder("train:spam");
const rows = await read<SpamRow & Comment>("labelled/youtube-spam/all");
const train = await read<LabelledComment>("labelled/fan-comments/train");
const dev = await read<LabelledComment>("labelled/fan-comments/dev");
const withMention = (comments: LabelledComment[]): Comment[] => comments.filter(({ mentions }) => mentions.length > 0);

// The raw comments hold the labelled ones too. Some have addresses masked, and are known only by their authors.
const texts = new Set([...rows, ...train, ...dev].map(({ text }) => plain(text)));
const authors = new Set(rows.map(({ author }) => author));
const raw = [...(await read<Comment>("comments/music")), ...(await read<Comment>("comments/other"))].filter(
  ({ text, author }) => !authors.has(author) && !texts.has(plain(text)),
);
const unlearned = raw.filter((_, at) => at % 4 === 0);

const trainer = new SpamTrainer(JSON.parse(readCommon("spam-words.json")), {
  written: JSON.parse(readCommon("spam-examples.json")),
  raw: raw.filter((_, at) => at % 4 !== 0),
  fans: withMention(train).filter(({ author }) => !authors.has(author)),
});
const tokenizer = new Tokenizer();

function marker(model: SpamModel): (comment: { text: string }) => boolean {
  const filter = new SpamFilter(model);
  return ({ text }) => filter.score(tokenizer.comment(text)) >= filter.threshold;
}

const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;

function report(name: string, verdicts: Parameters<typeof judge>[0]): void {
  const { mcc, caught, wronged } = judge(verdicts);
  console.log(`${name.padEnd(10)} MCC ${mcc.toFixed(3)}, spam marked ${percent(caught)}, honest ${percent(wronged)}`);
}

console.log("youtube-spam, each video scored by a model of the other four");
const verdicts = holdOutGroups(rows).flatMap(({ group, seen, unseen }) => {
  const isMarked = marker(trainer.train(seen));
  const own = unseen.map((row) => ({ marked: isMarked(row), spam: row.label === "spam" }));
  report(group, own);
  return own;
});
report("all", verdicts);

const model = trainer.train(rows);
writeCommon("spam.json", model);
const isMarked = marker(model);

function reportMarked(name: string, comments: Comment[]): void {
  const marked = comments.filter(isMarked).length;
  console.log(`${name.padEnd(36)} ${percent(marked / comments.length)} (${marked} of ${comments.length})`);
}

console.log("\nMarked by the shipped model, among comments that taught it no weight");
reportMarked("fan-comments with a mention, train", withMention(train));
reportMarked("fan-comments with a mention, dev", withMention(dev));
for (const source of new Set(unlearned.map((comment) => comment.source))) {
  const own = unlearned.filter((comment) => comment.source === source);
  reportMarked(`raw, from ${source}`, own);
}
