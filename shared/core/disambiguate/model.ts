import { z } from "zod";
import { NamedropError } from "../../contracts/errors.ts";
import { validate } from "../../contracts/validate.ts";
import { digest } from "../tables/digest.ts";
import { FEATURE_NAMES } from "./feature-names.ts";
import { ABREAST, type Forest, NODES } from "./forest.ts";
import type { GateWeights } from "./gate.ts";
import { GATE_SIZE } from "./gate-features.ts";
import { LEXICAL_SIZE, type LexicalWeights, QUESTIONS } from "./lexical.ts";

const MODEL_FORMAT = 1;

/** A linear SVM folded into one vector, and scaled so that it gives calibrated log odds. */
export interface Svm {
  weights: Float32Array;
  bias: number;
}

/** The learned parts of the cascade, in the order in which they act. */
export interface Weights {
  gate: GateWeights;
  lexical: LexicalWeights;
  firstLook: Forest;
  secondLook: Forest;
  svm: Svm;
}

export interface Model extends Weights {
  /** A digest of the weights. */
  version: string;
  /** What it scored when it was trained. */
  scores: Record<string, unknown>;
}

export function svmOdds({ weights, bias }: Svm, row: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < weights.length; at++) sum += weights[at] * row[at];
  return bias + sum;
}

type ArrayType<T> = { new (buffer: ArrayBuffer): T; BYTES_PER_ELEMENT: number };

export function array<T extends { length: number }>(type: ArrayType<T>, length?: number): z.ZodType<T> {
  return z
    .string()
    .transform((text) => new Uint8Array(Buffer.from(text, "base64")).buffer)
    .refine(({ byteLength }) => byteLength % type.BYTES_PER_ELEMENT === 0, "the array is cut short")
    .transform((buffer) => new type(buffer))
    .refine((items) => length === undefined || items.length === length, `expected ${length} numbers`);
}

export const forest = z
  .object({ features: array(Uint8Array), thresholds: array(Float32Array), values: array(Float32Array) })
  .refine(
    ({ features, thresholds, values }) =>
      values.length % (ABREAST * NODES) === 0 &&
      features.length === values.length &&
      thresholds.length === values.length,
    "the trees are cut short",
  );

const header = z.object({ format: z.number(), features: z.array(z.string()) });
const body = z.object({
  version: z.string(),
  scores: z.record(z.string(), z.unknown()),
  gate: z.object({ weights: array(Float32Array, GATE_SIZE), bias: z.number(), cut: z.number() }),
  lexical: z.object({
    weights: array(Int8Array, LEXICAL_SIZE * QUESTIONS),
    biases: z.array(z.number()).length(QUESTIONS),
  }),
  firstLook: forest,
  secondLook: forest,
  svm: z.object({ weights: array(Float32Array, FEATURE_NAMES.length), bias: z.number() }),
});

/** Reads the parsed contents of a model file. */
export function readModel(json: unknown): Model {
  const { format, features } = validate(header, json, "BAD_MODEL");
  if (format !== MODEL_FORMAT) {
    throw new NamedropError("BAD_MODEL", `the model has format ${format}; this release reads ${MODEL_FORMAT}`);
  }
  const differs = [...features, ""].findIndex((name, at) => name !== (FEATURE_NAMES[at] ?? ""));
  if (differs >= 0) {
    const [theirs, ours] = [features, FEATURE_NAMES].map((names) => names[differs] ?? "nothing");
    throw new NamedropError(
      "BAD_MODEL",
      `the model was trained on other features (${theirs} in place of ${ours}); train it again`,
    );
  }
  return validate(body, json, "BAD_MODEL");
}

export function toJson(value: object): string {
  const encode = (_key: string, item: unknown): unknown =>
    ArrayBuffer.isView(item) ? Buffer.from(item.buffer, item.byteOffset, item.byteLength).toString("base64") : item;
  return JSON.stringify(value, encode, 2);
}

export function makeModel(weights: Weights, scores: Model["scores"]): Model {
  return { version: digest([toJson(weights)]), scores, ...weights };
}

export function writeModel({ version, scores, ...weights }: Model): string {
  return `${toJson({ format: MODEL_FORMAT, version, scores, features: FEATURE_NAMES, ...weights })}\n`;
}
