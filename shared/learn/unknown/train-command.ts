// Rebuilds the music domain's tagger, and prints its cross-validation.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { LabelledComment } from "../../contracts/comment.ts";
import { compileCatalog } from "../../core/catalog/compile.ts";
import { writeTagger } from "../../core/discover/unknown/tagger-file.ts";
import { DOMAIN_FILES } from "../../core/domain/read-domain.ts";
import { domainFolder, loadDomain } from "../../io/domain/domains.ts";
import { dataOption } from "../data-folder.ts";
import { readLabelledFiles } from "../evaluate/labels.ts";
import { readMusicData } from "../music/data.ts";
import { unknownText } from "./report.ts";
import { trainTagger } from "./train.ts";

/** MusicRecoNER's spans take in a possessive, and its works are tracks unless the request speaks of an album. */
function asFanComment(request: LabelledComment): LabelledComment {
  const work = /album/i.test(request.text) ? "album" : "track";
  const mentions = request.mentions.map(({ start, end, type }) => ({
    start,
    end: /['’]s$/.test(request.text.slice(start, end)) ? end - 2 : end,
    type: type === "work" ? work : type,
    entity: null,
  }));
  return { ...request, mentions };
}

const folder = dataOption("train:unknown");
const domain = await loadDomain("music");
const data = await readMusicData(folder, domain.rules);
const requests = await readLabelledFiles(
  [1, 2, 3, 4].map((fold) => join(folder, `labelled/musicreconer/ds${fold}.jsonl.gz`)),
);
const { tagger, crossValidate } = trainTagger({
  catalog: { name: domain.name, domain, compiled: await compileCatalog(data.catalog, domain) },
  labelled: data.train,
  related: requests.map(asFanComment),
  unlabelled: data.raw,
  other: data.other.trained,
  seed: 1,
  progress: console.error,
});
await writeFile(join(domainFolder("music"), DOMAIN_FILES.tagger), writeTagger(tagger));
console.log(`Cross-validation by page\n${unknownText(crossValidate())}`);
