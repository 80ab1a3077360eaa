import type { Consumer, ConsumerConfig, EachBatchHandler, Kafka } from "kafkajs";
import { NamedropError } from "../../contracts/errors.ts";
import { kafkaError } from "./client.ts";

/** A consumer that stops, and does not silently start over, once its retries are spent. */
export function createConsumer(kafka: Kafka, config: ConsumerConfig): Consumer {
  return kafka.consumer({
    allowAutoTopicCreation: false,
    // Stopping waits for the fetch in flight, and a rebalance for each member's next heartbeat.
    maxWaitTimeInMs: 500,
    heartbeatInterval: 1000,
    ...config,
    retry: { ...config.retry, restartOnFailure: async () => false },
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
export async function consume(
  consumer: Consumer,
  { topic, fromBeginning, eachBatch, signal }: Consumption,
): Promise<void> {
  let failure: unknown;
  let end = (): void => {};
  const ended = new Promise<void>((resolve) => {
    end = resolve;
  });
  const fail = (error: unknown): void => {
    failure ??= error;
    end();
  };
  signal.addEventListener("abort", () => end());
  consumer.on(consumer.events.CRASH, ({ payload }) => fail(payload.error));
  try {
    if (signal.aborted) return;
    await consumer.connect();
    await consumer.subscribe({ topics: [topic], fromBeginning });
    await consumer.run({
      autoCommit: false,
      eachBatchAutoResolve: false,
      eachBatch: async (payload) => {
        if (failure || signal.aborted) return;
        await eachBatch(payload).catch((error) =>
          error instanceof NamedropError ? fail(error) : Promise.reject(error),
        );
      },
    });
    await ended;
  } catch (error) {
    fail(error);
  } finally {
    await consumer.disconnect();
  }
  if (failure) throw kafkaError(`consume ${topic}`, failure);
}
