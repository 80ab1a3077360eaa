import { randomUUID } from "node:crypto";
import type { Kafka, KafkaMessage } from "kafkajs";
import type { TopicRecord } from "../../core/count/update.ts";
import { consume, createConsumer } from "./consume.ts";
import { withAdmin } from "./topics.ts";

export interface FollowOptions {
  /** Skip the records that are already there. */
  onlyNew?: boolean;
  /** Return after the records that are already there. */
  untilEnd?: boolean;
  /** By partition: the next offset to read. It is kept up to date. */
  positions?: Map<number, number>;
  signal?: AbortSignal;
}

export function recordOf({ offset, timestamp, key, value, headers }: KafkaMessage): TopicRecord {
  const inputKey = headers?.["input-key"];
  const record = { offset: Number(offset), timestamp: Number(timestamp), key, value };
  return Buffer.isBuffer(inputKey) ? { ...record, inputKey } : record;
}

/** Reads a topic without committing anything, and hands on each record once. */
export async function follow(
  kafka: Kafka,
  topic: string,
  onRecords: (records: KafkaMessage[], partition: number) => Promise<void> | void,
  { onlyNew, untilEnd, positions: next = new Map(), signal }: FollowOptions = {},
): Promise<void> {
  const offsets = await withAdmin(kafka, `read the topic ${topic}`, (admin) => admin.fetchTopicOffsets(topic));
  for (const { partition, low, high } of offsets) {
    next.set(partition, Math.max(next.get(partition) ?? 0, Number(onlyNew ? high : low)));
  }
  const done = new AbortController();
  const checkEnd = (): void => {
    if (untilEnd && offsets.every(({ partition, high }) => (next.get(partition) ?? 0) >= Number(high))) done.abort();
  };
  checkEnd();

  const consumer = createConsumer(kafka, { groupId: `namedrop-reader-${randomUUID()}` });
  // A reader that was too slow rejoins its group, which has no offsets to go back to.
  consumer.on(consumer.events.GROUP_JOIN, () => {
    for (const [partition, offset] of next) consumer.seek({ topic, partition, offset: String(offset) });
  });
  // This also counts transaction markers, which no batch shows.
  consumer.on(consumer.events.END_BATCH_PROCESS, ({ payload }) => {
    next.set(payload.partition, Number(payload.lastOffset) + 1);
    checkEnd();
  });
  await consume(consumer, {
    topic,
    fromBeginning: true,
    signal: signal ? AbortSignal.any([signal, done.signal]) : done.signal,
    eachBatch: async ({ batch, resolveOffset }) => {
      await onRecords(batch.messages, batch.partition);
      resolveOffset(batch.lastOffset());
    },
  });
}
