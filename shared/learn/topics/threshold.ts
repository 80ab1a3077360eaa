const BIN = 0.01;
const [LEAST, BINS] = [-1.5, 1000];
const ROUNDS = 60;
/** The share of comments that score too low to matter to a threshold. */
const BULK = 0.75;

/** How many comments got each score. */
export class Histogram {
  readonly counts = new Float64Array(BINS);
  total = 0;

  add(score: number, weight = 1): void {
    this.counts[Math.min(Math.max(Math.floor((score - LEAST) / BIN), 0), BINS - 1)] += weight;
    this.total += weight;
  }

  shareAbove(score: number): number {
    return this.counts.reduce((sum, count, bin) => sum + (scoreOf(bin) > score ? count : 0), 0) / this.total;
  }

  /** The first bin with at least this share of the comments below it. */
  binAbove(share: number): number {
    let [bin, below] = [0, 0];
    while (bin < BINS - 1 && below < share * this.total) below += this.counts[bin++];
    return bin;
  }
}

/** The scores of comments that are known to be on a topic. */
export interface Known {
  mean: number;
  deviation: number;
}

export interface Cut {
  threshold: number;
  slope: number;
  share: number;
}

const scoreOf = (bin: number): number => LEAST + (bin + 0.5) * BIN;

/**
 * Explains the scores of all comments as a mixture of two distributions, by expectation maximisation. Those on the
 * topic are normal, like the `known` ones. The others fall off exponentially in the top quarter, which is all that
 * matters of them. The threshold is where the two are equally dense. A given `share` is not estimated.
 */
export function fitThreshold(scores: Histogram, known: Known, given?: number): Cut {
  const { counts, total } = scores;
  const first = scores.binAbove(BULK);
  const floor = scoreOf(first) - BIN / 2;
  const { mean, deviation } = known;
  const bell = (score: number): number =>
    Math.exp(-0.5 * ((score - mean) / deviation) ** 2) / (deviation * Math.sqrt(2 * Math.PI));
  const inTail = counts.reduce((sum, _, bin) => sum + (bin < first ? 0 : bell(scoreOf(bin)) * BIN), 1e-9);
  let [share, others, rate] = [given === undefined ? 0.01 : 0, 1 - BULK, 10];
  const chance = (score: number): number => {
    const on = share * bell(score);
    return on / (on + others * rate * Math.exp(-rate * (score - floor)) || 1);
  };
  // Past this score the bell falls faster than the exponential, though a higher score is never worse.
  const peak = (): number => Math.max(floor, mean + rate * deviation ** 2);
  for (let round = 0; round < ROUNDS; round++) {
    // Half a comment of each kind keeps an empty tail from deciding anything.
    let [on, off, excess] = [0.5, 0.5, BIN];
    for (let bin = first; bin < BINS; bin++) {
      if (counts[bin] === 0) continue;
      const score = scoreOf(bin);
      const belongs = chance(Math.min(score, peak()));
      on += counts[bin] * belongs;
      off += counts[bin] * (1 - belongs);
      excess += counts[bin] * (1 - belongs) * (score - floor);
    }
    [share, others, rate] = [given === undefined ? Math.min(on / total / inTail, 1) : 0, off / total, off / excess];
  }
  share = given ?? share;
  let threshold = floor;
  while (chance(threshold) < 0.5 && threshold < Math.max(peak(), mean + deviation)) threshold += BIN / 4;
  return { threshold, slope: Math.max(rate + (mean - threshold) / deviation ** 2, rate / 2), share };
}
