// Repeats the experiments of Gruhl et al. (ISWC 2009), and puts their tables and plots in docs/study.md.
import { readDomain } from "../../core/domain/read-domain.ts";
import { readDomainFiles } from "../../io/domain/domains.ts";
import { dataOption } from "../data-folder.ts";
import { trainingData } from "../music/build.ts";
import { readMusicData } from "../music/data.ts";
import { studyFeatures } from "./feature-study.ts";
import { studyRestrictions } from "./restriction-study.ts";

const files = { ...(await readDomainFiles("music")), model: undefined };
const data = await readMusicData(dataOption("study:method"), readDomain(files).rules);
const training = await trainingData(files, data);
studyRestrictions([...data.train, ...data.dev], { name: "music", ...training });
await studyFeatures(training, data.dev);
