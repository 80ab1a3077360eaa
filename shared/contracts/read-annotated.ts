import { type AnnotatedComment, SCHEMA_VERSION, type TopicScore } from "./comment.ts";
import { NamedropError } from "./errors.ts";
import { decodeText, parseJson } from "./json.ts";

/** Reads a record of the output topic. */
export function readAnnotated(bytes: Buffer): AnnotatedComment {
  const comment = parseJson(decodeText(bytes)) as Partial<AnnotatedComment> | null;
  const schema = comment?.versions?.schema;
  if (schema === SCHEMA_VERSION) return comment as AnnotatedComment;
  if (typeof schema !== "number") throw new NamedropError("BAD_COMMENT", "the record is not an annotated comment");
  throw new NamedropError(
    "BAD_FORMAT",
    `the record has schema ${schema} and this release reads ${SCHEMA_VERSION}: upgrade`,
  );
}

/** The topics that a topic model gave the comment, best first. A forum's own `topics` field gives none. */
export function topicsOf({ topics, versions }: AnnotatedComment): TopicScore[] {
  return versions.topics !== undefined && Array.isArray(topics) ? topics : [];
}
