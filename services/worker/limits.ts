import type { AnnotatedComment, Comment } from "../../shared/contracts/comment.ts";
import { NamedropError } from "../../shared/contracts/errors.ts";

export const MAX_RECORD_BYTES = 8 << 20;
export const MAX_TEXT_LENGTH = 1_000_000;
export const MAX_MENTIONS = 25_000;

function check(amount: number, limit: number, unit: string): void {
  if (amount > limit) throw new NamedropError("TOO_LARGE", `it has ${amount} ${unit}, and the limit is ${limit}`);
}

export function checkRecordSize({ key, value }: { key: Buffer | null; value: Buffer | null }): void {
  check((key?.length ?? 0) + (value?.length ?? 0), MAX_RECORD_BYTES, "bytes");
}

/** The limits bound how long one comment can hold up the worker and whoever reads its output. */
export function annotateWithinLimits(
  annotator: { annotate(comment: Comment): AnnotatedComment },
  comment: Comment,
): AnnotatedComment {
  check(comment.text.length, MAX_TEXT_LENGTH, "characters of text");
  const annotated = annotator.annotate(comment);
  check(annotated.mentions.length, MAX_MENTIONS, "mentions");
  return annotated;
}
