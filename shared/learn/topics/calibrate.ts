import type { Reading } from "../../core/annotate/topics/reader.ts";
import { Scorer, type Weights } from "../../core/annotate/topics/scorer.ts";
import type { Background } from "./background.ts";
import { type Terms, termFinder } from "./terms.ts";
import { type Cut, fitThreshold, Histogram, type Known } from "./threshold.ts";
import { evidenceOf, fitWeights, type Labelled } from "./weights.ts";

const FOLDS = 5;
/** How much of the unlabelled text must look like the labelled for every comment to get a topic. */
const COVERED = 0.7;
/** Without unlabelled comments: a topic's share, and how many labelled comments the invented ones count as. */
const ASSUMED_SHARE = 0.01;
const INVENTED_WORTH = 20;
/** How many of a topic's own labels its terms, or the other topics' labels, count as in saying how it scores. */
const PRIOR_WORTH = 5;
/** Bounds the comments times the topics whose scores are fitted. */
const MOST_SCORES = 20_000_000;

/** All that training has read. */
export interface Course {
  terms: Terms[];
  labelled: Labelled[];
  /** The unlabelled comments, or random words if they are `invented`. */
  general: Reading[];
  invented: boolean;
  /** Random words around each topic's terms. */
  samples: Reading[];
  background: Background;
}

/** The scores of labelled comments under weights that did not see them. */
export interface HeldOut {
  /** By topic, of its own comments. */
  own: number[][];
  /** Each comment's highest. */
  best: number[];
  /** By topic, of the comments that are not on it. */
  others: Histogram[];
}

const bestOf = ({ scores, count }: Scorer): number => Math.max(-1, ...scores.subarray(0, count));

export function holdOut({ terms, labelled, background }: Course): HeldOut {
  const heldOut: HeldOut = { own: terms.map(() => []), best: [], others: terms.map(() => new Histogram()) };
  const inOrder = labelled.toSorted((a, b) => (a.topics[0] ?? -1) - (b.topics[0] ?? -1));
  for (let fold = 0; fold < Math.min(FOLDS, inOrder.length); fold++) {
    const left = new Set(inOrder.filter((_, at) => at % FOLDS === fold));
    const rest = labelled.filter((label) => !left.has(label));
    const scorer = new Scorer(fitWeights(evidenceOf(terms, rest), background), terms.length);
    for (const { reading, topics } of left) {
      scorer.score(reading);
      for (const [topic, score] of scorer.scores.entries()) {
        if (topics.includes(topic)) heldOut.own[topic].push(score);
        else heldOut.others[topic].add(score);
      }
      if (topics.length > 0) heldOut.best.push(bestOf(scorer));
    }
  }
  return heldOut;
}

/** Whether unlabelled comments fit some topic about as well as labelled ones do. */
export function looksCovered(weights: Weights, { best }: HeldOut, unlabelled: Reading[]): boolean {
  const median = best.toSorted((a, b) => a - b)[best.length >> 1];
  const scorer = new Scorer(weights);
  const asGood = unlabelled.filter((reading) => {
    scorer.score(reading);
    return bestOf(scorer) >= median;
  });
  return (2 * asGood.length) / unlabelled.length >= COVERED;
}

function knownOf(scores: number[], prior: Known, worth: number): Known {
  const count = scores.length + worth;
  const mean = scores.reduce((sum, score) => sum + score, prior.mean * worth) / count;
  const squares = scores.reduce((sum, score) => sum + (score - mean) ** 2, prior.deviation ** 2 * worth);
  return { mean, deviation: Math.sqrt(squares / count) };
}

/** The scores of the comments that hold one of a topic's terms, by topic. */
function scoresWithTerms(terms: Terms[], readings: Reading[], scorer: Scorer): number[][] {
  const termsIn = termFinder(terms);
  const scores = terms.map((): number[] => []);
  for (const reading of readings) {
    const topics = new Set(termsIn(reading).map(([topic]) => topic));
    if (topics.size === 0) continue;
    scorer.score(reading);
    for (let at = 0; at < scorer.count; at++)
      if (topics.has(scorer.topics[at])) scores[scorer.topics[at]].push(scorer.scores[at]);
  }
  return scores;
}

/** Each topic's threshold and share, and the most that its share can be. */
export function calibrate(course: Course, weights: Weights, heldOut: HeldOut): (Cut & { atMost: number })[] {
  const { terms, general, invented, samples } = course;
  const scorer = new Scorer(weights, terms.length);
  const histograms = heldOut.others.map((others) => (invented ? others : new Histogram()));
  const step = Math.ceil((general.length * terms.length) / MOST_SCORES);
  const weight = invented ? (INVENTED_WORTH * step) / general.length : 1;
  for (const reading of general.filter((_, at) => at % step === 0)) {
    scorer.score(reading);
    for (let topic = 0; topic < terms.length; topic++) histograms[topic].add(scorer.scores[topic], weight);
  }
  const pooled = knownOf(heldOut.own.flat(), { mean: 0.5, deviation: 0.2 }, 1);
  const withTerms = scoresWithTerms(terms, [...general, ...samples], new Scorer(weights));
  return terms.map(({ named }, topic) => {
    const own = heldOut.own[topic];
    const prior = named && own.length > 0 ? pooled : knownOf(withTerms[topic], pooled, 1);
    const known = knownOf(own, prior, PRIOR_WORTH);
    const cut = fitThreshold(histograms[topic], known, invented ? ASSUMED_SHARE : undefined);
    return { ...cut, atMost: 2 * histograms[topic].shareAbove(known.mean) };
  });
}
