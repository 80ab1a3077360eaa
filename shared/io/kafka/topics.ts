import { setTimeout as sleep } from "node:timers/promises";
import kafkajs, { type Admin, type Kafka } from "kafkajs";
import { kafkaError } from "./client.ts";

/** `max.message.bytes` of the topics that namedrop creates. An annotated comment is several times its text. */
const CREATED_MAX_BYTES = 8 << 20;
/** Kafka's default for it. */
const DEFAULT_MAX_BYTES = 1_048_588;
/** More than the framing of a record batch and its one record. */
const FRAMING_BYTES = 256;
const LEADER_WAIT_MS = 30_000;

export interface Topic {
  name: string;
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
    if (!(await admin.listTopics()).includes(name)) {
      const configEntries = [
        { name: "max.message.bytes", value: String(CREATED_MAX_BYTES) },
        { name: "cleanup.policy", value: compact ? "compact" : "delete" },
      ];
      const topic = { topic: name, numPartitions: partitions, replicationFactor: -1, configEntries };
      // kafkajs's own wait fails while the broker has not yet heard of the topic.
      await admin.createTopics({ topics: [topic], waitForLeaders: false });
    }
    await waitForLeaders(admin, name);
    return { name, maxBytes: (await maxMessageBytes(admin, name)) - FRAMING_BYTES };
  });
}

/** Returns once someone else has created a topic, or the signal is given. */
export function waitForTopic(kafka: Kafka, name: string, signal: AbortSignal, onWait: () => void): Promise<void> {
  return withAdmin(kafka, `open the topic ${name}`, async (admin) => {
    for (let tries = 0; !(await admin.listTopics()).includes(name); tries++) {
      if (signal.aborted) return;
      if (tries === 0) onWait();
      await sleep(500);
    }
  });
}

async function waitForLeaders(admin: Admin, name: string): Promise<void> {
  for (const deadline = Date.now() + LEADER_WAIT_MS; ; await sleep(100)) {
    try {
      await admin.fetchTopicMetadata({ topics: [name] });
      return;
    } catch (error) {
      if (!(error as { retriable?: boolean }).retriable || Date.now() > deadline) throw error;
    }
  }
}

async function maxMessageBytes(admin: Admin, name: string): Promise<number> {
  const resource = { type: kafkajs.ConfigResourceTypes.TOPIC, name, configNames: ["max.message.bytes"] };
  try {
    const { resources } = await admin.describeConfigs({ resources: [resource], includeSynonyms: false });
    return Number(resources[0].configEntries[0].configValue);
  } catch (error) {
    // Reading a topic's settings is a right of its own, which a client that may write can lack.
    if ((error as { type?: string }).type === "TOPIC_AUTHORIZATION_FAILED") return DEFAULT_MAX_BYTES;
    throw error;
  }
}
