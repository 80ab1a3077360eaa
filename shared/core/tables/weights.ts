import { z } from "zod";

const LARGEST = 127;

/** A linear model as it is stored: one signed byte a weight. */
const storedWeightsSchema = z.object({ bias: z.number(), unit: z.number(), bytes: z.base64() });
export type StoredWeights = z.infer<typeof storedWeightsSchema>;

export function storeWeights({ weights, bias }: { weights: Float32Array; bias: number }): StoredWeights {
  const unit = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), Number.EPSILON) / LARGEST;
  const bytes = Int8Array.from(weights, (weight) => Math.round(weight / unit));
  return { bias, unit, bytes: Buffer.from(bytes.buffer).toString("base64") };
}

/** A schema that reads `size` stored weights. Each weight is its byte times `unit`. */
export function weightsSchema(size: number): z.ZodType<Weights, StoredWeights> {
  return storedWeightsSchema
    .transform(({ bytes, ...rest }) => ({ ...rest, bytes: new Int8Array(Buffer.from(bytes, "base64")) }))
    .refine(({ bytes }) => bytes.length === size, `expected ${size} weights`);
}

export interface Weights {
  bias: number;
  unit: number;
  bytes: Int8Array;
}
