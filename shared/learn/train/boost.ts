import { DEPTH, type Forest, NODES } from "../../core/disambiguate/forest.ts";
import { seededRandom, shuffle, sigmoid } from "../logistic.ts";

/** One candidate to learn from. */
export interface Sample {
  row: Float32Array;
  label: boolean;
  weight: number;
  fold: number;
}

export interface BoostSettings {
  /** The places in a row that trees may read. */
  features: number[];
  /** By place: 1 if the score may only rise with the feature, -1 if it may only fall. */
  trends: number[];
  trees: number;
  rate: number;
  /** The place of the score that the trees add to; without one they start from 0. */
  base?: number;
  seed: number;
}

const BINS = 32;
const ROW_SHARE = 0.6;
const FEATURE_SHARE = 0.3;
const SMOOTHING = 10;
const LEAST_CURVATURE = 1.5;
/** The first trees take longer steps, so that serving can stop early on plain cases. */
const EARLY_TREES = 12;
const EARLY_RATE = 0.4;
/** Rows that are already this right are sampled thinly, and weighted up to match. */
const EASY = 0.01;
const EASY_SHARE = 0.1;

/** The samples' features as bin numbers, column by column. */
export class Binned {
  readonly samples: readonly Sample[];
  readonly cuts: Float32Array[] = [];
  readonly columns: Uint8Array[] = [];

  constructor(samples: readonly Sample[], features: number[]) {
    this.samples = samples;
    for (const feature of features) {
      const values = Float32Array.from(samples, ({ row }) => row[feature]);
      const cuts = quantiles(values.toSorted());
      this.cuts[feature] = cuts;
      this.columns[feature] = new Uint8Array(values.length).map((_, at) => {
        let bin = 0;
        while (bin < cuts.length && values[at] > cuts[bin]) bin++;
        return bin;
      });
    }
  }
}

/** Cuts halfway between values, at even steps through what is left, so that one frequent value uses up only one. */
function quantiles(sorted: Float32Array): Float32Array {
  const cuts: number[] = [];
  const distinct = new Set(sorted).size;
  for (let at = 0; cuts.length < BINS - 1; ) {
    at += distinct <= BINS ? 0 : Math.floor((sorted.length - at) / (BINS - cuts.length));
    const value = sorted[at];
    while (at < sorted.length && sorted[at] === value) at++;
    if (at >= sorted.length) break;
    cuts.push((value + sorted[at]) / 2);
  }
  return Float32Array.from(cuts);
}

/** Gradient-boosted trees for log loss, learned from the samples outside one fold. */
export function boost(data: Binned, heldOut: number, settings: BoostSettings): Forest {
  const { trees, base } = settings;
  const { samples, columns } = data;
  const random = seededRandom(settings.seed);
  const forest = {
    features: new Uint8Array(trees * NODES),
    thresholds: new Float32Array(trees * NODES),
    values: new Float32Array(trees * NODES),
  };
  const used = Int32Array.from(samples.keys()).filter((at) => samples[at].fold !== heldOut);
  const scores = Float64Array.from(samples, ({ row }) => (base === undefined ? 0 : row[base]));
  const labels = Uint8Array.from(samples, ({ label }) => Number(label));
  const weights = Float32Array.from(samples, ({ weight }) => weight);
  const batch: Batch = {
    size: 0,
    rows: new Int32Array(used.length),
    slopes: new Float64Array(used.length),
    curvatures: new Float64Array(used.length),
  };

  for (let tree = 0; tree < trees; tree++) {
    batch.size = 0;
    for (const row of used) {
      const chance = sigmoid(scores[row]);
      const error = labels[row] - chance;
      const share = Math.abs(error) < EASY ? EASY_SHARE : ROW_SHARE;
      if (random() > share) continue;
      batch.rows[batch.size] = row;
      batch.slopes[batch.size] = (error * weights[row] * ROW_SHARE) / share;
      batch.curvatures[batch.size++] = (chance * (1 - chance) * weights[row] * ROW_SHARE) / share;
    }
    const features = shuffle([...settings.features], random).slice(
      0,
      Math.ceil(settings.features.length * FEATURE_SHARE),
    );
    const rate = base === undefined && tree < EARLY_TREES ? EARLY_RATE : settings.rate;
    const { splits, bins, values } = growTree(columns, batch, features, settings.trends);
    for (let node = 1; node < NODES; node++) {
      forest.features[tree * NODES + node] = splits[node];
      forest.thresholds[tree * NODES + node] = data.cuts[splits[node]]?.[bins[node]] ?? Number.POSITIVE_INFINITY;
      forest.values[tree * NODES + node] = values[node] * rate;
    }
    for (const row of used) {
      let node = 1;
      for (let level = 0; level < DEPTH; level++) node = 2 * node + Number(columns[splits[node]][row] > bins[node]);
      scores[row] += values[node] * rate;
    }
  }
  return forest;
}

interface Batch {
  size: number;
  rows: Int32Array;
  slopes: Float64Array;
  curvatures: Float64Array;
}

const histogram = new Float64Array(NODES * BINS * 2);

/** Grows a complete tree level by level. A node with no good split sends every row to its first child. */
function growTree(
  columns: Uint8Array[],
  batch: Batch,
  features: number[],
  trends: number[],
): Record<"splits" | "bins" | "values", number[]> {
  const { size, rows, slopes, curvatures } = batch;
  const splits = new Array<number>(NODES).fill(features[0]);
  const bins = new Array<number>(NODES).fill(BINS);
  const gains = new Float64Array(NODES);
  const [slope, curvature] = [new Float64Array(NODES), new Float64Array(NODES)];
  const nodes = new Uint8Array(size).fill(1);
  const value = (sum: number, bend: number): number => sum / (bend + SMOOTHING);

  for (let width = 1; ; width *= 2) {
    for (let at = 0; at < size; at++) {
      slope[nodes[at]] += slopes[at];
      curvature[nodes[at]] += curvatures[at];
    }
    if (width === NODES / 2) break;
    for (const feature of features) {
      const column = columns[feature];
      histogram.fill(0, width * BINS * 2, width * BINS * 4);
      for (let at = 0; at < size; at++) {
        const cell = (nodes[at] * BINS + column[rows[at]]) * 2;
        histogram[cell] += slopes[at];
        histogram[cell + 1] += curvatures[at];
      }
      for (let node = width; node < 2 * width; node++) {
        const whole = slope[node] * value(slope[node], curvature[node]);
        for (let bin = 0, sum = 0, bend = 0; bin < BINS - 1; bin++) {
          sum += histogram[(node * BINS + bin) * 2];
          bend += histogram[(node * BINS + bin) * 2 + 1];
          if (Math.min(bend, curvature[node] - bend) < LEAST_CURVATURE) continue;
          const low = value(sum, bend);
          const high = value(slope[node] - sum, curvature[node] - bend);
          const gain = sum * low + (slope[node] - sum) * high - whole;
          if (gain <= gains[node] || (high - low) * trends[feature] < 0) continue;
          [gains[node], splits[node], bins[node]] = [gain, feature, bin];
        }
      }
    }
    for (let at = 0; at < size; at++)
      nodes[at] = 2 * nodes[at] + Number(columns[splits[nodes[at]]][rows[at]] > bins[nodes[at]]);
  }
  return { splits, bins, values: Array.from(slope, (sum, node) => value(sum, curvature[node])) };
}
