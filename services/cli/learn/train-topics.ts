import { NamedropError } from "../../../shared/contracts/errors.ts";
import type { Settings } from "../../../shared/contracts/settings.ts";
import { type TopicModel, writeTopicModel } from "../../../shared/core/annotate/topics/model.ts";
import { checkNotInput, replaceFile } from "../../../shared/io/files/files.ts";
import { readTaxonomy, readTopicLabels, taxonomyPath } from "../../../shared/io/topics/material.ts";
import { installedVectors } from "../../../shared/io/topics/vectors.ts";
import { seededRandom } from "../../../shared/learn/logistic.ts";
import { readLanguage } from "../../../shared/learn/topics/lexicon.ts";
import {
  keyOf,
  LEAST_UNLABELLED,
  type Material,
  trainTopics,
  wantedWords,
} from "../../../shared/learn/topics/train.ts";
import type { TOPICS_SETTINGS, TopicsOptions } from "../commands/topics.ts";
import { counted, note, progress, table } from "../terminal.ts";
import { commentsOf } from "./learning.ts";

type TopicsSettings = Pick<Settings, (typeof TOPICS_SETTINGS)[number]>;

const MOST_UNLABELLED = 100_000;

export async function runTopicsTrain(settings: TopicsSettings, options: TopicsOptions): Promise<void> {
  const { out = "topics.model", coverage } = options;
  if (coverage !== undefined && coverage !== "all" && coverage !== "some") {
    throw new NamedropError("BAD_SETTING", "--coverage is all or some");
  }
  const vectors = settings.vectors ?? installedVectors();
  const taxonomyFile = options.taxonomy && taxonomyPath(options.taxonomy);
  for (const input of [options.labels, taxonomyFile, options.unlabelled, vectors])
    if (input) await checkNotInput(out, input);

  const taxonomy = taxonomyFile ? await readTaxonomy(taxonomyFile) : [];
  const { labels, unlabelled: blank } = options.labels
    ? await readTopicLabels(options.labels)
    : { labels: [], unlabelled: [] };
  if (blank.length > 0)
    note(`Taking ${counted(blank.length, "record")} without a label as unlabelled. The label none means no topic.`);
  const unlabelled = await sampleOf(blank, options.unlabelled, settings);
  const material = { taxonomy, labels, unlabelled, coverage } as const;
  const wanted = wantedWords(material);
  progress(`reading ${vectors}`);
  const language = await readLanguage(vectors, wanted);
  progress("learning the topics");
  const model = trainTopics(material, language);
  await replaceFile(out, writeTopicModel(model));

  console.log(summaryOf(model, material));
  note(`Wrote ${out}, version ${model.version}. Use it with --topics ${out}.`);
  if (model.topics.some(({ competes }) => competes)) {
    const remedy = "If many are on none of these, give --coverage some, or label a few comments none.";
    note(`Every comment will get its best topic. ${coverage ? "" : remedy}`.trim());
  } else if (unlabelled.length < LEAST_UNLABELLED) {
    note(
      `The thresholds are rough. Give ${LEAST_UNLABELLED} or more of your own comments with --unlabelled to fit them.`,
    );
  }
  const listed = new Set(taxonomy.map(({ id }) => keyOf(id)));
  const strays = model.topics.map(({ id }) => id).filter((id) => !listed.has(keyOf(id)));
  if (taxonomy.length > 0 && strays.length > 0)
    note(`warning: in the labels and not in the taxonomy: ${strays.join(", ")}`);
  if (wanted.intersection(language.vectors).size < wanted.size / 5) {
    note("warning: few of the words have vectors; are the vectors for this language?");
  }
}

/** An even, seeded sample of some texts and a file's comments, which are never all in memory. */
async function sampleOf(texts: string[], path: string | undefined, settings: TopicsSettings): Promise<string[]> {
  const sample: string[] = [];
  const random = seededRandom(1);
  let count = 0;
  const offer = (text: string): void => {
    const place = ++count <= MOST_UNLABELLED ? sample.length : Math.floor(random() * count);
    if (place < MOST_UNLABELLED) sample[place] = text;
  };
  for (const text of texts) offer(text);
  for await (const batch of commentsOf(path ? [path] : [], settings)()) for (const { text } of batch) offer(text);
  if (path && count < LEAST_UNLABELLED) {
    note(`warning: not using ${counted(count, "unlabelled comment")}; it takes ${LEAST_UNLABELLED} or more`);
  }
  return sample;
}

function summaryOf({ topics }: TopicModel, { taxonomy = [], labels = [] }: Material): string {
  const labelled = Map.groupBy(
    labels.flatMap((label) => label.topics),
    keyOf,
  );
  const terms = Map.groupBy(
    taxonomy.flatMap(({ id, terms }) => terms.map(() => id)),
    keyOf,
  );
  const rows = topics.map(({ id, share, threshold, competes }) => [
    id,
    ...[terms, labelled].map((groups) => String(groups.get(keyOf(id))?.length ?? 0)),
    competes ? "best wins" : threshold.toFixed(2),
    share === null ? "unknown" : `${Number((100 * share).toPrecision(2))}%`,
  ]);
  return table([["topic", "terms", "labels", "threshold", "share"], ...rows]);
}
