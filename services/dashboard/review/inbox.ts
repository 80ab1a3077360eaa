import { setTimeout as sleep } from "node:timers/promises";
import type { Kafka, KafkaMessage } from "kafkajs";
import type { Logger } from "pino";
import { NamedropError } from "../../../shared/contracts/errors.ts";
import { decodeText, parseJson } from "../../../shared/contracts/json.ts";
import { checkLimit, MAX_RECORD_BYTES } from "../../../shared/contracts/limits.ts";
import { validate } from "../../../shared/contracts/validate.ts";
import { verdictSchema } from "../../../shared/contracts/verdict.ts";
import type { Inbox } from "../../../shared/core/compete/book.ts";
import { follow } from "../../../shared/io/kafka/follow.ts";
import { ensureTopic, withAdmin } from "../../../shared/io/kafka/topics.ts";
import { together } from "../jobs.ts";
import type { Desk } from "./desk.ts";

const SLICE_RECORDS = 100;
const WATCH_MS = 1000;
const KEPT_REFUSALS = 20;
const MAX_CAUSE_LENGTH = 300;

/** Reads the verdict topic from the offsets in the book, which move in the same step as the verdicts. */
export class VerdictTopic {
  private readonly kafka: Kafka;
  private readonly topic: string;
  private readonly desk: Desk;
  private readonly log: Logger;

  constructor(kafka: Kafka, topic: string, desk: Desk, log: Logger) {
    this.kafka = kafka;
    this.topic = topic;
    this.desk = desk;
    this.log = log;
  }

  /** Returns if the book goes back, as after Redis has lost data. */
  async read(stop: AbortSignal): Promise<void> {
    const { kafka, topic, desk } = this;
    await ensureTopic(kafka, topic, { partitions: 1 });
    // Offsets past the end are those of an earlier topic of this name.
    const known = await this.offsets();
    const ends = await withAdmin(kafka, `read the topic ${topic}`, (admin) => admin.fetchTopicOffsets(topic));
    const past = ends.filter(({ partition, high }) => known(partition) > Number(high));
    await desk.book.use((book) => {
      for (const { partition } of past) book.editInbox().offsets[`${topic}/${partition}`] = 0;
    });
    const offsetOf = await this.offsets();
    const taken = new Map(ends.map(({ partition }) => [partition, offsetOf(partition)]));

    const ended = new AbortController();
    const signal = AbortSignal.any([stop, ended.signal]);
    const onRecords = async (records: KafkaMessage[], partition: number): Promise<void> => {
      for (let at = 0; at < records.length && !signal.aborted; at += SLICE_RECORDS) {
        const slice = records.slice(at, at + SLICE_RECORDS);
        if (!(await this.take(slice, partition, taken.get(partition) ?? 0))) return ended.abort();
        taken.set(partition, Number(slice[slice.length - 1].offset) + 1);
      }
    };
    const watch = async (): Promise<void> => {
      for (; !signal.aborted; await sleep(WATCH_MS)) {
        const before = [...taken];
        const offsetOf = await this.offsets();
        if (before.some(([partition, offset]) => offsetOf(partition) < offset)) return;
      }
    };
    this.log.info({ topic }, "reading verdicts");
    await together([follow(kafka, topic, onRecords, { positions: new Map(taken), signal }), watch()], ended);
  }

  private async offsets(): Promise<(partition: number) => number> {
    const offsets = await this.desk.book.use((book) => ({ ...book.inbox.offsets }));
    return (partition) => offsets[`${this.topic}/${partition}`] ?? 0;
  }

  /** False if the book is behind `since`. */
  private async take(records: KafkaMessage[], partition: number, since: number): Promise<boolean> {
    const place = `${this.topic}/${partition}`;
    const refused = await this.desk.book.use(async (book) => {
      const from = book.inbox.offsets[place] ?? 0;
      if (from < since) return undefined;
      const refusals: Inbox["refusals"] = [];
      for (const { value, offset, timestamp } of records.filter(({ offset }) => Number(offset) >= from)) {
        const inbox = book.editInbox();
        inbox.offsets[place] = Number(offset) + 1;
        try {
          if (value === null) continue;
          checkLimit(value.length, MAX_RECORD_BYTES, "bytes");
          const message = validate(verdictSchema, parseJson(decodeText(value)), "BAD_VERDICT");
          await this.desk.take(book, message, Number(timestamp) > 0 ? Number(timestamp) : Date.now());
        } catch (error) {
          if (!(error instanceof NamedropError) || error.code === "REDIS_FAILED") throw error;
          refusals.push({ partition, offset: Number(offset), cause: error.message.slice(0, MAX_CAUSE_LENGTH) });
          inbox.refused++;
          inbox.refusals = [...refusals.slice(-1), ...inbox.refusals].slice(0, KEPT_REFUSALS);
        }
      }
      return refusals;
    });
    for (const refusal of refused ?? []) this.log.warn({ topic: this.topic, ...refusal }, "refused a verdict");
    return refused !== undefined;
  }
}
