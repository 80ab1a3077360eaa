import type { LabelledComment, Mention, Span } from "../../contracts/comment.ts";
import { overlap } from "../disambiguate/spot.ts";

export type Label = LabelledComment["mentions"][number];
export type Found = Pick<Mention, "start" | "end" | "entity" | "type" | "confidence">;

/** One comment's output against its labels. */
export interface Outcome {
  comment: LabelledComment;
  right: Found[];
  wrong: Found[];
  missed: Label[];
}

/** Whether the labels say that a span does not mean an entity. */
export const isRefuted = ({ wrong }: LabelledComment, span: Span, entity: string | null): boolean =>
  wrong?.some((link) => overlap(link, span) && link.entity === entity) ?? false;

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
    } else if (!neutral.some((span) => overlap(span, mention)) || isRefuted(comment, mention, mention.entity)) {
      outcome.wrong.push(mention);
    }
  }
  return outcome;
}
