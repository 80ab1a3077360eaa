import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Admin, Kafka, KafkaMessage } from "kafkajs";
import type { Addresses } from "../../scripts/servers/servers.ts";
import { keyOf } from "../../shared/contracts/identity.ts";
import { createKafka } from "../../shared/io/kafka/client.ts";
import { follow } from "../../shared/io/kafka/follow.ts";
import { type OutgoingRecord, Publisher } from "../../shared/io/kafka/publisher.ts";
import { ensureTopic, withAdmin } from "../../shared/io/kafka/topics.ts";
import { Namedrop, namedrop, output, parseLines, SAMPLE, until } from "./cli.ts";

const PARTITIONS = 4;
const sample = parseLines(readFileSync(SAMPLE.comments, "utf8"));

/** The sample's comments over and over, with the ids `n0`, `n1` and so on. */
export const numbered = (count: number, from = 0) =>
  Array.from({ length: count }, (_, n) => ({ ...sample[(from + n) % sample.length], id: `n${from + n}` }));

export const numberedRecords = (count: number, from: number) =>
  numbered(count, from).map((comment) => ({ key: keyOf(comment), value: JSON.stringify(comment) }));

/** Topics, a group and a namespace of its own, on servers that others may share. */
export class Deployment {
  readonly name = `test-${randomUUID()}`;
  readonly topics = { input: `${this.name}.in`, output: `${this.name}.out`, dead: `${this.name}.dead` };
  readonly variables: Addresses & Record<string, string>;
  readonly kafka: Kafka;
  readonly admin: Admin;
  /** How many comments `feed` has sent. */
  fed = 0;
  private readonly started: Namedrop[] = [];

  constructor(addresses: Addresses) {
    this.variables = {
      ...addresses,
      NAMEDROP_INPUT_TOPIC: this.topics.input,
      NAMEDROP_OUTPUT_TOPIC: this.topics.output,
      NAMEDROP_DEAD_LETTER_TOPIC: this.topics.dead,
      NAMEDROP_GROUP: this.name,
      NAMEDROP_NAMESPACE: this.name,
      NAMEDROP_PARTITIONS: String(PARTITIONS),
    };
    this.kafka = createKafka({ kafkaBrokers: addresses.NAMEDROP_KAFKA_BROKERS.split(",") });
    this.admin = this.kafka.admin();
  }

  run(args: string[], input?: string) {
    return output(args, input, this.variables);
  }

  /** Runs a command that may fail. */
  attempt(...args: string[]) {
    return namedrop(args, "", this.variables);
  }

  start(...args: string[]) {
    const command = new Namedrop(args, this.variables);
    this.started.push(command);
    return command;
  }

  async startWorker(...args: string[]) {
    const worker = this.start("worker", ...args);
    await worker.logged("joined the group");
    return worker;
  }

  /** Writes raw records to the input topic. */
  async produce(records: Omit<OutgoingRecord, "topic">[]) {
    const topic = await ensureTopic(this.kafka, this.topics.input, { partitions: PARTITIONS });
    const publisher = new Publisher(this.kafka);
    await publisher.connect();
    await publisher.publish(records.map((record) => ({ ...record, topic })));
    await publisher.close();
  }

  /** Sends the next so many numbered comments. */
  async feed(count: number) {
    await this.produce(numberedRecords(count, this.fed));
    this.fed += count;
  }

  /** Once all that was fed is committed: how many of those comments the output lacks, and how many it repeats. */
  async audit(timeout?: number) {
    await this.processed(this.fed, timeout);
    let result = { lost: this.fed, doubled: 0 };
    // The output shows a little after the offsets do, so a loss counts only if it lasts.
    for (const deadline = Date.now() + 20_000; result.lost > 0 && Date.now() < deadline; ) {
      const copies = new Uint32Array(this.fed);
      const count = (records: KafkaMessage[]) => {
        for (const { value } of records) if (value) copies[JSON.parse(String(value)).id.slice(1)]++;
      };
      await follow(this.kafka, this.topics.output, count, { untilEnd: true });
      result = { lost: copies.filter((n) => n === 0).length, doubled: copies.filter((n) => n > 1).length };
    }
    return result;
  }

  /** What a topic holds, once it holds at least so many records. */
  async atLeast(count: number, topic: string) {
    let records: KafkaMessage[] = [];
    await until(`${count} records in ${topic}`, async () => {
      records = await this.records(topic);
      return records.length >= count;
    });
    return records;
  }

  async records(topic: string) {
    const batches: KafkaMessage[][] = [];
    await follow(this.kafka, topic, (records) => void batches.push(records), { untilEnd: true });
    return batches.flat();
  }

  /** How many input records the workers have committed. */
  async committed() {
    const topics = await withAdmin(this.kafka, "read offsets", (admin) => admin.fetchOffsets({ groupId: this.name }));
    return topics.flatMap(({ partitions }) => partitions).reduce((sum, { offset }) => sum + Math.max(0, +offset), 0);
  }

  processed(count: number, timeout?: number) {
    return until(`${count} committed records`, async () => (await this.committed().catch(() => -1)) >= count, timeout);
  }

  async close() {
    await Promise.all(this.started.map((command) => command.stop("SIGKILL")));
    await this.admin.disconnect();
  }
}
