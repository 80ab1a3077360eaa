// Scores the shipped music model on dev under other conditions than those that it was built in.
import type { LabelledComment } from "../../contracts/comment.ts";
import { Annotator, THRESHOLDS } from "../../core/annotate/annotator.ts";
import { type CompiledCatalog, compileCatalog } from "../../core/catalog/compile.ts";
import type { Domain } from "../../core/domain/domain.ts";
import { readDomain } from "../../core/domain/read-domain.ts";
import { readDomainFiles } from "../../io/domain/domains.ts";
import { dataOption } from "../data-folder.ts";
import { summarise } from "../evaluate/report.ts";
import { type Trial, tryComments } from "../evaluate/trial.ts";
import { seededRandom, shuffle } from "../logistic.ts";
import { train } from "../train/train.ts";
import { subCatalog, withoutPopularity } from "../train/variants.ts";
import { countUsage, trainingData } from "./build.ts";
import { readMusicData } from "./data.ts";

const ROSTER = 100;
const ROSTERS = 10;

const files = await readDomainFiles("music");
const shipped = readDomain(files);
const data = await readMusicData(dataOption("study:robustness"), shipped.rules);
const { catalog, dev } = data;
const full = await compileCatalog(catalog, shipped);

function tryDev(compiled: CompiledCatalog, domain: Domain = shipped, comments = dev, exhaustive = false): Trial[] {
  return tryComments(comments, (threshold) => {
    const annotator = new Annotator({ catalogs: [{ name: "music", compiled, domain }], threshold });
    annotator.finders[0].judge.exhaustive = exhaustive;
    return annotator;
  });
}

function print(condition: string, trials: Trial[], threshold?: number): void {
  const { linked, calibrationError } = summarise(trials, threshold);
  const figures = [linked.precision, linked.recall, linked.f1].map((figure) => figure.toFixed(1));
  console.log(`| ${[condition, ...figures, calibrationError.toFixed(3)].join(" | ")} |`);
}

/** Half of a roster is entities that dev mentions; the rest are their owners and those owners' other entities. */
async function tryRoster(seed: number): Promise<Trial[]> {
  const random = seededRandom(seed);
  const mentioned = new Set(dev.flatMap(({ mentions }) => mentions.map(({ entity }) => catalog.find(entity ?? ""))));
  const drawn = shuffle(
    [...mentioned].filter((entity) => entity >= 0),
    random,
  ).slice(0, ROSTER / 2);
  const owners = drawn.map((entity) => catalog.owner(entity));
  const others = shuffle(
    owners.flatMap((owner) => [...catalog.owned(owner)]),
    random,
  );
  const roster = subCatalog(catalog, [...new Set([...drawn, ...owners, ...others])].slice(0, ROSTER), seed % 2);
  // A mention of anything else is now no mention, and linking it is an error.
  const within = (comment: LabelledComment): LabelledComment => ({
    ...comment,
    mentions: comment.mentions.filter(({ entity }) => entity === null || roster.find(entity) >= 0),
  });
  return tryDev(await compileCatalog(roster, shipped), shipped, dev.map(within));
}

console.log("| condition | precision | recall | linked F1 | calibration error |\n| --- | --- | --- | --- | --- |");
const standard = tryDev(full);
print("default settings", standard);
print("`--threshold precise`", standard, THRESHOLDS.precise);
print("`--threshold thorough`", standard, THRESHOLDS.thorough);

const ungated = shipped.model && { ...shipped.model, gate: { ...shipped.model.gate, cut: Number.NEGATIVE_INFINITY } };
print("every stage on every spot", tryDev(full, { ...shipped, model: ungated }, dev, true));
print("no `popularity` in the catalog", tryDev(await compileCatalog(withoutPopularity(catalog), shipped)));

const rosters: Trial[] = [];
for (let seed = 0; seed < ROSTERS; seed++) rosters.push(...(await tryRoster(seed)));
print(`${ROSTERS} rosters of ${ROSTER} entities, half without popularity`, rosters);

const devPages = new Set(dev.map(({ about }) => about));
const elsewhere = data.raw.filter(({ about }) => about === undefined || !devPages.has(about));
const cold = readDomain({ ...files, usage: await countUsage(files, data, elsewhere) });
print("usage counted without any comment of dev's pages", tryDev(await compileCatalog(catalog, cold), cold));

const { model } = await train({ ...(await trainingData(files, data)), labelled: [] });
print("a model trained with no labels", tryDev(full, { ...shipped, model }));
