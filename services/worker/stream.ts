import { setTimeout as sleep } from "node:timers/promises";
import type { Consumer, Kafka } from "kafkajs";
import type { Logger } from "pino";
import type { NamedropError } from "../../shared/contracts/errors.ts";
import { CommentReader } from "../../shared/io/comments/comment-reader.ts";
import { consume, createConsumer } from "../../shared/io/kafka/consume.ts";
import { ensureTopic, type Topic } from "../../shared/io/kafka/topics.ts";
import type { LiveAnnotator } from "../../shared/io/live/live-annotator.ts";
import { Claim } from "./claim.ts";
import type { Health } from "./health.ts";
import type { Metrics } from "./metrics.ts";
import { watchOffsets } from "./offsets.ts";
import { Pipeline } from "./pipeline.ts";
import type { WorkerSettings } from "./settings.ts";
import { makeSlice, type Slice } from "./slice.ts";

/** The most partitions whose deliveries are under way at once. */
const CONCURRENCY = 64;
const RETRY_MS = 1000;

export interface Context {
  settings: WorkerSettings;
  /** Two clients, since a producer must not share the consumer's. */
  kafka: { consuming: Kafka; producing: Kafka };
  live: LiveAnnotator;
  health: Health;
  metrics: Metrics;
  log: Logger;
  signal: AbortSignal;
}

/** Annotates the input topic until the signal is given. It retries for ever: `health` says when to give up. */
export async function stream(context: Context): Promise<void> {
  const { settings, kafka, live, health, signal } = context;
  const topic = settings.inputTopic;
  const reader = new CommentReader(settings);
  const onRetry = (cause: NamedropError): void => noteRetry(context, cause);
  health.joining();
  const topics = await openTopics(context);
  if (!topics) return;

  const pipeline = new Pipeline(
    {
      claim: (partition) => Claim.take(kafka.producing, settings, partition),
      slice: (records, partition, keyForms) =>
        makeSlice(records, { ...topics, topic, partition, reader, now: Date.now() }, live.annotator, keyForms),
      onDelivered: (slice) => noteDelivery(context, slice, topics.deadLetters),
      onRetry,
    },
    signal,
  );
  const sessionTimeout = settings.sessionTimeout * 1000;
  const consumer = createConsumer(kafka.consuming, { groupId: settings.group, sessionTimeout });
  consumer.on(consumer.events.GROUP_JOIN, () => pipeline.release());
  observe(consumer, context);
  void watchOffsets(kafka.producing, settings, health, onRetry, signal);

  await consume(consumer, {
    topic,
    fromBeginning: true,
    concurrency: CONCURRENCY,
    patienceMs: Number.POSITIVE_INFINITY,
    eachBatch: (payload) => pipeline.process(payload),
    onRetry,
    signal,
  });
  await pipeline.release();
}

/** Nothing if the signal came first. */
async function openTopics(context: Context): Promise<{ output: Topic; deadLetters: Topic } | undefined> {
  const { inputTopic, outputTopic, deadLetterTopic, partitions } = context.settings;
  const kafka = context.kafka.producing;
  for (; !context.signal.aborted; await sleep(RETRY_MS)) {
    try {
      await ensureTopic(kafka, inputTopic, { partitions });
      const output = await ensureTopic(kafka, outputTopic, { partitions, compact: true });
      return { output, deadLetters: await ensureTopic(kafka, deadLetterTopic, { partitions }) };
    } catch (error) {
      if ((error as NamedropError).code !== "KAFKA_FAILED") throw error;
      noteRetry(context, error as NamedropError);
    }
  }
}

function observe(consumer: Consumer, { settings, health, log }: Context): void {
  const { GROUP_JOIN, HEARTBEAT, END_BATCH_PROCESS } = consumer.events;
  consumer.on(GROUP_JOIN, ({ payload }) => {
    const partitions = payload.memberAssignment[settings.inputTopic] ?? [];
    health.joined(partitions);
    log.info({ group: settings.group, partitions, delivery: settings.delivery }, "joined the group");
  });
  consumer.on(HEARTBEAT, () => health.heartbeat());
  // This also counts the markers of a transactional input, which are never committed.
  consumer.on(END_BATCH_PROCESS, ({ payload }) => health.advanced(payload.partition, Number(payload.lastOffset) + 1));
}

function noteRetry({ health, metrics, log }: Context, { code, message }: NamedropError): void {
  health.lastCause = message;
  metrics.retries.inc();
  log.warn({ code, cause: message }, "trying again");
}

function noteDelivery({ metrics, log }: Context, slice: Slice, deadLetters: Topic): void {
  const dead = slice.output.filter(({ topic }) => topic === deadLetters).map(({ headers = {} }) => headers);
  metrics.count(
    slice,
    dead.map((headers) => String(headers["error-code"])),
  );
  if (dead.length === 0) return;
  // The cause stays out of the log, since it may quote the record.
  const { "error-code": code, "origin-partition": partition, "origin-offset": offset } = dead[0];
  log.warn({ count: dead.length, first: { code, partition, offset } }, "sent to the dead-letter topic");
}
