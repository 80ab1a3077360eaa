// Rebuilds the music domain's usage counts and model, and prints how well they do.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Annotator } from "../../core/annotate/annotator.ts";
import { writeModel } from "../../core/disambiguate/model.ts";
import { DOMAIN_FILES, readDomain } from "../../core/domain/read-domain.ts";
import { domainFolder, readDomainFiles } from "../../io/domain/domains.ts";
import { dataOption } from "../data-folder.ts";
import { summarise } from "../evaluate/report.ts";
import { reportText } from "../evaluate/report-text.ts";
import { falseAlarms, tryComments } from "../evaluate/trial.ts";
import { train } from "../train/train.ts";
import { countUsage, trainingData } from "./build.ts";
import { readMusicData } from "./data.ts";

const files = { ...(await readDomainFiles("music")), model: undefined };
const data = await readMusicData(dataOption("train:music"), readDomain(files).rules);
console.error("counting usage");
const usage = await countUsage(files, data, data.raw);
const training = await trainingData({ ...files, usage }, data);
const { model, crossValidation } = await train(training);

const catalogs = [{ name: "music", compiled: training.compiled, domain: { ...training.domain, model } }];
const dev = summarise(tryComments(data.dev, (threshold) => new Annotator({ catalogs, threshold })));
const otherSubjects = falseAlarms(new Annotator({ catalogs }), data.other.heldOut);
const scores = { ...model.scores, dev: dev.linked, otherSubjects };
await writeFile(join(domainFolder("music"), DOMAIN_FILES.usage), usage);
await writeFile(join(domainFolder("music"), DOMAIN_FILES.model), writeModel({ ...model, scores }));

console.log(`Cross-validation by page: ${reportText(crossValidation)}\n\nDev: ${reportText(dev)}\n`);
console.log(`Comments on other subjects with a mention: ${otherSubjects}% of ${data.other.heldOut.length}`);
