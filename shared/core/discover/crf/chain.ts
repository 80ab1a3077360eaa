/**
 * The scores of every way to label a sequence: a path scores the sum of its states and its transitions.
 * A score of minus infinity forbids a state or a transition.
 */
export interface Chain {
  /** The number of labels. */
  size: number;
  /** At `token * size + label`. */
  states: Float64Array;
  /** At `from * (size + 1) + to`. The label numbered `size` stands before the first token and after the last. */
  transitions: Float64Array;
}

export interface Marginals {
  /** The log of the sum of e to the score of every path. */
  logSum: number;
  /** The chance of each label at each token, laid out as the chain's. */
  states: Float64Array;
  /** The same, given only the tokens so far. */
  forward: Float64Array;
  /** How often each transition is expected to be taken, laid out as the chain's. */
  transitions: Float64Array;
}

/** The path that scores highest. */
export function viterbi({ size, states, transitions }: Chain): number[] {
  const length = states.length / size;
  if (length === 0) return [];
  const width = size + 1;
  const best = new Float64Array(states.length);
  const bestBefore = (token: number, to: number): number => {
    let winner = 0;
    let most = -Infinity;
    for (let from = 0; from < size; from++) {
      const score = best[(token - 1) * size + from] + transitions[from * width + to];
      if (score > most) {
        most = score;
        winner = from;
      }
    }
    return winner;
  };
  for (let to = 0; to < size; to++) best[to] = transitions[size * width + to] + states[to];
  for (let token = 1; token < length; token++) {
    for (let to = 0; to < size; to++) {
      const from = bestBefore(token, to);
      const reached = best[(token - 1) * size + from] + transitions[from * width + to];
      best[token * size + to] = reached + states[token * size + to];
    }
  }
  const path = new Array<number>(length);
  for (let token = length, to = size; token > 0; token--) to = path[token - 1] = bestBefore(token, to);
  return path;
}

/** Forward-backward. It multiplies chances and rescales them at each token, which spares a logarithm for each sum. */
export function marginals({ size, states, transitions }: Chain): Marginals {
  const length = states.length / size;
  const width = size + 1;
  const taken = new Float64Array(transitions.length);
  const forward = new Float64Array(states.length);
  if (length === 0) return { logSum: 0, states: forward, forward, transitions: taken };
  const steps = transitions.map(Math.exp);
  const odds = new Float64Array(states.length);
  let logSum = 0;
  for (let row = 0; row < states.length; row += size) {
    let most = -Infinity;
    for (let to = 0; to < size; to++) {
      let reached = row === 0 ? steps[size * width + to] : 0;
      if (row > 0)
        for (let from = 0; from < size; from++) reached += forward[row - size + from] * steps[from * width + to];
      odds[row + to] = row + size === states.length ? steps[to * width + size] : 1;
      forward[row + to] = reached;
      if (reached * odds[row + to] > 0) most = Math.max(most, states[row + to]);
    }
    let sum = 0;
    for (let at = row; at < row + size; at++) {
      odds[at] *= Math.exp(Math.min(0, states[at] - most));
      forward[at] *= odds[at];
      sum += forward[at];
    }
    for (let at = row; at < row + size; at++) {
      forward[at] /= sum;
      odds[at] /= sum;
    }
    logSum += most + Math.log(sum);
  }

  const chances = forward.slice();
  const backward = new Float64Array(size).fill(1);
  const ahead = new Float64Array(size);
  for (let row = states.length - size; row > 0; row -= size) {
    for (let to = 0; to < size; to++) {
      ahead[to] = odds[row + to] * backward[to];
      chances[row + to] *= backward[to];
    }
    for (let from = 0; from < size; from++) {
      let sum = 0;
      for (let to = 0; to < size; to++) {
        const onward = steps[from * width + to] * ahead[to];
        taken[from * width + to] += forward[row - size + from] * onward;
        sum += onward;
      }
      backward[from] = sum;
    }
  }
  for (let label = 0; label < size; label++) chances[label] *= backward[label];
  for (let label = 0; label < size; label++) {
    taken[size * width + label] = chances[label];
    taken[label * width + size] = chances[states.length - size + label];
  }
  return { logSum, states: chances, forward, transitions: taken };
}

/** The chain with only the given label left at each token. A label of -1 leaves its token free. */
export function pinned(chain: Chain, labels: ArrayLike<number>): Chain {
  const { size } = chain;
  const states = chain.states.map((score, at) => {
    const label = labels[Math.floor(at / size)];
    return label < 0 || label === at % size ? score : -Infinity;
  });
  return { ...chain, states };
}
