import { F, FEATURE_NAMES } from "../../core/disambiguate/feature-names.ts";
import { type Svm, svmOdds } from "../../core/disambiguate/model.ts";
import { seededRandom, shuffle, trainLogistic } from "../logistic.ts";
import type { Sample } from "./boost.ts";
import { foldSvm, withSvm } from "./libsvm.ts";

/** libsvm is dense and quadratic, so it gets a sample of this size. */
const MOST_SAMPLES = 6000;
/** Samples this far on their own side would not become support vectors. */
const SETTLED = 3.5;
const COST = 0.02;
/** A feature's spread for the SVM: the smaller, the more evidence it takes to give the feature weight. */
const SPREAD = 0.15;

/** Trains the SVM on the given places of each row, and scales it to calibrated log odds (Platt's method). */
export async function fitSvm(samples: readonly Sample[], features: number[], seed: number): Promise<Svm> {
  const random = seededRandom(seed);
  const close = samples.filter(
    ({ row, label, weight }) => (label ? 1 : -1) * row[F.secondLook] < SETTLED && random() < weight,
  );
  const chosen = shuffle(close, random).slice(0, MOST_SAMPLES);
  const scales = features.map((feature) => {
    if (feature === F.secondLook) return 1;
    const values = chosen.map(({ row }) => row[feature]);
    const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
    const deviation = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length);
    return SPREAD / Math.max(deviation, 0.3);
  });
  const rows = chosen.map(({ row }) => features.map((feature, at) => row[feature] * scales[at]));
  const labels = chosen.map(({ label }) => label);
  const plane = await withSvm(rows, labels, COST, (svm) => foldSvm(svm.serializeModel(), features.length));

  const weights = new Float32Array(FEATURE_NAMES.length);
  for (const [at, feature] of features.entries()) weights[feature] = plane.weights[at] * scales[at];
  const margins = samples.map(({ row, label, weight }) => ({
    features: [0],
    values: svmOdds({ weights, bias: plane.bias }, row),
    label,
    weight,
  }));
  const {
    weights: [slope],
    bias,
  } = trainLogistic(margins, { size: 1, cost: 0.05, passes: 40, seed });
  return { weights: weights.map((weight) => weight * slope), bias: plane.bias * slope + bias };
}
