import type { Comment, LabelledComment, Span } from "../../contracts/comment.ts";
import type { Annotator } from "../../core/annotate/annotator.ts";
import { Tokenizer } from "../../core/text/tokenize.ts";
import type { Found } from "./score.ts";

/** Mentions less likely than this are left out of curves and of calibration. */
export const LEAST_CONFIDENCE = 0.05;

/** What an annotator made of one labelled comment. */
export interface Trial {
  comment: LabelledComment;
  /** Down to `LEAST_CONFIDENCE`; any higher threshold gives a subset of these. */
  found: Found[];
  /** Every entity that the classifier was offered. */
  candidates: (Span & { entity: string })[];
}

export function tryComments(
  comments: readonly LabelledComment[],
  annotatorAt: (threshold: number) => Annotator,
  least = LEAST_CONFIDENCE,
): Trial[] {
  const annotator = annotatorAt(least);
  const tokenizer = new Tokenizer();
  return comments.map((comment) => ({
    comment,
    found: annotator.annotate(comment).mentions,
    candidates: annotator.finders.flatMap(({ reader }) =>
      reader
        .spots(reader.scene(tokenizer.comment(comment.text), comment))
        .flatMap(({ start, end, candidates }) =>
          candidates.map(({ entity }) => ({ start, end, entity: reader.compiled.catalog.id(entity) })),
        ),
    ),
  }));
}

/** The share of comments, in per cent, in which the annotator finds any mention. */
export function falseAlarms(annotator: Annotator, comments: readonly Comment[]): number {
  const marked = comments.filter((comment) => annotator.annotate(comment).mentions.length > 0);
  return Math.round((10_000 * marked.length) / Math.max(comments.length, 1)) / 100;
}
