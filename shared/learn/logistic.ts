import { sigmoid } from "../core/disambiguate/odds.ts";

export { sigmoid };

/** One thing to learn from. A feature may be listed more than once. */
export interface Example {
  /** Indices into the weights. */
  features: ArrayLike<number>;
  /** The value of each feature, or one value for them all. 1 unless given. */
  values?: ArrayLike<number> | number;
  label: boolean;
  /** How many examples this one counts as. 1 unless given. */
  weight?: number;
}

export interface LogisticSettings {
  /** The number of weights. */
  size: number;
  /** The cost of errors against that of large weights (the `C` of an SVM): lower is smoother. */
  cost: number;
  passes?: number;
  seed?: number;
}

export interface LogisticModel {
  weights: Float32Array;
  bias: number;
}

/** A seeded stream of numbers from 0 up to 1. */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

export function shuffle<T>(items: T[], random: () => number): T[] {
  for (let at = items.length - 1; at > 0; at--) {
    const other = Math.floor(random() * (at + 1));
    [items[at], items[other]] = [items[other], items[at]];
  }
  return items;
}

export function logOdds({ weights, bias }: LogisticModel, { features, values = 1 }: Omit<Example, "label">): number {
  let sum = 0;
  if (typeof values === "number") {
    for (let at = 0; at < features.length; at++) sum += weights[features[at]];
    return bias + sum * values;
  }
  for (let at = 0; at < features.length; at++) sum += weights[features[at]] * values[at];
  return bias + sum;
}

/** L2-regularised logistic regression by coordinate descent on the dual, which has no learning rate to tune. */
export function trainLogistic(examples: readonly Example[], settings: LogisticSettings): LogisticModel {
  const { size, cost, passes = 20, seed = 1 } = settings;
  const model = { weights: new Float32Array(size), bias: 0 };
  const norms = squaredNorms(examples, size);
  // The model is always the sum of the examples, each times its share and its sign.
  const shares = new Float64Array(examples.length);
  const order = Array.from(examples.keys());
  const random = seededRandom(seed);
  for (let pass = 0; pass < passes; pass++) {
    for (const index of shuffle(order, random)) {
      const example = examples[index];
      const sign = example.label ? 1 : -1;
      const marginWithout = sign * logOdds(model, example) - norms[index] * shares[index];
      const share = bestShare(marginWithout, norms[index], cost * (example.weight ?? 1));
      add(model, example, sign * (share - shares[index]));
      shares[index] = share;
    }
  }
  return model;
}

/** Solves `share = limit * sigmoid(-margin - norm * share)`. Newton's method cannot overshoot from the inflection. */
function bestShare(margin: number, norm: number, limit: number): number {
  let root = 0;
  for (let step = Infinity; Math.abs(step) > 1e-4; root -= step) {
    const error = sigmoid(root);
    step = (root + margin + norm * limit * error) / (1 + norm * limit * error * (1 - error));
  }
  return limit * sigmoid(root);
}

function add(model: LogisticModel, { features, values = 1 }: Example, times: number): void {
  const { weights } = model;
  if (typeof values === "number") for (let at = 0; at < features.length; at++) weights[features[at]] += times * values;
  else for (let at = 0; at < features.length; at++) weights[features[at]] += times * values[at];
  model.bias += times;
}

/** Each example's product with itself, counting the bias and repeated features. */
function squaredNorms(examples: readonly Example[], size: number): Float64Array {
  const alone = { weights: new Float32Array(size), bias: 0 };
  return Float64Array.from(examples, (example) => {
    add(alone, example, 1);
    const norm = logOdds(alone, example);
    for (let at = 0; at < example.features.length; at++) alone.weights[example.features[at]] = 0;
    alone.bias = 0;
    return norm;
  });
}
