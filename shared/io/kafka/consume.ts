import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Consumer, ConsumerConfig, EachBatchHandler, Kafka } from "kafkajs";
import { NamedropError } from "../../contracts/errors.ts";
import { kafkaError } from "./client.ts";

const MAX_RESTARTS = 120;
const RESTART_MS = 500;

/** A consumer for `consume`. kafkajs's own restarts are off, since they never end and can outlive a stop. */
export function createConsumer(kafka: Kafka, config: ConsumerConfig): Consumer {
  return kafka.consumer({
    allowAutoTopicCreation: false,
    // Stopping waits for the fetch in flight, and a rebalance for each member's next heartbeat.
    maxWaitTimeInMs: 500,
    heartbeatInterval: 1000,
    ...config,
    retry: { restartOnFailure: async () => false },
  });
}

export interface Consumption {
  topic: string;
  /** Where a group without offsets starts: at the earliest record, or after the latest. */
  fromBeginning: boolean;
  /** Resolves and commits offsets itself. A `NamedropError` from it is final; kafkajs retries after any other. */
  eachBatch: EachBatchHandler;
  signal: AbortSignal;
}

/** Consumes until the signal is given and the batch in hand is done, then leaves the group. Throws if it cannot go on. */
export async function consume(consumer: Consumer, consumption: Consumption): Promise<void> {
  let restarts = 0;
  consumer.on(consumer.events.GROUP_JOIN, () => {
    restarts = 0;
  });
  while (!consumption.signal.aborted) {
    const failure = await runOnce(consumer, consumption);
    if (!failure) return;
    // kafkajs does not retry a join that finds the coordinator loading or moved, as after a broker's start.
    if (!failure.retriable || ++restarts > MAX_RESTARTS) throw kafkaError(`consume ${consumption.topic}`, failure);
    await sleep(RESTART_MS);
  }
}

type Failure = Error & { retriable?: boolean };

async function runOnce(
  consumer: Consumer,
  { topic, fromBeginning, eachBatch, signal }: Consumption,
): Promise<Failure | undefined> {
  let failure: Failure | undefined;
  const failed = new AbortController();
  const fail = (error: Failure): void => {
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
      eachBatch: async (payload) => {
        if (ended.aborted) return;
        await eachBatch(payload).catch((error) =>
          error instanceof NamedropError ? fail(error) : Promise.reject(error),
        );
      },
    });
    if (!ended.aborted) await once(ended, "abort");
  } catch (error) {
    fail(error as Failure);
  }
  await consumer.disconnect();
  unlisten();
  return failure;
}
