import type { AnnotatedComment, Versions } from "./comment.ts";

const endings = new WeakMap<Versions, string>();

/** The same as `JSON.stringify`, but quicker: the `versions` that end every comment are written once. */
export function stringifyAnnotated(comment: AnnotatedComment): string {
  let last = "";
  for (last in comment);
  if (last !== "versions") return JSON.stringify(comment);
  const { versions } = comment;
  let ending = endings.get(versions);
  if (ending === undefined) {
    ending = `,"versions":${JSON.stringify(versions)}}`;
    endings.set(versions, ending);
  }
  // Copying the comment without the field would cost more than is saved.
  (comment as Partial<AnnotatedComment>).versions = undefined;
  const start = JSON.stringify(comment).slice(0, -1);
  comment.versions = versions;
  return start + ending;
}
