import { dot, type Reading } from "../../core/annotate/topics/reader.ts";

/** Comments are enough to tell how vectors spread when there are this many. */
const MOST_FOR_SPREAD = 2000;
/** With fewer comments than this, their spread is mostly smoothed away. */
const TRUSTED = 300;

/** A reading, and how many it counts as. */
export type Weighted = [reading: Reading, weight: number];

export function sumVectors(readings: Weighted[], dimensions: number): Float32Array {
  const sum = new Float32Array(dimensions);
  for (const [{ vector }, weight] of readings) for (let at = 0; at < dimensions; at++) sum[at] += weight * vector[at];
  return sum;
}

export function normalised(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector, 0)) || 1;
  return vector.map((value) => value / length);
}

/** What comments are like in general. A topic is learned as its difference from this. */
export class Background {
  readonly vector: Float32Array;
  /** The mean value of each feature. */
  readonly values: Float32Array;
  /** The lower Cholesky factor of the vectors' covariance, smoothed. */
  private readonly factor: Float64Array[];

  constructor(readings: Reading[], dimensions: number, features: number) {
    this.vector = sumVectors(
      readings.map((reading) => [reading, 1 / readings.length]),
      dimensions,
    );
    this.values = new Float32Array(features);
    for (const { count, rows, values } of readings) {
      for (let at = 0; at < count; at++) this.values[rows[at]] += values[at] / readings.length;
    }
    const step = Math.ceil(readings.length / MOST_FOR_SPREAD);
    const sample = readings.filter((_, at) => at % step === 0);
    const columns = Array.from(this.vector, (mean, at) => Float32Array.from(sample, ({ vector }) => vector[at] - mean));
    const variance = columns.reduce((sum, column) => sum + dot(column, column, 0), 0) / dimensions || 1;
    const smoothing = 1 + TRUSTED / sample.length;
    this.factor = columns.map((_, row) => new Float64Array(row + 1));
    for (const [row, lower] of this.factor.entries()) {
      for (let column = 0; column <= row; column++) {
        let rest = dot(columns[row], columns[column], 0) / variance + (row === column ? smoothing : 0);
        for (let at = 0; at < column; at++) rest -= lower[at] * this.factor[column][at];
        lower[column] = row === column ? Math.sqrt(rest) : rest / this.factor[column][column];
      }
    }
  }

  /** The direction that best tells comments around `centre` from the rest: Fisher's linear discriminant. */
  directionTo(centre: Float32Array): Float32Array {
    const { factor } = this;
    const direction = centre.map((value, at) => value - this.vector[at]);
    for (let row = 0; row < factor.length; row++) {
      for (let at = 0; at < row; at++) direction[row] -= factor[row][at] * direction[at];
      direction[row] /= factor[row][row];
    }
    for (let row = factor.length - 1; row >= 0; row--) {
      direction[row] /= factor[row][row];
      for (let at = 0; at < row; at++) direction[at] -= factor[row][at] * direction[row];
    }
    return normalised(direction);
  }
}
