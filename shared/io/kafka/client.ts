import { createRequire } from "node:module";
import kafkajs, { type Kafka, type KafkaConfig } from "kafkajs";
import { NamedropError } from "../../contracts/errors.ts";

// kafkajs 2.2.4 re-arms a timer with a negative delay on every idle connection, a thousand times a second.
const queue = createRequire(import.meta.url)("kafkajs/src/network/requestQueue").prototype;
const scheduleCheck = queue.scheduleCheckPendingRequests;
queue.scheduleCheckPendingRequests = function (this: { pending: unknown[] }): void {
  if (this.pending.length > 0) scheduleCheck.call(this);
};

/** A client that is silent unless `config` gives it a log, since kafkajs's own writes to standard output. */
export function createKafka(brokers: string[], config: Partial<KafkaConfig> = {}): Kafka {
  return new kafkajs.Kafka({
    clientId: "namedrop",
    brokers,
    connectionTimeout: 10_000,
    logLevel: kafkajs.logLevel.NOTHING,
    retry: { retries: 4 },
    ...config,
  });
}

/** Says what could not be done, and the cause beneath kafkajs's wrappers. */
export function kafkaError(action: string, error: unknown): NamedropError {
  if (error instanceof NamedropError) return error;
  const { cause, errors, message, broker } = error as Error & { errors?: Error[]; broker?: string };
  const inner = cause ?? errors?.[0];
  if (inner) return kafkaError(action, inner);
  return new NamedropError("KAFKA_FAILED", `Kafka${broker ? ` at ${broker}` : ""}: cannot ${action}: ${message}`);
}
