import { NamedropError } from "../../contracts/errors.ts";
import { contest } from "../../core/annotate/topics/classifier.ts";
import { type TopicModel, type TopicRule, versionOf } from "../../core/annotate/topics/model.ts";
import { type Reading, TopicReader } from "../../core/annotate/topics/reader.ts";
import { Scorer, type Weights } from "../../core/annotate/topics/scorer.ts";
import { Tokenizer } from "../../core/text/tokenize.ts";
import type { Topic, TopicLabel } from "../../io/topics/material.ts";
import { Background } from "./background.ts";
import { type Course, calibrate, holdOut, looksCovered } from "./calibrate.ts";
import { buildVocabulary, compact, inventComments, type Language, type Vocabulary, wordsOf } from "./lexicon.ts";
import { correctTerms, readTerms } from "./terms.ts";
import { evidenceOf, fitWeights } from "./weights.ts";

const MAX_TOPICS = 5000;
const INVENTED = 4000;
const ROUNDS = 3;
/** A topic with less than this part of an even share would mostly win by mistake, so it keeps to its threshold. */
const RARE = 0.1;
/** Fewer unlabelled comments than this say too little about scores, and are not used. */
export const LEAST_UNLABELLED = 200;

export interface Material {
  taxonomy?: Topic[];
  labels?: TopicLabel[];
  unlabelled?: string[];
  /** Whether every comment is on exactly one of the topics, or only some are on any. Told from the rest if missing. */
  coverage?: "all" | "some";
}

/** The words whose vectors training wants. */
export function wantedWords({ taxonomy = [], labels = [], unlabelled = [] }: Material): Set<string> {
  const named = topicsOf(taxonomy, labels).flatMap(({ id, terms }) => [id, ...terms]);
  return wordsOf([...named, ...labels.map(({ text }) => text), ...unlabelled]);
}

/** `Tickets` and `tickets` are one topic, and so are `New album` and `new-album`. `C` and `C#` are two. */
export const keyOf = (id: string): string =>
  id
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\.$/, "")
    .replace(/[\s_-]+/g, " ");

/** Each topic once, in its first spelling. */
function topicsOf(taxonomy: Topic[], labels: TopicLabel[]): Topic[] {
  const named = [...taxonomy, ...labels.flatMap(({ topics }) => topics.map((id) => ({ id, terms: [] })))];
  const groups = Map.groupBy(named, ({ id }) => keyOf(id));
  if (groups.size === 0) throw new NamedropError("BAD_LABELS", "the labels name no topic");
  if (groups.size > MAX_TOPICS) {
    throw new NamedropError("TOO_LARGE", `there are ${groups.size} topics, and the limit is ${MAX_TOPICS}`);
  }
  return Array.from(groups.values(), (same) => ({
    id: same[0].id,
    terms: [...new Set(same.flatMap(({ terms }) => terms))],
  }));
}

/** Whether labels show one topic a comment and nothing else, as for a classifier. A taxonomy alone names only some. */
function seemsCovered({ taxonomy = [], labels = [], unlabelled = [] }: Material, topics: Topic[]): boolean {
  const shown = new Set(labels.flatMap((label) => label.topics.map(keyOf)));
  const canTell = taxonomy.length === 0 || unlabelled.length >= LEAST_UNLABELLED;
  return (
    canTell && topics.length > 1 && shown.size === topics.length && labels.every((label) => label.topics.length === 1)
  );
}

function readCourse(
  material: Material,
  topics: Topic[],
  vocabulary: Vocabulary,
  reader: TopicReader,
  covered: boolean,
): Course {
  const { labels = [], unlabelled = [] } = material;
  const terms = readTerms(topics, reader, vocabulary.lexicon);
  const tokenizer = new Tokenizer();
  const read = (text: string): Reading => {
    const { vector, said, count, rows, values } = reader.read(tokenizer.comment(text));
    return { vector: vector.slice(), said, count, rows: rows.slice(0, count), values: values.slice(0, count) };
  };
  const numbers = new Map(topics.map(({ id }, topic) => [keyOf(id), topic]));
  const labelled = labels.map((label) => ({
    reading: read(label.text),
    topics: [...new Set(label.topics.map((id) => numbers.get(keyOf(id)) as number))],
  }));
  correctTerms(terms, labelled);
  const invented = unlabelled.length < LEAST_UNLABELLED;
  const general = (invented ? inventComments(vocabulary, INVENTED) : unlabelled).map(read);
  const fillers = inventComments(vocabulary, 10);
  const samples = topics.flatMap(({ id, terms: own }) =>
    fillers.map((text, at) => read(`${own[at % own.length] ?? id} ${text}`)),
  );

  // Real comments, once they show what is on no topic, say more than invented ones of what comments are like.
  const known = labelled.map(({ reading }) => reading);
  const nones = labelled.filter((label) => label.topics.length === 0).length;
  const wanted = !invented || known.length === 0 ? Infinity : covered ? 0 : nones >= 10 ? known.length : Infinity;
  const background = new Background(
    [...known, ...general.slice(0, wanted)],
    vocabulary.lexicon.dimensions,
    reader.table.size,
  );
  return { terms, labelled, general, invented, samples, background };
}

/** The same material and vectors always give the same model. */
export function trainTopics(material: Material, language: Language): TopicModel {
  const { taxonomy = [], labels = [], coverage } = material;
  const topics = topicsOf(taxonomy, labels);
  if (coverage === "all" && topics.length < 2)
    throw new NamedropError("BAD_LABELS", "--coverage all needs two topics or more");
  let covered = coverage ? coverage === "all" : seemsCovered(material, topics);
  const vocabulary = buildVocabulary(language, wantedWords(material));
  const reader = new TopicReader(vocabulary.lexicon, true);
  const course = readCourse(material, topics, vocabulary, reader, covered);
  const { invented } = course;

  const first = fitWeights(evidenceOf(course.terms, course.labelled), course.background);
  const heldOut = holdOut(course);
  if (covered && !coverage && !invented) covered = looksCovered(first, heldOut, course.general);
  const rules = calibrate(course, first, heldOut).map(
    ({ share, atMost, ...cut }, topic): TopicRule => ({
      id: topics[topic].id,
      ...cut,
      share: invented ? null : share,
      competes: covered && (invented || atMost * topics.length >= RARE),
    }),
  );
  const weights = covered && !invented ? selfTrain(course, first, rules) : first;
  const model = { topics: rules, ...compact(vocabulary.lexicon, reader.table, weights) };
  return { version: versionOf(model), ...model };
}

/** Learns again from the model's own guesses, the surer ones weighing more. The guesses also give the shares. */
function selfTrain({ terms, labelled, general, background }: Course, first: Weights, rules: TopicRule[]): Weights {
  let weights = first;
  for (let round = 0; round < ROUNDS; round++) {
    const evidence = evidenceOf(terms, labelled);
    const scorer = new Scorer(weights);
    for (const reading of general) {
      scorer.score(reading);
      const winner = contest(scorer, rules);
      if (winner) evidence[winner.topic].guessed.push([reading, winner.chance ** 2]);
    }
    for (const [topic, rule] of rules.entries()) {
      if (rule.competes) rule.share = evidence[topic].guessed.length / general.length;
    }
    weights = fitWeights(evidence, background);
  }
  return weights;
}
