import { writeFile } from "node:fs/promises";
import type { Logger } from "pino";
import { NamedropError } from "../../shared/contracts/errors.ts";
import { createKafka } from "../../shared/io/kafka/client.ts";
import { consume, createConsumer } from "../../shared/io/kafka/consume.ts";
import { Publisher } from "../../shared/io/kafka/publisher.ts";
import { ensureTopic } from "../../shared/io/kafka/topics.ts";
import { withStore } from "../../shared/io/redis/store.ts";
import { processBatch } from "./batch.ts";
import { atLeastOnce, type Deliver } from "./delivery.ts";
import { LiveAnnotator } from "./live-annotator.ts";
import { kafkaLogging } from "./log.ts";
import type { WorkerSettings } from "./settings.ts";

/** With kafkajs's doubling waits, about two minutes: enough for a broker to restart. */
const RETRY = { retries: 10 };
/** About twenty seconds, so that a wrong address shows soon. */
const START_RETRY = { retries: 6 };
const REPORT_MS = 10_000;

/** Runs until the signal is given and the batch in hand is committed. Throws if it cannot go on. */
export async function runWorker(settings: WorkerSettings, log: Logger, signal: AbortSignal): Promise<void> {
  if (new Set([settings.inputTopic, settings.outputTopic, settings.deadLetterTopic]).size < 3) {
    throw new NamedropError("BAD_SETTING", "the input, output and dead-letter topics must all differ");
  }
  await withStore(settings, async (store) => {
    const live = new LiveAnnotator(store, settings, log);
    try {
      if (await live.start(signal)) await stream(settings, live, log, signal);
    } finally {
      live.stop();
    }
  });
  log.info("stopped");
}

async function stream(settings: WorkerSettings, live: LiveAnnotator, log: Logger, signal: AbortSignal): Promise<void> {
  const { inputTopic, partitions, healthFile } = settings;
  const setUp = createKafka(settings, { ...kafkaLogging(log), retry: START_RETRY });
  await ensureTopic(setUp, inputTopic, { partitions });
  const output = await ensureTopic(setUp, settings.outputTopic, { partitions, compact: true });
  const deadLetters = await ensureTopic(setUp, settings.deadLetterTopic, { partitions });

  const kafka = createKafka(settings, { ...kafkaLogging(log), retry: RETRY });
  const sessionTimeout = settings.sessionTimeout * 1000;
  const consumer = createConsumer(kafka, { groupId: settings.group, sessionTimeout });
  consumer.on(consumer.events.GROUP_JOIN, ({ payload }) => {
    log.info({ group: settings.group, partitions: payload.memberAssignment[inputTopic] ?? [] }, "joined the group");
  });
  if (healthFile) {
    // kafkajs logs a listener's failure.
    consumer.on(consumer.events.HEARTBEAT, () => writeFile(healthFile, new Date().toISOString()));
  }

  const publisher = new Publisher(kafka);
  const deliver = atLeastOnce(publisher);
  const totals = { records: 0, deadLetters: 0, unknownPages: 0 };
  const deliverAndCount: Deliver = async (records, from, lastOffset) => {
    await deliver(records, from, lastOffset);
    const dead = records.filter((record) => record.topic === deadLetters);
    if (dead.length > 0) log.warn({ count: dead.length, first: dead[0].headers }, "sent to the dead-letter topic");
    totals.records += records.length;
    totals.deadLetters += dead.length;
  };
  const report = (): void => log.info(totals, "totals");
  const reporting = setInterval(report, REPORT_MS);

  try {
    await publisher.connect();
    await consume(consumer, {
      topic: inputTopic,
      fromBeginning: true,
      signal,
      eachBatch: async (payload) => {
        const { annotator } = live;
        const { topic, partition } = payload.batch;
        const route = { topic, partition, output, deadLetters, annotator, now: Date.now() };
        const before = annotator.unknownPages;
        await processBatch(payload, route, deliverAndCount);
        totals.unknownPages += annotator.unknownPages - before;
      },
    });
  } finally {
    clearInterval(reporting);
    report();
    await publisher.close();
  }
}
