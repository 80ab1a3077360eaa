import type { Span } from "./comment.ts";

export interface ExplainedCue {
  name: string;
  /** The words that gave it; empty for a cue that follows from the date alone. */
  surface: string;
  restriction: string;
  /** What the cue leaves of the catalog, counting those of which it is unknown. */
  owners: number;
  entities: number;
}

export interface ExplainedCandidate {
  entity: string;
  name: string;
  type: string;
  /** How the spot spells the name: `name`, `initials`, `last word` and so on. */
  form: string;
  /** In plain edits; 0 for an exact spelling. */
  edits: number;
  confidence: number;
  /** The cues that it does not meet. */
  against: string[];
  /** The pattern that vouched for it. */
  pattern?: string;
}

export interface ExplainedSpot extends Span {
  surface: string;
  accepted: boolean;
  /** Best first. */
  candidates: ExplainedCandidate[];
  /** The features that weighed most on the best candidate, in log odds. */
  features: { name: string; value: number; weight: number }[];
}

/** Why one catalog gave the mentions that it did. */
export interface CatalogExplanation {
  catalog: string;
  /** The id of the entity that `about` named. */
  page: string | null;
  entities: number;
  cues: ExplainedCue[];
  /** The spots that were not dismissed at once as ordinary language. */
  spots: ExplainedSpot[];
}

export type Explanation = CatalogExplanation[];
