// Rebuilds the music domain's tagger.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { DOMAIN_FILES } from "../../core/domain/read-domain.ts";
import { writeTagger } from "../../core/unknown/tagger-file.ts";
import { domainFolder } from "../../io/domains.ts";
import { openCatalogs } from "../../io/open-catalogs.ts";
import { dataOption } from "../data-folder.ts";
import { readLabelledFiles } from "../evaluate/labels.ts";
import { trainTagger } from "./train.ts";

const folder = dataOption("train:unknown");
const [catalog] = await openCatalogs({ catalog: ["/tmp/full.cat"], domain: [] });
const labelled = await readLabelledFiles([join(folder, "labelled/fan-comments/train.jsonl.gz")]);
const { tagger } = trainTagger({ catalog, labelled, seed: 1, progress: console.error });
await writeFile(join(domainFolder("music"), DOMAIN_FILES.tagger), writeTagger(tagger));
