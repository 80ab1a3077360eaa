export const DEPTH = 5;
/** Trees are complete: node `n` has the children `2n` and `2n + 1`, the root is 1, and the second half are leaves. */
export const NODES = 2 << DEPTH;

/** Boosted trees, which give the SVM one score for how the features interact. */
export interface Forest {
  features: Uint8Array;
  /** A row goes to the second child if its feature is greater than this. */
  thresholds: Float32Array;
  /** The log odds that a node adds; the leaves' are the score, and the rest explain it. */
  values: Float32Array;
}

/** After every so many trees, a row whose score has left the bounds is settled. */
const STAGE = 24 * NODES;
const LOWER = -5.5;
const UPPER = 4;

export function forestScore(
  { features, thresholds, values }: Forest,
  row: Float32Array,
  base: number,
  whole = false,
): number {
  let score = base;
  for (
    let start = 0;
    start < values.length && (whole || start === 0 || (score > LOWER && score < UPPER));
    start += STAGE
  ) {
    const end = Math.min(start + STAGE, values.length);
    for (let tree = start; tree < end; tree += NODES) {
      let node = 1;
      for (let level = 0; level < DEPTH; level++) {
        node = 2 * node + +(row[features[tree + node]] > thresholds[tree + node]);
      }
      score += values[tree + node];
    }
  }
  return score;
}

/** Adds to each feature's `shares` what its splits changed along the row's paths, times `scale`. */
export function forestShares(
  { features, thresholds, values }: Forest,
  row: Float32Array,
  scale: number,
  shares: Float64Array,
): void {
  for (let tree = 0; tree < values.length; tree += NODES) {
    for (let node = 1; node < NODES / 2; ) {
      const feature = features[tree + node];
      const child = 2 * node + +(row[feature] > thresholds[tree + node]);
      shares[feature] += scale * (values[tree + child] - values[tree + node]);
      node = child;
    }
  }
}
