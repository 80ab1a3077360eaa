import type { Kafka, KafkaMessage } from "kafkajs";
import { SCHEMA_VERSION } from "../../contracts/comment.ts";
import { ERROR_CODES, NamedropError } from "../../contracts/errors.ts";
import { follow } from "./follow.ts";

/** A record that a worker could not annotate. Its topic, partition, offset and timestamp are those of the input. */
export interface DeadLetter {
  code: string;
  cause: string;
  topic: string;
  partition: number;
  offset: number;
  timestamp: string;
  /** The key and value were not copied, and are only in the input. */
  omitted: boolean;
  key: Buffer | null;
  value: Buffer | null;
}

export interface Selection {
  topic: string;
  code?: string;
  /** Is given each record that is not a dead letter of this release. */
  onBad: (error: NamedropError) => void;
}

/** Hands on the dead letters that a topic now holds, in batches that are never empty. */
export function readDeadLetters(
  kafka: Kafka,
  { topic, code, onBad }: Selection,
  onLetters: (letters: DeadLetter[]) => Promise<void> | void,
): Promise<void> {
  const wanted = code?.toUpperCase();
  if (wanted !== undefined && !(wanted in ERROR_CODES)) {
    throw new NamedropError("BAD_SETTING", "--code: expected an error code such as TOO_LARGE");
  }
  const read = ({ key, value, offset, headers = {} }: KafkaMessage): DeadLetter[] => {
    if (String(headers.schema) !== String(SCHEMA_VERSION)) {
      const cause = headers.schema ? `has schema ${headers.schema}: upgrade` : "is not a dead letter";
      onBad(new NamedropError("BAD_FORMAT", `${topic}, offset ${offset}: the record ${cause}`));
      return [];
    }
    const letter = {
      code: String(headers["error-code"]),
      cause: String(headers["error-message"]),
      topic: String(headers["origin-topic"]),
      partition: Number(headers["origin-partition"]),
      offset: Number(headers["origin-offset"]),
      timestamp: String(headers["origin-timestamp"]),
      omitted: "omitted-bytes" in headers,
      key,
      value,
    };
    return wanted === undefined || letter.code === wanted ? [letter] : [];
  };
  const onRecords = async (records: KafkaMessage[]): Promise<void> => {
    const letters = records.flatMap(read);
    if (letters.length > 0) await onLetters(letters);
  };
  return follow(kafka, topic, onRecords, { untilEnd: true });
}
