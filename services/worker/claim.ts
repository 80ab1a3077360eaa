import { setTimeout as sleep } from "node:timers/promises";
import type { EachBatchPayload, Kafka, Producer, Sender, Transaction } from "kafkajs";
import { rootCause } from "../../shared/io/kafka/client.ts";
import { createProducer, type OutgoingRecord, requestsOf } from "../../shared/io/kafka/publisher.ts";
import { withAdmin } from "../../shared/io/kafka/topics.ts";
import { KeyForms } from "./key-forms.ts";
import type { WorkerSettings } from "./settings.ts";

/** How long a transaction may wait for the coordinator to complete the one before. */
const SETTLE_MS = 5000;
const SETTLE_POLL_MS = 5;

type ClaimSettings = Pick<WorkerSettings, "group" | "inputTopic" | "delivery">;
type Commit = { topic: string; partitions: { partition: number; offset: string; metadata: string }[] }[];

export const transactionalId = ({ group, inputTopic }: ClaimSettings, partition: number | string): string =>
  `${group}/${inputTopic}/${partition}`;

/**
 * The right to publish what comes of one input partition. It alone sets the guarantee.
 *
 * kafkajs sends no group generation with a transaction's offsets, so the group cannot stop a worker that has lost a
 * partition. The transactional id does: each partition has one, and taking it settles the last holder's transaction and
 * fences that holder out. The committed offset, read after that, is then exactly where the output ends.
 *
 * A claim is spent by any failure, since kafkajs's retries of a send can lose or repeat records. Take a new one.
 */
export class Claim {
  /** The first offset that is not committed. */
  next = 0;
  keyForms = new KeyForms(null);
  private readonly producer: Producer;
  private readonly settings: ClaimSettings;
  private readonly partition: number;

  /** `kafka` must not be the consumer's client, which would take a transaction's offsets as committed once sent. */
  static async take(kafka: Kafka, settings: ClaimSettings, partition: number): Promise<Claim> {
    const claim = new Claim(kafka, settings, partition);
    try {
      await claim.producer.connect();
      // The first transaction takes the id. An empty one costs no more.
      if (claim.transactional) await (await claim.producer.transaction()).abort();
      const [{ partitions }] = await withAdmin(kafka, "read the group's offsets", (admin) =>
        admin.fetchOffsets({ groupId: settings.group, topics: [settings.inputTopic] }),
      );
      const committed = partitions.find((entry) => entry.partition === partition);
      claim.next = Number(committed?.offset ?? 0);
      claim.keyForms = new KeyForms(committed?.metadata ?? null);
      return claim;
    } catch (error) {
      await claim.close();
      throw error;
    }
  }

  private constructor(kafka: Kafka, settings: ClaimSettings, partition: number) {
    this.settings = settings;
    this.partition = partition;
    this.producer = createProducer(kafka, {
      transactionalId: this.transactional ? transactionalId(settings, partition) : undefined,
      retry: { retries: 0 },
    });
  }

  private get transactional(): boolean {
    return this.settings.delivery === "exactly-once";
  }

  /** Publishes records, and commits the input that comes before `next`. */
  async deliver(
    records: OutgoingRecord[],
    next: number,
    consumer: Pick<EachBatchPayload, "commitOffsetsIfNecessary">,
  ): Promise<void> {
    const partitions = [{ partition: this.partition, offset: String(next), metadata: String(this.keyForms) }];
    const topics: Commit = [{ topic: this.settings.inputTopic, partitions }];
    if (this.transactional) {
      const transaction = await this.producer.transaction();
      await this.sendOffsets(transaction, topics);
      await publish(transaction, records);
      await transaction.commit();
    } else {
      await publish(this.producer, records);
      // Given offsets, this always commits; `consumer.commitOffsets` does nothing once the consumer is stopping.
      await consumer.commitOffsetsIfNecessary({ topics });
    }
    this.next = next;
  }

  close(): Promise<void> {
    return this.producer.disconnect();
  }

  /** Comes first in a transaction, because the first request may be told to wait, and this one is safe to repeat. */
  private async sendOffsets(transaction: Transaction, topics: Commit): Promise<void> {
    for (const deadline = performance.now() + SETTLE_MS; ; await sleep(SETTLE_POLL_MS)) {
      try {
        return await transaction.sendOffsets({ consumerGroupId: this.settings.group, topics });
      } catch (error) {
        if (rootCause(error).type !== "CONCURRENT_TRANSACTIONS" || performance.now() > deadline) throw error;
      }
    }
  }
}

async function publish(sender: Sender, records: OutgoingRecord[]): Promise<void> {
  for (const { topic, messages, bytes } of requestsOf(records)) {
    try {
      await sender.send({ topic: topic.name, messages });
    } catch (error) {
      // The topic takes less than it said, or than we assumed when it would not say. The next try allows for that.
      const tooLarge = /^(MESSAGE|RECORD_LIST)_TOO_LARGE$/.test(rootCause(error).type ?? "");
      if (tooLarge) topic.maxBytes = Math.min(topic.maxBytes, Math.floor(bytes * 0.75));
      throw error;
    }
  }
}
