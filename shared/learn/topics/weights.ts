import { dot, type Reading } from "../../core/annotate/topics/reader.ts";
import { posting, topicOf, type Weights, weightOf } from "../../core/annotate/topics/scorer.ts";
import { type Groups, group, groupByKey } from "../../core/tables/groups.ts";
import { IntList } from "../../core/tables/int-list.ts";
import { type Background, sumVectors, type Weighted } from "./background.ts";
import type { Terms } from "./terms.ts";

/** A feature speaks for so many topics at most, which bounds the work for a comment. */
const MOST_TOPICS = 12;
const LEAST_WEIGHT = 0.002;
/** However many guesses there are, the labels keep this share of a topic's vector, and of its features. */
const LABELS_SHARE = { vector: 0.2, features: 0.03 };
/** Guesses, with the labels behind them, count as this many labels against a topic's terms. */
const GUESSES_WORTH = 20;

/** What a topic is learned from. */
export interface Evidence {
  terms: Terms;
  labelled: Weighted[];
  /** Unlabelled comments that are taken to be on the topic. */
  guessed: Weighted[];
}

export interface Labelled {
  reading: Reading;
  topics: number[];
}

export function evidenceOf(terms: Terms[], labelled: Labelled[]): Evidence[] {
  const all = terms.map((own): Evidence => ({ terms: own, labelled: [], guessed: [] }));
  for (const { reading, topics } of labelled) for (const topic of topics) all[topic].labelled.push([reading, 1]);
  return all;
}

const total = (readings: Weighted[]): number => readings.reduce((sum, [, weight]) => sum + weight, 0);

/** The labelled and the guessed comments, with weights that add up to 1. The labels have at least `share` of that. */
function blend({ labelled, guessed }: Evidence, share: number): Weighted[] {
  const [known, guesses] = [total(labelled), total(guessed)];
  const scale = known === 0 ? 1 : Math.min(1, (known * (1 - share)) / share / guesses);
  const sum = known + scale * guesses;
  return [
    ...labelled.map(([reading, weight]): Weighted => [reading, weight / sum]),
    ...guessed.map(([reading, weight]): Weighted => [reading, (weight * scale) / sum]),
  ];
}

function centreOf(evidence: Evidence): Float32Array {
  const { centre, worth } = evidence.terms;
  const learned = sumVectors(blend(evidence, LABELS_SHARE.vector), centre.length);
  const count = Math.max(evidence.labelled.length, evidence.guessed.length > 0 ? GUESSES_WORTH : 0);
  return learned.map((value, at) => (value * count + centre[at] * worth) / (count + worth || 1));
}

/** By row: how much more the topic's comments use a feature than comments in general do, as in naive Bayes. */
function featureWeights(evidence: Evidence, background: Background): Map<number, number> {
  const means = new Map<number, number>();
  for (const [{ count, rows, values }, weight] of blend(evidence, LABELS_SHARE.features)) {
    for (let at = 0; at < count; at++) means.set(rows[at], (means.get(rows[at]) ?? 0) + weight * values[at]);
  }
  const smoothing = 1e-4 + 0.1 / (total(evidence.labelled) + total(evidence.guessed));
  const weights = new Map(evidence.terms.weights);
  for (const [row, mean] of means) {
    const lift = (margin: number): number =>
      Math.log((mean + smoothing) / (margin * background.values[row] + smoothing));
    // Among a few labels most words are there by chance, so a word must stand out further, and counts more if it recurs.
    const weight = evidence.guessed.length > 0 ? 0.15 * lift(1) : Math.sqrt(mean) * lift(2);
    if (weight > 0) weights.set(row, (weights.get(row) ?? 0) + weight);
  }
  return weights;
}

/** Lists the weights by row, and keeps each row's greatest. */
function postingsOf(topics: Evidence[], background: Background): Groups {
  const [rows, all, kept] = [new IntList(), new IntList(), new IntList()];
  for (const [topic, evidence] of topics.entries()) {
    for (const [row, weight] of featureWeights(evidence, background)) {
      if (weight < LEAST_WEIGHT) continue;
      rows.push(row);
      all.push(posting(topic, weight));
    }
  }
  const byRow = groupByKey(rows.toArray(), background.values.length);
  const starts = new Int32Array(byRow.starts.length);
  for (let row = 0; row + 1 < starts.length; row++) {
    if (byRow.starts[row + 1] > byRow.starts[row]) {
      const items = group(byRow, row).map((at) => all.items[at]);
      for (const item of items.sort((a, b) => weightOf(b) - weightOf(a)).subarray(0, MOST_TOPICS)) kept.push(item);
    }
    starts[row + 1] = kept.length;
  }
  return { starts, items: kept.toArray() };
}

/** Weights under which comments in general score 0 on average. */
export function fitWeights(topics: Evidence[], background: Background): Weights {
  const dimensions = background.vector.length;
  const directions = new Float32Array(topics.length * dimensions);
  for (const [topic, centre] of topics.map(centreOf).entries()) {
    if (centre.some(Boolean)) directions.set(background.directionTo(centre), topic * dimensions);
  }
  const biases = Float32Array.from(topics, (_, topic) => -dot(background.vector, directions, topic * dimensions));
  const postings = postingsOf(topics, background);
  const { starts, items } = postings;
  for (let row = 0; row < background.values.length; row++) {
    for (let at = starts[row]; at < starts[row + 1]; at++)
      biases[topicOf(items[at])] -= background.values[row] * weightOf(items[at]);
  }
  return { biases, directions, postings };
}
