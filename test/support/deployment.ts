import { randomUUID } from "node:crypto";
import type { Admin, Kafka, KafkaMessage } from "kafkajs";
import type { Addresses } from "../../scripts/servers/servers.ts";
import { createKafka } from "../../shared/io/kafka/client.ts";
import { follow } from "../../shared/io/kafka/follow.ts";
import { type OutgoingRecord, Publisher } from "../../shared/io/kafka/publisher.ts";
import { ensureTopic } from "../../shared/io/kafka/topics.ts";
import { Namedrop, output, until } from "./cli.ts";

const PARTITIONS = 4;

/** Topics, a group and a namespace of its own, on servers that others may share. */
export class Deployment {
  readonly name = `test-${randomUUID()}`;
  readonly topics = { input: `${this.name}.in`, output: `${this.name}.out`, dead: `${this.name}.dead` };
  readonly variables: Addresses & Record<string, string>;
  readonly kafka: Kafka;
  readonly admin: Admin;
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

  async records(topic: string) {
    const batches: KafkaMessage[][] = [];
    await follow(this.kafka, topic, (records) => void batches.push(records), { untilEnd: true });
    return batches.flat();
  }

  /** How many input records the workers have committed. */
  async committed() {
    await this.admin.connect();
    const topics = await this.admin.fetchOffsets({ groupId: this.name });
    return topics.flatMap(({ partitions }) => partitions).reduce((sum, { offset }) => sum + Math.max(0, +offset), 0);
  }

  processed(count: number, timeout?: number) {
    return until(`${count} committed records`, async () => (await this.committed()) >= count, timeout);
  }

  async close() {
    await Promise.all(this.started.map((command) => command.stop("SIGKILL")));
    await this.admin.disconnect();
  }
}
