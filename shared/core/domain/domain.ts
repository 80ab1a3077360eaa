import type { SentimentReader } from "../annotate/sentiment/sentiment.ts";
import type { SpamFilter } from "../annotate/spam/spam.ts";
import type { Model } from "../disambiguate/model.ts";
import type { GrammarRules } from "../discover/grammar/rules.ts";
import type { Language, Rules } from "./rules.ts";

/** The data that fits the engine to a field. */
export interface Domain {
  name: string;
  /** A digest of all but the model, the tagger and `learned`. */
  version: string;
  /** A digest of the parts that shape a compiled catalog. */
  indexVersion: string;
  rules: Rules;
  language: Language;
  /** The domain's grammar, if it is one of the notes that follow titles. */
  notes?: GrammarRules;
  /** The usage file that comes with the domain, unread. */
  usage?: Buffer;
  /** A usage file that `catalog learn` made from the user's own comments. Its counts add to the domain's. */
  learned?: Buffer;
  /** Missing only in a domain that has not been trained. */
  model?: Model;
  /** The tagger of unknown names, unread. */
  tagger?: Buffer;
  /** Invented sentences for training, one a line. */
  examples: string;
  sentiment: SentimentReader;
  spam: SpamFilter;
}
