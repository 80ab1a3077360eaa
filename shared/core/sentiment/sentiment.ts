import { z } from "zod";
import type { Sentiment, Span } from "../../contracts/comment.ts";
import { validate } from "../../contracts/validate.ts";
import { type Weights, weightsSchema } from "../tables/weights.ts";
import type { Tokens } from "../text/tokens.ts";
import { SENTIMENT_FEATURES, SentimentFeatures } from "./features.ts";
import { Lexicon, valenceOf, wordListsSchema } from "./lexicon.ts";

/** Rises with any change to the file's layout or to the features. */
export const SENTIMENT_VERSION = 1;

const schema = z.object({
  version: z.literal(SENTIMENT_VERSION, `this release reads sentiment models of version ${SENTIMENT_VERSION} only`),
  lists: wordListsSchema,
  cuts: z.object({ positive: z.number(), negative: z.number() }),
  weights: weightsSchema(SENTIMENT_FEATURES),
});

export type SentimentModel = z.input<typeof schema>;

/** Reads the writer's feeling toward each mention in a comment. */
export class SentimentReader {
  private readonly lexicon: Lexicon;
  private readonly features: SentimentFeatures;
  private readonly weights: Weights;
  private readonly cuts: SentimentModel["cuts"];

  /** Takes the parsed contents of a `sentiment.json`. */
  constructor(model: unknown) {
    const { lists, cuts, weights } = validate(schema, model, "BAD_MODEL");
    this.lexicon = new Lexicon(lists);
    this.features = new SentimentFeatures(this.lexicon);
    this.weights = weights;
    this.cuts = cuts;
  }

  /** One sentiment for each of the mentions, which are sorted and do not overlap. */
  toward(tokens: Tokens, mentions: readonly Span[]): Sentiment[] {
    if (mentions.length === 0) return [];
    const { bias, unit, bytes } = this.weights;
    const sums = new Float64Array(mentions.length * 2).fill(bias);
    const targets = this.features.read(tokens, mentions, {
      add(target, feature, value) {
        sums[2 * target] += bytes[feature] * value * unit;
        sums[2 * target + 1] += bytes[feature ^ 1] * value * unit;
      },
    });
    return targets.flatMap(({ size }, at) => Array(size).fill(decide(sums[2 * at], sums[2 * at + 1], this.cuts)));
  }

  /** From -2 to 2 for a word that carries feeling by itself ("love", "awful"), and 0 for any other. */
  polarity(tokens: Tokens, token: number): number {
    return valenceOf(this.lexicon.wordRole(tokens, token));
  }
}

/** The side whose log odds pass its cut by more. */
export function decide(positive: number, negative: number, cuts: SentimentModel["cuts"]): Sentiment {
  const forIt = positive - cuts.positive;
  const against = negative - cuts.negative;
  if (forIt < 0 && against < 0) return "neutral";
  return forIt >= against ? "positive" : "negative";
}
