import { NamedropError } from "../../contracts/errors.ts";
import { marginals, pinned } from "../../core/discover/crf/chain.ts";
import { allowedTransitions, Crf } from "../../core/discover/crf/crf.ts";
import { amountOf, keyOf, type Sequence } from "../../core/discover/crf/feature.ts";
import { labelsOf, OUTSIDE, type Scheme } from "../../core/discover/crf/spans.ts";
import { seededRandom, shuffle } from "../logistic.ts";

export interface LabelledSequence {
  features: Sequence;
  /** One for each token; null where it is not known. */
  labels: readonly (string | null)[];
  /** How many examples this one counts as. 1 unless given. */
  weight?: number;
}

export interface CrfSettings {
  /** Given when the labels spell spans. */
  scheme?: Scheme;
  /** The loss is the negative log-likelihood plus `l2 / 2` times the squared weights of the features. */
  l2?: number;
  passes?: number;
  /** AdaGrad's first step. */
  rate?: number;
  /** The chance that a feature is hidden from a token on one pass, so that the others learn to do without it. */
  dropout?: number;
  seed?: number;
}

/** A sequence with its features numbered. Those of token `t` lie from `starts[t]` up to `starts[t + 1]`. */
interface Encoded {
  starts: Int32Array;
  features: Int32Array;
  values: Float32Array;
  labels: readonly (string | null)[];
  weight: number;
}

/** Gradients smaller than this are not worth a step. Most labels of most tokens are that sure. */
const NEGLIGIBLE = 1e-4;
/** Keeps AdaGrad from taking a full first step on a slight gradient. */
const DAMPING = 0.1;

/** Maximum likelihood by AdaGrad. The examples are read once, so a generator need not hold their features. */
export function trainCrf(examples: Iterable<LabelledSequence>, settings: CrfSettings = {}): Crf {
  const { scheme, l2 = 0.3, passes = 10, rate = 0.2, dropout = 0, seed = 1 } = settings;
  const numbers = new Map<number, number>();
  const encoded = Array.from(examples, (example) => encode(example, numbers));
  const labels = labelsIn(encoded, scheme);
  const size = labels.length;
  const allowed = allowedTransitions(labels, scheme);
  const lessons = encoded.map((example) => ({ ...example, path: pathOf(example, labels, allowed) }));
  const uses = new Float32Array(numbers.size);
  for (const { features } of encoded) for (const feature of features) uses[feature]++;

  const weights = new Float32Array(numbers.size * size);
  const squares = new Float32Array(weights.length).fill(DAMPING);
  const transitions = allowed.slice();
  const transitionSquares = new Float64Array(allowed.length).fill(DAMPING);
  const random = seededRandom(seed);
  for (let pass = 0; pass < passes; pass++) {
    // Steps shrink to nothing over the second half, which settles the weights as averaging them would.
    const step = rate * Math.min(1, (2 * (passes - pass)) / (passes + 1));
    for (const { starts, features, values: all, path, weight } of shuffle(lessons, random)) {
      const values = dropout > 0 ? all.map((value) => (random() < dropout ? 0 : value / (1 - dropout))) : all;
      const states = new Float64Array(path.length * size);
      for (let token = 0; token < path.length; token++) {
        for (let at = starts[token]; at < starts[token + 1]; at++) {
          const row = features[at] * size;
          const value = values[at];
          for (let label = 0; label < size; label++) states[token * size + label] += value * weights[row + label];
        }
      }
      const chain = { size, states, transitions };
      const expected = marginals(chain);
      const wanted = path.includes(-1) ? marginals(pinned(chain, path)) : counts(path, size);
      for (let state = 0; state < states.length; state++) {
        const error = weight * (expected.states[state] - wanted.states[state]);
        if (Math.abs(error) < NEGLIGIBLE) continue;
        const token = Math.floor(state / size);
        const label = state - token * size;
        for (let at = starts[token]; at < starts[token + 1]; at++) {
          const cell = features[at] * size + label;
          // Each use of a feature bears its share of the penalty, so that a step touches no other weights.
          const gradient = error * values[at] + (l2 * weights[cell]) / uses[features[at]];
          squares[cell] += gradient * gradient;
          weights[cell] -= (step * gradient) / Math.sqrt(squares[cell]);
        }
      }
      for (let at = 0; at < transitions.length; at++) {
        const gradient = weight * (expected.transitions[at] - wanted.transitions[at]);
        transitionSquares[at] += gradient * gradient;
        transitions[at] -= (step * gradient) / Math.sqrt(transitionSquares[at]);
      }
    }
  }
  const finite = transitions.map((score) => (score === -Infinity ? 0 : score));
  return new Crf({ labels, scheme, features: [...numbers.keys()], weights, transitions: finite });
}

function encode({ features, labels, weight = 1 }: LabelledSequence, numbers: Map<number, number>): Encoded {
  if (features.length !== labels.length) {
    throw new NamedropError("BAD_LABELS", `${features.length} tokens have ${labels.length} labels`);
  }
  const starts = new Int32Array(features.length + 1);
  for (const [token, own] of features.entries()) starts[token + 1] = starts[token] + own.length;
  const total = starts[features.length];
  const encoded = { starts, features: new Int32Array(total), values: new Float32Array(total), labels, weight };
  let at = 0;
  for (const own of features) {
    for (const feature of own) {
      encoded.features[at] = numbers.getOrInsert(keyOf(feature), numbers.size);
      encoded.values[at++] = amountOf(feature);
    }
  }
  return encoded;
}

function labelsIn(examples: readonly Encoded[], scheme?: Scheme): string[] {
  const seen = [...new Set(examples.flatMap(({ labels }) => labels))].filter((label) => label !== null).sort();
  if (seen.length === 0) throw new NamedropError("BAD_LABELS", "there are no labels to learn from");
  if (!scheme) return seen;
  return labelsOf(new Set(seen.filter((label) => label !== OUTSIDE).map((label) => label.slice(2))), scheme);
}

/** The example's labels by number, and -1 for those not known. */
function pathOf(example: Encoded, labels: readonly string[], transitions: Float64Array): number[] {
  const size = labels.length;
  const path = example.labels.map((label) => (label === null ? -1 : labels.indexOf(label)));
  const { logSum } = marginals(pinned({ size, states: new Float64Array(path.length * size), transitions }, path));
  if (!Number.isFinite(logSum) || path.some((label, at) => label < 0 && example.labels[at] !== null)) {
    throw new NamedropError("BAD_LABELS", `the labels "${example.labels.join(" ")}" do not spell spans`);
  }
  return path;
}

/** The marginals of a path that is known in full. */
function counts(path: readonly number[], size: number): { states: Uint8Array; transitions: Int32Array } {
  const states = new Uint8Array(path.length * size);
  const transitions = new Int32Array((size + 1) ** 2);
  for (const [token, label] of path.entries()) {
    states[token * size + label] = 1;
    transitions[(path[token - 1] ?? size) * (size + 1) + label]++;
    if (token === path.length - 1) transitions[label * (size + 1) + size]++;
  }
  return { states, transitions };
}
