import type { LabelledComment, Mention } from "../../contracts/comment.ts";
import { overlap } from "../../core/disambiguate/spot.ts";

export type Label = LabelledComment["mentions"][number];
export type Found = Pick<Mention, "start" | "end" | "entity" | "type" | "confidence">;

/** One comment's output against its labels. */
export interface Outcome {
  comment: LabelledComment;
  right: Found[];
  wrong: Found[];
  missed: Label[];
}

export interface Score {
  precision: number;
  recall: number;
  f1: number;
  /** How many labelled mentions it rests on. */
  mentions: number;
}

/**
 * Linked scoring asks for overlap and the same entity, and passes over labels that have no entity.
 * Named scoring asks for overlap and the same type. Each label is matched once.
 */
export function compare(comment: LabelledComment, found: readonly Found[], by: "linked" | "named" = "linked"): Outcome {
  const counted = (label: Label): boolean => by === "named" || label.entity !== null;
  const neutral = [...(comment.ignore ?? []), ...comment.mentions.filter((label) => !counted(label))];
  const outcome: Outcome = { comment, right: [], wrong: [], missed: comment.mentions.filter(counted) };
  const key = by === "linked" ? "entity" : "type";
  for (const mention of found) {
    const at = outcome.missed.findIndex((label) => overlap(label, mention) && label[key] === mention[key]);
    if (at >= 0) {
      outcome.right.push(mention);
      outcome.missed.splice(at, 1);
    } else if (!neutral.some((span) => overlap(span, mention))) outcome.wrong.push(mention);
  }
  return outcome;
}

export const percent = (part: number, whole: number): number =>
  whole === 0 ? 0 : Math.round((1000 * part) / whole) / 10;

/** In per cent, over all mentions or those of one type. */
export function score(outcomes: readonly Outcome[], type?: string): Score {
  const count = (kind: "right" | "wrong" | "missed"): number =>
    outcomes.reduce((sum, outcome) => sum + outcome[kind].filter((item) => !type || item.type === type).length, 0);
  return scoreOf(count("right"), count("wrong"), count("missed"));
}

export function scoreOf(right: number, wrong: number, missed: number): Score {
  return {
    precision: percent(right, right + wrong),
    recall: percent(right, right + missed),
    f1: percent(2 * right, 2 * right + wrong + missed),
    mentions: right + missed,
  };
}
