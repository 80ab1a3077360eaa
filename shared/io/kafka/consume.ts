import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Consumer, ConsumerConfig, EachBatchHandler, Kafka } from "kafkajs";
import type { NamedropError } from "../../contracts/errors.ts";
import { kafkaError, rootCause } from "./client.ts";

const PATIENCE_MS = 120_000;
const RESTART_MS = 500;

/** A consumer for `consume`. kafkajs's own restarts are off, since they never end and can outlive a stop. */
export function createConsumer(kafka: Kafka, config: ConsumerConfig): Consumer {
  return kafka.consumer({
    allowAutoTopicCreation: false,
    // Stopping waits for the fetch in flight, and a rebalance for each member's next heartbeat.
    maxWaitTimeInMs: 500,
    heartbeatInterval: 1000,
    // Only new metadata shows that partitions were added.
    metadataMaxAge: 30_000,
    ...config,
    retry: { restartOnFailure: async () => false },
  });
}

export interface Consumption {
  topic: string;
  /** Where a group without offsets starts: at the earliest record, or after the latest. */
  fromBeginning: boolean;
  /** Resolves and commits offsets itself. Any error from it but kafkajs's own is final. */
  eachBatch: EachBatchHandler;
  /** How many partitions' batches may be in hand at once; one unless given. */
  concurrency?: number;
  /** How long to keep trying while Kafka fails; two minutes unless given. */
  patienceMs?: number;
  onRetry?: (cause: NamedropError) => void;
  signal: AbortSignal;
}

/** Consumes until the signal is given and the batch in hand is done, then leaves the group. Throws if it cannot go on. */
export async function consume(consumer: Consumer, consumption: Consumption): Promise<void> {
  const { topic, signal, patienceMs = PATIENCE_MS, onRetry } = consumption;
  let failingSince: number | undefined;
  consumer.on(consumer.events.FETCH, () => {
    failingSince = undefined;
  });
  while (!signal.aborted) {
    const failure = await runOnce(consumer, consumption);
    if (!failure) return;
    // kafkajs gives up on much that passes, such as a coordinator that is loading or has moved.
    const error = kafkaError(`consume ${topic}`, failure);
    failingSince ??= performance.now();
    if (error.code !== "KAFKA_FAILED" || performance.now() - failingSince > patienceMs) throw error;
    onRetry?.(error);
    await sleep(RESTART_MS);
  }
}

/** Returns what made kafkajs stop, if anything did. Throws what the handler threw. */
async function runOnce(
  consumer: Consumer,
  { topic, fromBeginning, eachBatch, concurrency, signal }: Consumption,
): Promise<unknown> {
  let failure: unknown;
  let final: unknown;
  const failed = new AbortController();
  const fail = (error: unknown): void => {
    failure ??= error;
    failed.abort();
  };
  const ended = AbortSignal.any([signal, failed.signal]);
  const unlisten = consumer.on(consumer.events.CRASH, ({ payload }) => fail(payload.error));
  try {
    await consumer.connect();
    await consumer.subscribe({ topics: [topic], fromBeginning });
    await consumer.run({
      autoCommit: false,
      eachBatchAutoResolve: false,
      partitionsConsumedConcurrently: concurrency,
      eachBatch: async (payload) => {
        if (ended.aborted) return;
        await eachBatch(payload).catch((error) => {
          // A heartbeat's error is how kafkajs learns of a rebalance.
          if (rootCause(error).name.startsWith("KafkaJS")) throw error;
          final ??= error;
          failed.abort();
        });
      },
    });
    if (!ended.aborted) await once(ended, "abort");
  } catch (error) {
    fail(error);
  }
  await consumer.disconnect();
  unlisten();
  if (final) throw final;
  return failure;
}
