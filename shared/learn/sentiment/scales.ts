import type { Comment } from "../../contracts/comment.ts";
import { Lexicon, type WordLists } from "../../core/annotate/sentiment/lexicon.ts";
import { OpinionScanner } from "../../core/annotate/sentiment/opinions.ts";
import type { SentimentModel } from "../../core/annotate/sentiment/sentiment.ts";
import { pairFeature, TONE_FEATURES, wordFeature } from "../../core/annotate/sentiment/tone.ts";
import { type StoredWeights, storeWeights } from "../../core/tables/weights.ts";
import { Tokenizer } from "../../core/text/tokenize.ts";
import type { Tokens } from "../../core/text/tokens.ts";
import { type Example, trainLogistic } from "../logistic.ts";

const REVIEW_SOURCES = ["metacritic"];
const HEADLINE_SOURCES = ["reddit-post", "twitter"];

export interface RatedText {
  text: string;
  isGlad: boolean;
}

/**
 * Learns the scales of tone with no labelled mention. Polarity comes from rated texts, and from raw comments whose
 * listed words lean clearly one way; the two genres come from where each raw comment was posted.
 */
export function trainScales(lists: WordLists, rated: RatedText[], raw: Comment[]): SentimentModel["scales"] {
  const tokenizer = new Tokenizer();
  const scanner = new OpinionScanner(new Lexicon(lists));
  const polarity: Example[] = rated.map(({ text, isGlad }) => ({ ...bag(tokenizer.comment(text)), label: isGlad }));
  const review: Example[] = [];
  const headline: Example[] = [];
  for (const { text, source = "" } of raw) {
    const tokens = tokenizer.comment(text);
    const words = bag(tokens);
    const isReview = REVIEW_SOURCES.includes(source);
    review.push({ ...words, label: isReview });
    headline.push({ ...words, label: HEADLINE_SOURCES.includes(source) });
    scanner.scan(tokens, []);
    const label = leaning(scanner);
    // Displeasure is rare, and outside reviews it is seldom about the subject.
    if (label !== undefined) polarity.push({ ...words, label, weight: (label ? 1 : 3) * (isReview ? 1 : 0.3) });
  }
  return { polarity: learn(polarity, 1), review: learn(review, 0.3), headline: learn(headline, 0.3) };
}

/** True for a clearly glad comment, and false for one with nearly as much scorn as praise, or more. */
function leaning({ opinions }: OpinionScanner): boolean | undefined {
  const praise = opinions.reduce((sum, { valence }) => sum + Math.max(valence, 0), 0);
  const scorn = opinions.reduce((sum, { valence }) => sum + Math.max(-valence, 0), 0);
  if (praise + scorn < 2) return undefined;
  if (scorn >= 0.8 * praise) return false;
  return scorn <= 0.25 * praise ? true : undefined;
}

function bag({ count, highs }: Tokens): Omit<Example, "label"> {
  const features: number[] = [];
  for (let token = 0; token < count; token++) {
    features.push(wordFeature(highs[token]), pairFeature(token > 0 ? highs[token - 1] : 0, highs[token]));
  }
  return { features, values: 1 / Math.sqrt(count || 1) };
}

function learn(examples: Example[], cost: number): StoredWeights {
  return storeWeights(trainLogistic(examples, { size: TONE_FEATURES, cost, passes: 6 }));
}
