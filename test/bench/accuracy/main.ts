// Scores namedrop and its peers on the same dev comments, and puts the table in docs/study.md.
import { join } from "node:path";
import type { Span } from "../../../shared/contracts/comment.ts";
import { Annotator } from "../../../shared/core/annotate/annotator.ts";
import { openCatalog } from "../../../shared/io/catalogs/open-catalogs.ts";
import { loadDomain } from "../../../shared/io/domain/domains.ts";
import { dataOption } from "../../../shared/learn/data-folder.ts";
import { readLabelledFiles } from "../../../shared/learn/evaluate/labels.ts";
import { summarise } from "../../../shared/learn/evaluate/report.ts";
import type { Found } from "../../../shared/learn/evaluate/score.ts";
import { publishTable } from "../../../shared/learn/study/publish.ts";
import { lookUp } from "./look-up.ts";
import { findSpans } from "./peers.ts";

const SLICES = ["with a page", "without a page", "all in lower case"];

const data = dataOption("study:peers");
const dev = await readLabelledFiles([join(data, "labelled/fan-comments/dev.jsonl.gz")]);
const domain = await loadDomain("music");
const compiled = await openCatalog(join(data, "catalog/music.jsonl.gz"), domain);
const { catalog } = compiled;
const names = [...catalog.data.types.keys()].flatMap((entity) => [catalog.name(entity), ...catalog.aliases(entity)]);
const job = { names: [...new Set(names)], texts: dev.map(({ text }) => text) };

const linked = (spans: Span[][], shortForms?: boolean): Found[][] =>
  dev.map((comment, at) => lookUp(compiled, comment, spans[at], shortForms));
const annotated = (naive: boolean): Found[][] => {
  const annotator = new Annotator({ catalogs: [{ name: "music", compiled, domain }], naive });
  return dev.map((comment) => annotator.annotate(comment).mentions);
};
const tagged = findSpans("bert_spans.py", job);
const outputs = {
  "spaCy PhraseMatcher, look-up": linked(findSpans("spacy_spans.py", job)),
  "bert-base-NER, look-up": linked(tagged),
  "bert-base-NER, namedrop's index": linked(tagged, true),
  "namedrop `--naive`": annotated(true),
  namedrop: annotated(false),
};

const rows = Object.entries(outputs).map(([name, found]) => {
  const { linked, intervals, slices } = summarise(
    dev.map((comment, at) => ({ comment, found: found[at], candidates: [] })),
  );
  return [
    name,
    ...[linked.precision, linked.recall, linked.f1].map((figure) => figure.toFixed(1)),
    intervals.f1.map((bound) => bound.toFixed(1)).join(" to "),
    ...SLICES.map((slice) => slices[slice].f1.toFixed(1)),
  ];
});
publishTable(
  "peers",
  [["system", "precision", "recall", "F1", "95% interval", ...SLICES.map((slice) => `F1 ${slice}`)], ...rows],
  `${dev.length} comments; model \`${domain.model?.version}\`.`,
);
