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

/** Trees are walked so many at a time, and a forest has a multiple of that. */
export const ABREAST = 4;
/** A row is settled when its score leaves these bounds, after the first so many trees. */
const LOWER = -4.2;
const UPPER = 3;
const LEAST_TREES = 12;

/** The sum of `base` and the trees' log odds. Unless `whole` is set, it stops once the row is settled. */
export function forestScore(
  { features, thresholds, values }: Forest,
  row: Float32Array,
  base: number,
  whole = false,
): number {
  const least = whole ? values.length : base === 0 ? LEAST_TREES * NODES : 0;
  let score = 0;
  for (
    let a = 0;
    a < values.length && (a < least || (base + score > LOWER && base + score < UPPER));
    a += ABREAST * NODES
  ) {
    // Each step waits on the one before, so four trees side by side take little longer than one.
    const b = a + NODES;
    const c = b + NODES;
    const d = c + NODES;
    let inA = 1;
    let inB = 1;
    let inC = 1;
    let inD = 1;
    for (let level = 0; level < DEPTH; level++) {
      inA = 2 * inA + +(row[features[a + inA]] > thresholds[a + inA]);
      inB = 2 * inB + +(row[features[b + inB]] > thresholds[b + inB]);
      inC = 2 * inC + +(row[features[c + inC]] > thresholds[c + inC]);
      inD = 2 * inD + +(row[features[d + inD]] > thresholds[d + inD]);
    }
    score += values[a + inA] + values[b + inB] + values[c + inC] + values[d + inD];
  }
  return base + score;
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
