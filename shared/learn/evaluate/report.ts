import { THRESHOLDS } from "../../core/annotate/annotator.ts";
import { round } from "../../core/annotate/round.ts";
import { overlap } from "../../core/disambiguate/spot.ts";
import { seededRandom } from "../logistic.ts";
import { ERROR_KINDS, listMistakes, type Mistake } from "./errors.ts";
import { compare, type Outcome, percent, type Score, score } from "./score.ts";
import type { Trial } from "./trial.ts";

type Interval = [number, number];

/** Figures are in per cent, but for the calibration error. */
export interface Report {
  comments: number;
  threshold: number;
  linked: Score;
  /** 95% bootstrap intervals, drawing whole comments. */
  intervals: Record<"precision" | "recall" | "f1", Interval>;
  named: Score;
  slices: Record<string, Score>;
  /** The share of labelled entities that were among their spot's candidates. */
  candidateRecall: number;
  calibrationError: number;
  errors: Record<string, number>;
  curve: (Score & { threshold: number })[];
  mistakes: Mistake[];
}

const DRAWS = 1000;
const CALIBRATION_BINS = 10;
const CURVE_POINTS = 19;

export function outcomesAt(trials: readonly Trial[], threshold: number, by?: "linked" | "named"): Outcome[] {
  return trials.map(({ comment, found }) =>
    compare(
      comment,
      found.filter(({ confidence }) => confidence >= threshold),
      by,
    ),
  );
}

export function summarise(trials: readonly Trial[], threshold: number = THRESHOLDS.balanced): Report {
  const outcomes = outcomesAt(trials, threshold);
  const mistakes = trials.flatMap((trial, at) => listMistakes(trial, outcomes[at]));
  const offered = trials.flatMap(({ comment, candidates }) =>
    comment.mentions
      .filter(({ entity }) => entity !== null)
      .map((label) => candidates.some((candidate) => candidate.entity === label.entity && overlap(candidate, label))),
  );
  return {
    comments: trials.length,
    threshold,
    linked: score(outcomes),
    intervals: bootstrap(outcomes),
    named: score(outcomesAt(trials, threshold, "named")),
    slices: slices(outcomes),
    candidateRecall: percent(offered.filter(Boolean).length, offered.length),
    calibrationError: calibrationError(outcomesAt(trials, 0)),
    errors: Object.fromEntries(
      ERROR_KINDS.map((kind) => [kind, mistakes.filter((mistake) => mistake.kind === kind).length]),
    ),
    curve: Array.from({ length: CURVE_POINTS }, (_, at) => (at + 1) / (CURVE_POINTS + 1)).map((cut) => ({
      threshold: cut,
      ...score(outcomesAt(trials, cut)),
    })),
    mistakes,
  };
}

function slices(outcomes: readonly Outcome[]): Report["slices"] {
  const where = (test: (comment: Outcome["comment"]) => unknown): Score =>
    score(outcomes.filter(({ comment }) => test(comment)));
  const types = new Set(outcomes.flatMap(({ comment }) => comment.mentions.map(({ type }) => type)));
  const all: [string, Score][] = [
    ["with a page", where(({ about }) => about)],
    ["without a page", where(({ about }) => !about)],
    ["all in lower case", where(({ text }) => text === text.toLowerCase())],
    ...[...types].sort().map((type): [string, Score] => [type, score(outcomes, type)]),
  ];
  return Object.fromEntries(all.filter(([, { mentions }]) => mentions > 0));
}

function bootstrap(outcomes: readonly Outcome[]): Report["intervals"] {
  const random = seededRandom(1);
  const draws = Array.from({ length: DRAWS }, () =>
    score(outcomes.map(() => outcomes[Math.floor(random() * outcomes.length)])),
  );
  const interval = (figure: keyof Score): Interval => {
    const sorted = draws.map((draw) => draw[figure]).sort((a, b) => a - b);
    return [sorted[DRAWS * 0.025], sorted[DRAWS * 0.975 - 1]];
  };
  return { precision: interval("precision"), recall: interval("recall"), f1: interval("f1") };
}

/** The gap between confidence and the share that is right, in bins of equal width, weighted by their size. */
export function calibrationError(outcomes: readonly Outcome[]): number {
  const gaps = new Array<number>(CALIBRATION_BINS).fill(0);
  let count = 0;
  for (const { right, wrong } of outcomes) {
    for (const found of [...right, ...wrong]) {
      const bin = Math.min(Math.floor(found.confidence * CALIBRATION_BINS), CALIBRATION_BINS - 1);
      gaps[bin] += found.confidence - Number(right.includes(found));
      count++;
    }
  }
  return round(gaps.reduce((sum, gap) => sum + Math.abs(gap), 0) / Math.max(count, 1));
}
