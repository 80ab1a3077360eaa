import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { Admin, Kafka, KafkaMessage } from "kafkajs";
import type { Logger } from "pino";
import { NamedropError } from "../../shared/contracts/errors.ts";
import type { Counter } from "../../shared/core/count/counter.ts";
import type { TopicRecord } from "../../shared/core/count/update.ts";
import { kafkaError } from "../../shared/io/kafka/client.ts";
import { follow, recordOf } from "../../shared/io/kafka/follow.ts";
import { waitForTopic } from "../../shared/io/kafka/topics.ts";
import { passes, together } from "./jobs.ts";
import type { Health } from "./route.ts";

/** Queries are answered between slices. */
const SLICE_RECORDS = 250;
const WATCH_MS = 1000;
const EXPIRE_MS = 60_000;
/** A lag up to this is the ordinary delay. */
const ORDINARY_LAG = 1000;
const STALLED_MS = 60_000;
const QUIET_MS = 15 * 60_000;

type OnCounted = (partition: number, records: TopicRecord[]) => Promise<void>;

/** Feeds a topic to a counter. The ledger's offsets are the only ones, so every copy reads every partition. */
export class Stream {
  /** Whether the stored counts have been read. */
  isReady = false;
  private readonly kafka: Kafka;
  private readonly topic: string;
  private readonly counter: Counter;
  private readonly log: Logger;
  private readonly onCounted: OnCounted;
  private lag = 0;
  private trouble: string | null = null;
  private movedAt?: number;
  private expiredAt = 0;

  constructor(kafka: Kafka, topic: string, counter: Counter, log: Logger, onCounted: OnCounted = async () => {}) {
    this.kafka = kafka;
    this.topic = topic;
    this.counter = counter;
    this.log = log;
    this.onCounted = onCounted;
  }

  health(): Health {
    const { lag, trouble, movedAt } = this;
    if (trouble) return { state: "stalled", cause: trouble, lag };
    if (movedAt === undefined) return { state: "starting", cause: null, lag };
    if (Date.now() - movedAt > STALLED_MS) return { state: "stalled", cause: "nothing can be read from Kafka", lag };
    if (lag > ORDINARY_LAG) return { state: "behind", cause: null, lag };
    const isQuiet = Date.now() - (this.counter.head.countedAt ?? 0) > QUIET_MS;
    return { state: isQuiet ? "quiet" : "live", cause: null, lag };
  }

  /** Runs until the signal is given, and outlasts Kafka and Redis being away. `onTick` is called every second. */
  async run(signal: AbortSignal, onTick: () => void): Promise<void> {
    while (!signal.aborted) {
      try {
        await this.counter.sync();
        onTick();
        this.isReady = true;
        await waitForTopic(this.kafka, this.topic, signal, () => {
          this.complain(`the topic ${this.topic} does not exist yet; start namedrop worker`);
        });
        if (!signal.aborted) await this.read(signal, onTick);
      } catch (error) {
        if (!passes(error)) throw error;
        this.complain(error.message);
        await sleep(WATCH_MS);
      }
    }
  }

  /** Reads from the ledger's offsets. Returns if the ledger goes back, as after Redis has lost data. */
  private async read(stop: AbortSignal, onTick: () => void): Promise<void> {
    const { counter } = this;
    const counted = new Map(Object.entries(counter.head.offsets).map(([partition, offset]) => [+partition, offset]));
    const positions = new Map(counted);
    const ended = new AbortController();
    const signal = AbortSignal.any([stop, ended.signal]);
    const onRecords = async (messages: KafkaMessage[], partition: number): Promise<void> => {
      for (let at = 0; at < messages.length && !signal.aborted; at += SLICE_RECORDS) {
        const records = messages.slice(at, at + SLICE_RECORDS).map(recordOf);
        if (!(await counter.count(partition, counted.get(partition) ?? 0, records))) return ended.abort();
        counted.set(partition, records[records.length - 1].offset + 1);
        await this.onCounted(partition, records);
        await nextTurn();
      }
    };
    const admin = this.kafka.admin();
    const watch = async (): Promise<void> => {
      for (; !signal.aborted; await sleep(WATCH_MS)) {
        await this.tidy();
        onTick();
        if ([...counted].some(([partition, offset]) => counter.offset(partition) < offset)) {
          return this.log.warn("Redis has lost counts; counting them again from the topic");
        }
        await this.measureLag(admin, positions);
      }
    };
    try {
      await this.measureLag(admin, positions);
      this.log.info({ topic: this.topic, lag: this.lag }, "counting");
      await together([follow(this.kafka, this.topic, onRecords, { positions, signal }), watch()], ended);
    } finally {
      await admin.disconnect();
    }
  }

  private async tidy(): Promise<void> {
    const { counter } = this;
    await counter.sync();
    if (Date.now() - this.expiredAt < EXPIRE_MS) return;
    await counter.expire();
    this.expiredAt = Date.now();
    const { expired, skipped } = counter.head;
    this.log.info({ ...counter.tally.totals, expired, skipped, lag: this.lag }, "totals");
  }

  private async measureLag(admin: Admin, positions: Map<number, number>): Promise<void> {
    const { offsets } = this.counter.head;
    const ends = await admin
      .connect()
      .then(() => admin.fetchTopicOffsets(this.topic))
      .catch((error) => Promise.reject(kafkaError(`read the topic ${this.topic}`, error)));
    const isNewTopic = Object.entries(offsets).some(
      ([partition, offset]) => offset > Number(ends.find((end) => end.partition === +partition)?.high ?? 0),
    );
    if (isNewTopic) {
      const message = `the counts are ahead of the topic ${this.topic}, so it was made anew; count it with --rebuild`;
      throw new NamedropError("BAD_SETTING", message);
    }
    for (const { partition, low } of ends) {
      if ((positions.get(partition) ?? +low) >= +low) continue;
      this.log.warn({ partition, from: positions.get(partition), to: +low }, "the topic has dropped uncounted records");
      positions.set(partition, +low);
    }
    const lag = ends.reduce((sum, { partition, low, high }) => {
      return sum + Math.max(0, +high - Math.max(+low, positions.get(partition) ?? 0, offsets[partition] ?? 0));
    }, 0);
    const isMoving = lag === 0 || lag < this.lag || Date.now() - (this.counter.head.countedAt ?? 0) < STALLED_MS / 2;
    if (isMoving || this.movedAt === undefined || this.lag === 0) this.movedAt = Date.now();
    this.lag = lag;
    if (this.trouble) this.log.info("reading the topic again");
    this.trouble = null;
  }

  private complain(cause: string): void {
    if (cause !== this.trouble) this.log.warn({ cause }, "not counting; the charts stay as they are");
    this.trouble = cause;
  }
}
