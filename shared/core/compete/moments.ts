/** A weighted mean and variance, kept by Welford's method. */
export interface Moments {
  weight: number;
  mean: number;
  /** The weighted sum of squared distances from the mean. */
  squares: number;
}

export const NO_MOMENTS: Moments = { weight: 0, mean: 0, squares: 0 };

/** Joins two sets of values. The second's weights are multiplied by `scale`. */
export function joinMoments(a: Moments, b: Moments, scale = 1): Moments {
  const added = b.weight * scale;
  if (added === 0) return a;
  const weight = a.weight + added;
  const distance = b.mean - a.mean;
  const mean = a.mean + (distance * added) / weight;
  return { weight, mean, squares: a.squares + b.squares * scale + (distance ** 2 * a.weight * added) / weight };
}

export const withValue = (moments: Moments, value: number, weight: number): Moments =>
  joinMoments(moments, { weight, mean: value, squares: 0 });
