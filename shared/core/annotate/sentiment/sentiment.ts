import { z } from "zod";
import type { Sentiment, Span } from "../../../contracts/comment.ts";
import { validate } from "../../../contracts/validate.ts";
import { type Weights, weightsSchema } from "../../tables/weights.ts";
import type { Tokens } from "../../text/tokens.ts";
import { SENTIMENT_FEATURES, SentimentFeatures } from "./features.ts";
import { Lexicon, valenceOf, wordListsSchema } from "./lexicon.ts";
import { scalesSchema } from "./tone.ts";

/** Rises with any change to the file's layout or to the features. */
export const SENTIMENT_VERSION = 1;

const schema = z.object({
  version: z.literal(SENTIMENT_VERSION, `this release reads sentiment models of version ${SENTIMENT_VERSION} only`),
  lists: wordListsSchema,
  scales: scalesSchema,
  /** The log odds from which each side is chosen. */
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
    const { lists, scales, cuts, weights } = validate(schema, model, "BAD_MODEL");
    this.lexicon = new Lexicon(lists);
    this.features = new SentimentFeatures(this.lexicon, scales);
    this.weights = weights;
    this.cuts = cuts;
  }

  /** One sentiment for each of the mentions, which are sorted and do not overlap. */
  toward(tokens: Tokens, mentions: readonly Span[]): Sentiment[] {
    if (mentions.length === 0) return [];
    const { bias, unit, bytes } = this.weights;
    const { features, values } = this.features;
    const targets = this.features.read(tokens, mentions);
    const sentiments: Sentiment[] = [];
    for (let target = 0; target < targets.length; target++) {
      this.features.describe(tokens, target);
      let positive = 0;
      let negative = 0;
      for (let at = 0; at < this.features.count; at++) {
        positive += bytes[features[at]] * values[at];
        negative += bytes[features[at] ^ 1] * values[at];
      }
      const sentiment = decide(bias + positive * unit, bias + negative * unit, this.cuts);
      for (let name = 0; name < targets[target].size; name++) sentiments.push(sentiment);
    }
    return sentiments;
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
