import { z } from "zod";
import { validate } from "../../../contracts/validate.ts";
import { sigmoid } from "../../disambiguate/odds.ts";
import { type Weights, weightsSchema } from "../../tables/weights.ts";
import type { Tokens } from "../../text/tokens.ts";
import { SPAM_FEATURES, SpamFeatures, spamListsSchema } from "./features.ts";

/** Rises with any change to the file's layout or to the features. */
export const SPAM_VERSION = 1;

const schema = z.object({
  version: z.literal(SPAM_VERSION, `this release reads spam models of version ${SPAM_VERSION} only`),
  threshold: z.number().min(0).max(1),
  lists: spamListsSchema,
  weights: weightsSchema(SPAM_FEATURES),
});

export type SpamModel = z.input<typeof schema>;

/** Tells adverts and self-promotion from honest comments, by their text alone. */
export class SpamFilter {
  /** A comment that scores this or more is spam. */
  readonly threshold: number;
  private readonly features: SpamFeatures;
  private readonly weights: Weights;

  /** Takes the parsed contents of a `spam.json`. */
  constructor(model: unknown) {
    const { threshold, lists, weights } = validate(schema, model, "BAD_MODEL");
    this.threshold = threshold;
    this.features = new SpamFeatures(lists);
    this.weights = weights;
  }

  /** From 0 (honest) to 1 (spam). */
  score(tokens: Tokens): number {
    const { features } = this;
    const { bias, unit, bytes } = this.weights;
    features.read(tokens);
    const { items, length } = features.found;
    let sum = 0;
    for (let at = 0; at < length; at++) sum += bytes[items[at]];
    return sigmoid(bias + sum * unit * features.value);
  }
}
