import { createRequire } from "node:module";

/** The part of libsvm-js that is used here; it has no types of its own. */
interface Libsvm {
  train(rows: number[][], labels: number[]): void;
  predictOne(row: number[]): number;
  serializeModel(): string;
  free(): void;
}
type LibsvmClass = new (options: Record<string, unknown>) => Libsvm;

let loading: Promise<LibsvmClass> | undefined;

/** libsvm-js tries `fetch` on a file path, and installs a handler that exits silently on any rejection. */
function load(): Promise<LibsvmClass> {
  const { fetch } = globalThis;
  const handlers = process.listeners("unhandledRejection");
  try {
    Reflect.deleteProperty(globalThis, "fetch");
    return createRequire(import.meta.url)("libsvm-js");
  } finally {
    globalThis.fetch = fetch;
    for (const handler of process.listeners("unhandledRejection")) {
      if (!handlers.includes(handler)) process.off("unhandledRejection", handler);
    }
  }
}

export interface Hyperplane {
  weights: number[];
  bias: number;
}

/** Trains a linear C-SVC, and lends it to `use`. */
export async function withSvm<T>(
  rows: number[][],
  labels: boolean[],
  cost: number,
  use: (svm: Libsvm) => T,
): Promise<T> {
  loading ??= load();
  const svm = new (await loading)({ type: "0", kernel: "0", cost, quiet: true });
  svm.train(
    rows,
    labels.map((label) => (label ? 1 : -1)),
  );
  try {
    return use(svm);
  } finally {
    svm.free();
  }
}

/** Folds a linear model's support vectors into one weight vector, which is positive toward the label 1. */
export function foldSvm(model: string, size: number): Hyperplane {
  const [header, vectors] = model.split(/^SV\n/m);
  const field = (name: string): number => Number(new RegExp(`^${name} (\\S+)`, "m").exec(header)?.[1]);
  const sign = field("label");
  const weights = new Array<number>(size).fill(0);
  for (const line of vectors.trim().split("\n")) {
    const [coefficient, ...cells] = line.trim().split(" ");
    for (const cell of cells) {
      const [index, value] = cell.split(":").map(Number);
      weights[index - 1] += sign * Number(coefficient) * value;
    }
  }
  return { weights, bias: -sign * field("rho") };
}
