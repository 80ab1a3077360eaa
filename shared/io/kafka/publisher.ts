import type { Kafka, Producer, ProducerConfig } from "kafkajs";
import { NamedropError } from "../../contracts/errors.ts";
import { kafkaError } from "./client.ts";
import { createPartitioner, partitionOf } from "./partition.ts";
import type { Topic } from "./topics.ts";

/** More than the lengths, offset and timestamp that frame a record. */
const RECORD_FRAMING_BYTES = 48;
const REQUEST_BYTES = 1 << 20;
/** About half a minute: enough for a new leader to be chosen. */
const RETRY = { retries: 18 };

export interface OutgoingRecord {
  topic: Topic;
  /** That of the key unless given. */
  partition?: number;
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

export interface Request {
  topic: Topic;
  messages: OutgoingRecord[];
  bytes: number;
}

/** Cuts records into requests for one topic each, in order. A topic's limit holds for a whole batch of records. */
export function* requestsOf(records: OutgoingRecord[]): Generator<Request> {
  for (const topic of new Set(records.map((record) => record.topic))) {
    const limit = Math.min(topic.maxBytes, REQUEST_BYTES);
    let request: Request = { topic, messages: [], bytes: 0 };
    for (const record of records) {
      if (record.topic !== topic) continue;
      const size = sizeOf(record);
      if (request.bytes + size > limit && request.messages.length > 0) {
        yield request;
        request = { topic, messages: [], bytes: 0 };
      }
      request.messages.push(record);
      request.bytes += size;
    }
    yield request;
  }
}

/** A producer that partitions by key as Kafka's Java client does. */
export function createProducer(kafka: Kafka, config: ProducerConfig): Producer {
  return kafka.producer({ allowAutoTopicCreation: false, createPartitioner, ...config });
}

/** An idempotent producer. */
export class Publisher {
  private readonly producer: Producer;
  private failure?: NamedropError;

  constructor(kafka: Kafka) {
    this.producer = createProducer(kafka, { idempotent: true, retry: RETRY });
  }

  async connect(): Promise<void> {
    await this.producer.connect().catch((error) => Promise.reject(kafkaError("start a producer", error)));
  }

  /** Returns when every in-sync replica has the records. After one failure, every call fails. */
  async publish(records: OutgoingRecord[]): Promise<void> {
    // When kafkajs retries a request that spans brokers, it can drop the records of a partition whose leader has
    // moved, and repeat those still in flight. A request for one partition is retried soundly.
    const byPartition: OutgoingRecord[][] = [];
    for (const record of records) {
      const partition = record.partition ?? partitionOf(record.key, record.topic.partitions);
      byPartition[partition] ??= [];
      byPartition[partition].push({ ...record, partition });
    }
    await Promise.all(byPartition.map((share) => this.send(share)));
  }

  close(): Promise<void> {
    return this.producer.disconnect();
  }

  private async send(records: OutgoingRecord[]): Promise<void> {
    for (const { topic, messages } of requestsOf(records)) {
      // kafkajs reuses a failed send's sequence numbers, so the broker might drop the next records as duplicates.
      if (this.failure) throw this.failure;
      try {
        await this.producer.send({ topic: topic.name, messages });
      } catch (error) {
        this.failure = kafkaError(`publish to ${topic.name}`, error);
        throw this.failure;
      }
    }
  }
}
