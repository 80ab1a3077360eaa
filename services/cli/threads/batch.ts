import type { AnnotatedComment, Comment } from "../../../shared/contracts/comment.ts";
import type { Annotator } from "../../../shared/core/annotate/annotator.ts";

/** Comments to annotate, among the lines of any that are done. */
export type Batch = (Comment | string)[];

/** The output of a batch, in memory of its own that a thread can hand over. */
export function printBatch(
  batch: Batch,
  annotator: Annotator,
  print: (comment: AnnotatedComment) => string,
): Uint8Array<ArrayBuffer> {
  const lines = batch.map((item) => (typeof item === "string" ? item : print(annotator.annotate(item))));
  // Joined first, one emoji would make all the lines wide strings, which are slow to encode.
  const bytes = Buffer.allocUnsafeSlow(3 * lines.reduce((sum, line) => sum + line.length, 0));
  let used = 0;
  for (const line of lines) used += bytes.write(line, used);
  return bytes.subarray(0, used);
}
