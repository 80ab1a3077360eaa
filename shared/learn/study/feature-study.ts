import type { LabelledComment } from "../../contracts/comment.ts";
import { THRESHOLDS } from "../../core/annotate/annotator.ts";
import { FEATURE_GROUPS } from "../../core/disambiguate/feature-names.ts";
import { outcomesAt } from "../evaluate/report.ts";
import { type Score, score } from "../evaluate/score.ts";
import type { Trial } from "../evaluate/trial.ts";
import { prepareCourse, type TrainingData } from "../train/course.ts";
import { tryHeldOut } from "./held-out.ts";
import { readNaively } from "./naive-spots.ts";
import { publishPlot, publishTable, type Row } from "./publish.ts";
import {
  GOAL,
  judgeTitleSpots,
  PUBLISHED,
  thresholdKeeping,
  tradeOffAt,
  tradeOffPlot,
  type Verdict,
} from "./title-spots.ts";

/** The groups that look only at the words of the comment, and come nearest to the paper's features. */
const WORD_GROUPS = ["capitals", "punctuation", "terms", "parts of speech", "dependencies"];

interface Result {
  linked: Score;
  verdicts: Verdict[];
}

type Results = Record<"folds" | "dev", Result>;

/** Refits the model without each feature group, and scores each fit on comments that it did not learn from. */
export async function studyFeatures(data: TrainingData, dev: LabelledComment[]): Promise<void> {
  const course = await prepareCourse(data);
  const readings = new Map(readNaively([...data.labelled, ...dev], data.compiled).map((one) => [one.comment, one]));
  const resultOf = (trials: Trial[]): Result => ({
    linked: score(outcomesAt(trials, THRESHOLDS.balanced)),
    verdicts: trials.flatMap(({ comment, found }) => {
      const reading = readings.get(comment);
      return reading ? judgeTitleSpots(reading, found) : [];
    }),
  });
  const fits = new Map<string, Results>();
  const refit = async (name: string, without: string[]): Promise<Results> => {
    const trials = await tryHeldOut(data, { ...course, without, progress: undefined }, dev);
    const results = { folds: resultOf(trials.folds), dev: resultOf(trials.dev) };
    data.progress?.(`${name}: F1 ${results.folds.linked.f1}`);
    fits.set(name, results);
    return results;
  };

  const groups = Object.keys(FEATURE_GROUPS);
  const all = await refit("all", []);
  const words = await refit(
    "word features alone",
    groups.filter((group) => !WORD_GROUPS.includes(group)),
  );
  publishTradeOff(all);
  publishPlot(
    "title-spots",
    tradeOffPlot({
      "cross-validation": all.folds.verdicts,
      dev: all.dev.verdicts,
      "word features alone": words.folds.verdicts,
    }),
  );
  for (const group of groups) await refit(`without ${group}`, [group]);
  publishAblation(fits, all);
}

function publishTradeOff({ folds, dev }: Results): void {
  const row = (name: string, threshold: number): Row => [
    name,
    threshold,
    ...[folds, dev].flatMap(({ verdicts }) =>
      Object.values(tradeOffAt(verdicts, threshold)).map((figure) => figure.toFixed(1)),
    ),
  ];
  const size = ({ verdicts }: Result): string =>
    `${verdicts.filter(({ good }) => good).length} good and ${verdicts.filter(({ good }) => !good).length} bad spots`;
  const spotsOn = (owner: number): number => folds.verdicts.filter(({ pageOwner }) => pageOwner === owner).length;
  const [busiest] = [...new Set(folds.verdicts.map(({ pageOwner }) => pageOwner))].sort(
    (a, b) => spotsOn(b) - spotsOn(a),
  );
  const others = folds.verdicts.filter(({ pageOwner }) => pageOwner !== busiest);
  const { rejected } = tradeOffAt(others, thresholdKeeping(others, GOAL.kept));
  publishTable(
    "titles",
    [
      ["setting", "threshold", "kept, folds", "rejected, folds", "kept, dev", "rejected, dev"],
      ...PUBLISHED.map(({ kept, rejected }) =>
        row(`keep ${kept}% (the paper rejects ${rejected}%)`, thresholdKeeping(folds.verdicts, kept)),
      ),
      ...Object.entries(THRESHOLDS).map(([name, threshold]) => row(`\`${name}\``, threshold)),
    ],
    `The folds hold ${size(folds)}; dev holds ${size(dev)}. One page has ${spotsOn(busiest)} of the folds' spots; ` +
      `on the other pages, keeping ${GOAL.kept}% rejects ${rejected.toFixed(1)}%.`,
  );
}

function publishAblation(fits: Map<string, Results>, all: Results): void {
  const rows = [...fits].map(([name, { folds, dev }]): Row => {
    const { precision, recall, f1 } = folds.linked;
    const { rejected } = tradeOffAt(folds.verdicts, thresholdKeeping(folds.verdicts, GOAL.kept));
    const figures = [precision, recall, f1, f1 - all.folds.linked.f1, rejected, dev.linked.f1];
    return [name, ...figures.map((figure) => figure.toFixed(1))];
  });
  publishTable(
    "features",
    [
      ["features", "precision", "recall", "F1", "change", `bad titles rejected, keeping ${GOAL.kept}%`, "F1, dev"],
      ...rows,
    ],
    `The folds hold ${all.folds.linked.mentions} linked mentions, and dev ${all.dev.linked.mentions}.`,
  );
}
