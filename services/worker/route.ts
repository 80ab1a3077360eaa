import type { KafkaMessage } from "kafkajs";
import { type AnnotatedComment, type Comment, SCHEMA_VERSION } from "../../shared/contracts/comment.ts";
import { type ErrorCode, NamedropError } from "../../shared/contracts/errors.ts";
import { identityOf, keyOf } from "../../shared/contracts/identity.ts";
import { decodeText, parseJson } from "../../shared/contracts/json.ts";
import { readComment } from "../../shared/contracts/read-comment.ts";
import { checkSize, type OutgoingRecord, sizeOf } from "../../shared/io/kafka/publisher.ts";
import type { Topic } from "../../shared/io/kafka/topics.ts";

const MAX_CAUSE_LENGTH = 500;

export type IncomingRecord = Pick<KafkaMessage, "key" | "value" | "offset" | "timestamp">;

/** What the records of one batch have in common. */
export interface Route {
  topic: string;
  partition: number;
  output: Topic;
  deadLetters: Topic;
  annotator: { annotate(comment: Comment): AnnotatedComment };
  now: number;
}

/** The one record that goes out for a record that came in: an annotated comment, a deletion or a dead letter. */
export function routeRecord(record: IncomingRecord, route: Route): OutgoingRecord {
  try {
    const { key, value } = record.value === null ? deletion(record) : annotation(record, record.value, route);
    // A deletion is known by its input key alone, so a comment that changes key says which one it had.
    const headers = record.key?.length && record.key.toString() !== key ? { "input-key": record.key } : undefined;
    return checkSize({ topic: route.output, key, value, headers, timestamp: timestampOf(record, route.now) });
  } catch (error) {
    return deadLetter(record, route, error as Error);
  }
}

function deletion({ key }: IncomingRecord): { key: string; value: null } {
  if (!key?.length) throw new NamedropError("BAD_COMMENT", "a deletion needs the key of its comment");
  return { key: keyOf(identityOf(key)), value: null };
}

function annotation({ key, offset }: IncomingRecord, bytes: Buffer, route: Route): { key: string; value: string } {
  const comment = readComment(parseJson(decodeText(bytes)));
  if (comment.id === undefined) {
    const { source, id } = key?.length ? identityOf(key) : { id: `${route.topic}/${route.partition}/${offset}` };
    comment.id = id;
    if (source !== undefined) comment.source ??= source;
  }
  const value = JSON.stringify(route.annotator.annotate(comment));
  return { key: keyOf({ source: comment.source, id: comment.id }), value };
}

/** The input's timestamp, which dates a comment that has no date. Kafka refuses one over an hour ahead. */
function timestampOf({ timestamp }: IncomingRecord, now: number): string | undefined {
  return Number(timestamp) > 0 && Number(timestamp) <= now ? timestamp : undefined;
}

function deadLetter({ key, value, offset, timestamp }: IncomingRecord, route: Route, error: Error): OutgoingRecord {
  const code: ErrorCode = error instanceof NamedropError ? error.code : "INTERNAL";
  const headers = {
    schema: String(SCHEMA_VERSION),
    "error-code": code,
    "error-message": error.message.slice(0, MAX_CAUSE_LENGTH),
    "origin-topic": route.topic,
    "origin-partition": String(route.partition),
    "origin-offset": offset,
    "origin-timestamp": timestamp,
  };
  const whole = { topic: route.deadLetters, key, value, headers };
  if (sizeOf(whole) <= route.deadLetters.maxBytes) return whole;
  return { ...whole, key: null, value: "", headers: { ...headers, "omitted-bytes": String(value?.length ?? 0) } };
}
