import kafkajs, { type Kafka, type Producer } from "kafkajs";
import { NamedropError } from "../../contracts/errors.ts";
import { kafkaError } from "./client.ts";
import type { Topic } from "./topics.ts";

/** More than the lengths, offset and timestamp that frame a record. */
const RECORD_FRAMING_BYTES = 48;
const REQUEST_BYTES = 1 << 20;

export interface OutgoingRecord {
  topic: Topic;
  key: Buffer | string | null;
  /** Null is a deletion. */
  value: Buffer | string | null;
  headers?: Record<string, Buffer | string>;
  /** Epoch milliseconds; the time of sending unless given. */
  timestamp?: string;
}

export function sizeOf({ key, value, headers }: OutgoingRecord): number {
  let size = RECORD_FRAMING_BYTES + Buffer.byteLength(key ?? "") + Buffer.byteLength(value ?? "");
  for (const name in headers) size += name.length + Buffer.byteLength(headers[name]);
  return size;
}

/** Refuses a record that the broker would refuse, and with it all that is sent beside it. */
export function checkSize(record: OutgoingRecord): OutgoingRecord {
  const { name, maxBytes } = record.topic;
  const size = sizeOf(record);
  if (size <= maxBytes) return record;
  throw new NamedropError("TOO_LARGE", `the record takes ${size} bytes, and the topic ${name} allows ${maxBytes}`);
}

/** Cuts records into requests for one topic each, in order. A topic's limit holds for a whole batch of records. */
function* requestsOf(records: OutgoingRecord[]): Generator<{ topic: string; messages: OutgoingRecord[] }> {
  for (const topic of new Set(records.map((record) => record.topic))) {
    const limit = Math.min(topic.maxBytes, REQUEST_BYTES);
    let messages: OutgoingRecord[] = [];
    let bytes = 0;
    for (const record of records) {
      if (record.topic !== topic) continue;
      const size = sizeOf(record);
      if (bytes + size > limit && messages.length > 0) {
        yield { topic: topic.name, messages };
        messages = [];
        bytes = 0;
      }
      messages.push(record);
      bytes += size;
    }
    yield { topic: topic.name, messages };
  }
}

/** An idempotent producer that partitions by key as Kafka's Java client does. */
export class Publisher {
  private readonly producer: Producer;
  private failure?: NamedropError;

  constructor(kafka: Kafka) {
    this.producer = kafka.producer({
      idempotent: true,
      allowAutoTopicCreation: false,
      createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
    });
  }

  async connect(): Promise<void> {
    await this.producer.connect().catch((error) => Promise.reject(kafkaError("start a producer", error)));
  }

  /** Returns when every in-sync replica has the records. After one failure, every call fails. */
  async publish(records: OutgoingRecord[]): Promise<void> {
    for (const request of requestsOf(records)) {
      // kafkajs reuses a failed send's sequence numbers, so the broker might drop the next records as duplicates.
      if (this.failure) throw this.failure;
      try {
        await this.producer.send(request);
      } catch (error) {
        this.failure = kafkaError(`publish to ${request.topic}`, error);
        throw this.failure;
      }
    }
  }

  close(): Promise<void> {
    return this.producer.disconnect();
  }
}
