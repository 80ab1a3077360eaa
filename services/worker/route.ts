import type { KafkaMessage } from "kafkajs";
import { type AnnotatedComment, type Comment, SCHEMA_VERSION } from "../../shared/contracts/comment.ts";
import { type ErrorCode, NamedropError } from "../../shared/contracts/errors.ts";
import { identityOf, keyOf } from "../../shared/contracts/identity.ts";
import { decodeText, parseJson } from "../../shared/contracts/json.ts";
import { checkLimit, MAX_RECORD_BYTES } from "../../shared/contracts/limits.ts";
import { CONVERTED, CommentReader, type Reading } from "../../shared/io/comments/comment-reader.ts";
import { Skipped } from "../../shared/io/comments/format.ts";
import { checkSize, type OutgoingRecord, sizeOf } from "../../shared/io/kafka/publisher.ts";
import type { Topic } from "../../shared/io/kafka/topics.ts";

const MAX_CAUSE_LENGTH = 500;
const PLAIN = new CommentReader();

export type IncomingRecord = Pick<KafkaMessage, "key" | "value" | "offset" | "timestamp" | "headers">;

/** What the records of one batch have in common. */
export interface Route {
  topic: string;
  partition: number;
  output: Topic;
  deadLetters: Topic;
  annotator: { annotate(comment: Comment): AnnotatedComment };
  now: number;
  reader?: CommentReader;
  /** Is told of each private, deleted or other post that a payload holds. */
  onSkipped?: () => void;
}

/** What goes out for a record that came in: an annotated comment, a deletion or a dead letter for each of its posts. */
export function* routeRecord(record: IncomingRecord, route: Route): Generator<OutgoingRecord> {
  const readings = readRecord(record, route);
  for (const [place, reading] of readings.entries()) {
    try {
      if (reading instanceof Error) throw reading;
      const { key, value } =
        reading instanceof Skipped
          ? { key: erasedKey(reading, record, readings.length), value: null }
          : annotation(reading, record, route, readings.length > 1 ? `/${place}` : "");
      if (reading instanceof Skipped && record.value !== null) route.onSkipped?.();
      if (key === undefined) continue;
      // A deletion is known by its input key alone, so a comment that changes key says which one it had.
      const headers = record.key?.length && record.key.toString() !== key ? { "input-key": record.key } : undefined;
      yield checkSize({ topic: route.output, key, value, headers, timestamp: timestampOf(record, route.now) });
    } catch (error) {
      yield deadLetter(record, route, error as Error);
    }
  }
}

function readRecord(record: IncomingRecord, { reader = PLAIN }: Route): (Reading | Error)[] {
  const { key, value, headers } = record;
  try {
    checkLimit((record.key?.length ?? 0) + (record.value?.length ?? 0), MAX_RECORD_BYTES, "bytes");
    if (value === null) {
      if (!key?.length) throw new NamedropError("BAD_COMMENT", "a deletion needs the key of its comment");
      const { source = reader.source, id } = identityOf(key);
      return [new Skipped("deleted", id, source)];
    }
    const payload = parseJson(decodeText(value));
    if (reader.isPlain) return reader.read(payload);
    if (headers?.format?.toString() === CONVERTED.format) return PLAIN.read(payload);
    return reader.read(payload, (headers?.["X-Discourse-Event"] ?? headers?.["x-discourse-event"])?.toString());
  } catch (error) {
    return [error as Error];
  }
}

/** A post without an id is known by the record's key, if it is the record's only one. */
function erasedKey({ reason, id, source }: Skipped, { key }: IncomingRecord, posts: number): string | undefined {
  if (id !== undefined) return keyOf({ source, id });
  if (reason === "other" || posts > 1 || !key?.length) return undefined;
  const identity = identityOf(key);
  return keyOf({ source: source ?? identity.source, id: identity.id });
}

function annotation(
  comment: Comment,
  { key, offset }: IncomingRecord,
  route: Route,
  suffix: string,
): { key: string; value: string } {
  if (comment.id === undefined) {
    const { source, id } = key?.length ? identityOf(key) : { id: `${route.topic}/${route.partition}/${offset}` };
    comment.id = id + suffix;
    if (source !== undefined) comment.source ??= source;
  }
  const value = JSON.stringify(route.annotator.annotate(comment));
  return { key: keyOf({ source: comment.source, id: comment.id }), value };
}

/** The input's timestamp, which dates a comment that has no date. Kafka refuses one over an hour ahead. */
function timestampOf({ timestamp }: IncomingRecord, now: number): string | undefined {
  return Number(timestamp) > 0 && Number(timestamp) <= now ? timestamp : undefined;
}

export function deadLetter(
  { key, value, offset, timestamp }: IncomingRecord,
  route: Route,
  error: Error,
): OutgoingRecord {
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
  // A payload that cannot be read may be a private post, so it stays at its origin.
  const isWithheld = value !== null && (route.reader?.isGuarded || code === "NEEDS_FORMAT");
  if (!isWithheld && sizeOf(whole) <= route.deadLetters.maxBytes) return whole;
  return { ...whole, key: null, value: "", headers: { ...headers, "omitted-bytes": String(value?.length ?? 0) } };
}
