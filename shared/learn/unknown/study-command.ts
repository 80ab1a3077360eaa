// Prints the figures of docs/unknown-names.md, and draws its plot.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { LabelledComment } from "../../contracts/comment.ts";
import { readComment } from "../../contracts/read-comment.ts";
import { Annotator } from "../../core/annotate/annotator.ts";
import { openCatalogs } from "../../io/catalogs/open-catalogs.ts";
import { loadUnknown } from "../../io/domain/unknown.ts";
import { readWhole } from "../../io/files/files.ts";
import { readAllJsonLines } from "../../io/files/jsonl.ts";
import { dataOption } from "../data-folder.ts";
import { readLabelledFiles } from "../evaluate/labels.ts";
import { scoreTable } from "../evaluate/report-text.ts";
import { falseAlarms } from "../evaluate/trial.ts";
import { studyInduction } from "../generate/parts-of-speech.ts";
import { studyTurkish, turkishPlot } from "../generate/turkish.ts";
import { splitOther } from "../music/data.ts";
import { type GoldSentence, parseTreebank } from "../relations/treebank.ts";
import { publishPlot } from "../study/publish.ts";
import { mean } from "../study/random-line.ts";
import { brandCatalog, scoreFolds, scoreTagger } from "./benchmarks.ts";
import { summariseUnknown, unknownText } from "./report.ts";

const folder = dataOption("study:unknown");
const labelled = (name: string): Promise<LabelledComment[]> =>
  readLabelledFiles([join(folder, `labelled/${name}.jsonl.gz`)]);
const lines = async (path: string): Promise<string[]> => (await readFile(path, "utf8")).trim().split("\n");
const treebank = async (split: string): Promise<GoldSentence[]> =>
  parseTreebank((await readWhole(join(folder, `labelled/ud-ewt/${split}.conllu.gz`))).toString());

const catalogs = await openCatalogs({ catalog: [join(folder, "catalog/music.jsonl.gz")], domain: [] });
const unknown = await loadUnknown({ unknown: true });
const dev = await labelled("fan-comments/dev");
for (const threshold of ["precise", "balanced", "thorough"] as const) {
  const annotator = new Annotator({ catalogs, threshold, unknown });
  const report = summariseUnknown(dev, (comment) => annotator.annotate(comment).mentions);
  console.log(`fan-comments dev, ${threshold}\n${unknownText(report)}\n`);
}
const { heldOut } = splitOther(await readAllJsonLines(join(folder, "comments/other.jsonl.gz"), readComment));
const annotator = new Annotator({ catalogs, unknown });
const before = process.cpuUsage();
const alarms = falseAlarms(annotator, heldOut);
const micros = Math.round(process.cpuUsage(before).user / heldOut.length);
console.log(`Comments on other subjects with a mention: ${alarms}% of ${heldOut.length}, at ${micros} µs each\n`);

const folds = await Promise.all([1, 2, 3, 4].map((fold) => labelled(`musicreconer-normalised/ds${fold}`)));
const macros = scoreFolds(catalogs[0], folds).map(({ macro }) => macro);
console.log(`musicreconer-normalised, strict macro F1: ${mean(macros).toFixed(1)} (${macros.join(", ")})\n`);

const gazetteer = await lines(join(folder, "labelled/reddit-fashion/gazetteer.txt"));
const [train, test] = await Promise.all(["train", "eval"].map((split) => labelled(`reddit-fashion/${split}`)));
const { micro } = scoreTagger({ catalog: await brandCatalog(gazetteer), labelled: train, unlabelled: train }, test);
console.log(`${scoreTable([["reddit-fashion eval", micro]])}\n`);

const turkish = studyTurkish(await labelled("turkish-ner/train"), await labelled("turkish-ner/test"));
publishPlot("turkish-names", turkishPlot(turkish));
console.log("turkish-ner test, strict F1");
console.table(turkish.map((row) => ({ ...row, generative: row.generative.toFixed(1), crf: row.crf.toFixed(1) })));

console.log("ud-ewt test, accuracy");
console.table(studyInduction(await treebank("train"), await treebank("test")));
