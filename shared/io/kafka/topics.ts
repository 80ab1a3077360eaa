import { setTimeout as sleep } from "node:timers/promises";
import kafkajs, { type Admin, type Kafka, type PartitionMetadata } from "kafkajs";
import { NamedropError } from "../../contracts/errors.ts";
import { kafkaError, rootCause } from "./client.ts";

/** `max.message.bytes` of the topics that namedrop creates. An annotated comment is several times its text. */
const CREATED_MAX_BYTES = 8 << 20;
/** Kafka's default for it. */
const DEFAULT_MAX_BYTES = 1_048_588;
/** More than the framing of a record batch and its one record. */
const FRAMING_BYTES = 256;
const CREATION_MS = 30_000;

export interface Topic {
  name: string;
  partitions: number;
  /** The most bytes of key, value and headers that it takes in one record. */
  maxBytes: number;
}

export async function withAdmin<T>(kafka: Kafka, action: string, work: (admin: Admin) => Promise<T>): Promise<T> {
  const admin = kafka.admin();
  try {
    await admin.connect();
    return await work(admin);
  } catch (error) {
    throw kafkaError(action, error);
  } finally {
    await admin.disconnect();
  }
}

/** Creates a topic if it is missing, with the broker's default replication, and returns once it can be used. */
export function ensureTopic(
  kafka: Kafka,
  name: string,
  { partitions, compact = false }: { partitions: number; compact?: boolean },
): Promise<Topic> {
  return withAdmin(kafka, `open the topic ${name}`, async (admin) => {
    let found = await findTopic(admin, name);
    if (!found) await createTopic(admin, name, { partitions, compact });
    for (const deadline = Date.now() + CREATION_MS; !found; found = await findTopic(admin, name)) {
      if (Date.now() > deadline) throw new Error("it was created, and has not appeared");
      await sleep(50);
    }
    const limit = (await topicSettings(admin, name))?.["max.message.bytes"] ?? DEFAULT_MAX_BYTES;
    return { name, partitions: found.length, maxBytes: Number(limit) - FRAMING_BYTES };
  });
}

/** Returns once someone else has created a topic, or the signal is given. */
export function waitForTopic(kafka: Kafka, name: string, signal: AbortSignal, onWait: () => void): Promise<void> {
  return withAdmin(kafka, `open the topic ${name}`, async (admin) => {
    for (let tries = 0; !(await findTopic(admin, name)); tries++) {
      if (signal.aborted) return;
      if (tries === 0) onWait();
      await sleep(500);
    }
  });
}

/** A topic's partitions, or nothing if it does not exist. */
export async function findTopic(admin: Admin, name: string): Promise<PartitionMetadata[] | undefined> {
  try {
    return (await admin.fetchTopicMetadata({ topics: [name] })).topics[0].partitions;
  } catch (error) {
    if (rootCause(error).type !== "UNKNOWN_TOPIC_OR_PARTITION") throw error;
  }
}

/** With `validateOnly`, only asks whether it could be done. */
export async function createTopic(
  admin: Admin,
  name: string,
  { partitions, compact, validateOnly }: { partitions: number; compact: boolean; validateOnly?: boolean },
): Promise<void> {
  const configEntries = [
    { name: "max.message.bytes", value: String(CREATED_MAX_BYTES) },
    { name: "cleanup.policy", value: compact ? "compact" : "delete" },
  ];
  const topic = { topic: name, numPartitions: partitions, replicationFactor: -1, configEntries };
  try {
    // kafkajs's own wait fails while the broker has not yet heard of the topic.
    await admin.createTopics({ topics: [topic], waitForLeaders: false, validateOnly });
  } catch (error) {
    const { code, message } = kafkaError(`create the missing topic ${name}`, error);
    if (code !== "KAFKA_REFUSED") throw error;
    throw new NamedropError(code, `${message}; have it created${compact ? ", with cleanup.policy=compact" : ""}`);
  }
}

/** Nothing if the user may not read them: that is a right of its own, which one who may write can lack. */
export async function topicSettings(admin: Admin, name: string): Promise<Record<string, string> | undefined> {
  const resource = { type: kafkajs.ConfigResourceTypes.TOPIC, name };
  try {
    const { resources } = await admin.describeConfigs({ resources: [resource], includeSynonyms: false });
    return Object.fromEntries(resources[0].configEntries.map((entry) => [entry.configName, entry.configValue]));
  } catch (error) {
    if (rootCause(error).type !== "TOPIC_AUTHORIZATION_FAILED") throw error;
  }
}
