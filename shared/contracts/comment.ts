import type { Explanation } from "./explanation.ts";

export const SCHEMA_VERSION = 1;

export interface Comment {
  id?: string;
  text: string;
  /** The id or name of the entity on whose page the comment stands. */
  about?: string;
  author?: string;
  source?: string;
  /** The title of the thread. */
  thread?: string;
  /** ISO 8601. */
  createdAt?: string;
  updatedAt?: string;
  [field: string]: unknown;
}

export type Sentiment = "positive" | "negative" | "neutral";

/** Offsets in UTF-16 code units; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export interface Mention extends Span {
  surface: string;
  /** Null for a name that is not in the catalog. */
  entity: string | null;
  type: string;
  name: string;
  confidence: number;
  sentiment: Sentiment;
}

export interface TopicScore {
  id: string;
  /** From 0 to 1. */
  score: number;
}

/** Names everything that shapes an annotation. */
export interface Versions {
  schema: number;
  catalog: string;
  model: string;
  domain: string;
  restrictions: string;
  threshold: number;
  /** The tagger of unknown names, if one was used. */
  tagger?: string;
  /** The topic model, if one was used. */
  topics?: string;
}

export interface AnnotatedComment extends Comment {
  mentions: Mention[];
  markup: string;
  spam: boolean;
  /** From 0 to 1. */
  spamScore: number;
  /** Best first. Read it with `topicsOf`: without `versions.topics` it is the forum's own field, of any shape. */
  topics?: TopicScore[];
  versions: Versions;
  explanation?: Explanation;
}

export interface LabelledComment extends Comment {
  mentions: (Span & { type: string; entity: string | null; sentiment?: Sentiment })[];
  /** Spans that count neither way. */
  ignore?: Span[];
  /** Links that are known to be wrong, even within `ignore`. */
  wrong?: (Span & { entity: string })[];
}
