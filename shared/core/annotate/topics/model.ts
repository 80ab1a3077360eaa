import { NamedropError } from "../../../contracts/errors.ts";
import { digest } from "../../tables/digest.ts";
import { isPacked, pack, unpack } from "../../tables/pack.ts";
import type { Lexicon } from "./reader.ts";
import type { Weights } from "./scorer.ts";

const TOPICS_FORMAT = 1;

export interface TopicRule {
  id: string;
  /** A comment that scores this much is as likely to be on the topic as not. */
  threshold: number;
  /** The log odds that a comment gains with each unit of score. */
  slope: number;
  /** The estimated share of comments that are on the topic. Null if training had no unlabelled comments. */
  share: number | null;
  /** Of the topics that compete, a comment gets the best one, whatever the thresholds. */
  competes: boolean;
}

export interface TopicModel {
  version: string;
  topics: TopicRule[];
  lexicon: Lexicon;
  weights: Weights;
}

export const versionOf = ({ topics, lexicon, weights }: Omit<TopicModel, "version">): string =>
  digest(pack({ topics, lexicon, weights }));

export const writeTopicModel = (model: TopicModel): Uint8Array[] => pack({ topicsFormat: TOPICS_FORMAT, ...model });

/** The model's arrays are views of `bytes`. */
export function readTopicModel(bytes: Uint8Array): TopicModel {
  const { topicsFormat, ...model } = (isPacked(bytes) ? unpack(bytes) : {}) as TopicModel & { topicsFormat?: number };
  if (topicsFormat === undefined) {
    throw new NamedropError("BAD_MODEL", "not a topic model; make one with `namedrop topics train`");
  }
  if (topicsFormat !== TOPICS_FORMAT) {
    const cause = `the topic model has format ${topicsFormat} and this release reads ${TOPICS_FORMAT}: upgrade`;
    throw new NamedropError("BAD_FORMAT", cause);
  }
  if (versionOf(model) !== model.version) throw new NamedropError("BAD_FORMAT", "the topic model is damaged");
  return model;
}
