import type { Kafka, KafkaMessage } from "kafkajs";
import type { AnnotatedComment } from "../../contracts/comment.ts";
import { NamedropError } from "../../contracts/errors.ts";
import { readAnnotated } from "../../contracts/read-annotated.ts";
import type { Interval } from "../../core/chart/period.ts";
import { type Entry, type Id, type Post, timeOf } from "../../core/count/entry.ts";
import { merge } from "../../core/count/merge.ts";
import { readUpdate } from "../../core/count/update.ts";
import { follow } from "./follow.ts";
import type { OutgoingRecord } from "./publisher.ts";

/** Each takes about 300 bytes of memory. */
const MAX_COMMENTS = 4_000_000;

export interface Replayed extends Omit<OutgoingRecord, "topic" | "value"> {
  /** Null is a deletion. */
  comment: AnnotatedComment | null;
  /** Its topic, partition and offset. */
  place: string;
}

type Placed = Post & { partition: number; offset: number };

/** The fields are listed, since a spread would take twice the memory. */
function placed({ created, updated, received, inputKey }: Post, partition: number, offset: number): Placed {
  return { created, updated, received, inputKey, evidence: null, partition, offset };
}

/**
 * Hands on the comments of a period from a topic of annotated ones, each in the one version that a dashboard counts.
 * It also hands on every deletion, since an earlier replay may have copied what has been deleted since.
 */
export async function replay(
  kafka: Kafka,
  topic: string,
  period: Interval,
  onRecords: (records: Replayed[]) => Promise<void>,
): Promise<void> {
  const current = await findCurrent(kafka, topic, period);
  const onBatch = (records: KafkaMessage[], partition: number): Promise<void> => {
    const wanted = records.filter(({ value, offset }) => value === null || current[partition]?.has(Number(offset)));
    return onRecords(
      wanted.map((record) => {
        const { key, value, timestamp, offset } = record;
        const inputKey = inputKeyOf(record);
        const headers = inputKey && { "input-key": inputKey };
        return {
          key,
          headers,
          timestamp,
          comment: value && readAnnotated(value),
          place: `${topic}/${partition}/${offset}`,
        };
      }),
    );
  };
  await follow(kafka, topic, onBatch, { untilEnd: true });
}

const inputKeyOf = ({ headers }: KafkaMessage): Buffer | undefined =>
  [headers?.["input-key"]].flat().find(Buffer.isBuffer);

/** By partition: the offsets of the period's comments that nothing has replaced or deleted. */
async function findCurrent(kafka: Kafka, topic: string, { from, to }: Interval): Promise<Set<number>[]> {
  const entries = new Map<Id, Entry>();
  const isWithin = (post: Post): boolean => timeOf(post) >= from && timeOf(post) < to;
  const onBatch = (records: KafkaMessage[], partition: number): void => {
    for (const record of records) {
      const [offset, timestamp] = [Number(record.offset), Number(record.timestamp)];
      const update = readUpdate({ ...record, offset, timestamp, inputKey: inputKeyOf(record) });
      if (!update || (update.post && !isWithin(update.post) && !entries.has(update.id))) continue;
      update.post &&= placed(update.post, partition, offset);
      const known = entries.get(update.id);
      for (const [id, entry] of merge([update], new Map(known && [[update.id, known]]))) entries.set(id, entry);
    }
    if (entries.size > MAX_COMMENTS) {
      throw new NamedropError(
        "TOO_LARGE",
        `a period may hold ${MAX_COMMENTS} comments; take it in parts, with --append`,
      );
    }
  };
  await follow(kafka, topic, onBatch, { untilEnd: true });

  // Only now are all the deletions known that name a comment by its input key.
  const erased = merge([], entries);
  const current: Set<number>[] = [];
  for (const [id, entry] of entries) {
    const post = (erased.get(id) ?? entry).post as Placed | null;
    if (!post || !isWithin(post)) continue;
    current[post.partition] ??= new Set();
    current[post.partition].add(post.offset);
  }
  return current;
}
