import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import kafkajs from "kafkajs";
import "../../shared/io/kafka/mends.ts";
import { mavenClassPath } from "./maven.ts";
import { ensure, JAVA } from "./prerequisites.ts";
import { HOST, Server } from "./server.ts";

const POM = join(import.meta.dirname, "pom.xml");
const JARS = join(import.meta.dirname, "../../.servers");

/** The arguments of `java` for Kafka's classes. Unless `fast`, it is small and starts soon. */
export function javaArguments(fast = false): string[] {
  ensure(JAVA);
  const classPath = mavenClassPath("Apache Kafka", POM, JARS);
  const size = fast ? ["-Xmx1g"] : ["-Xmx384m", "-XX:TieredStopAtLevel=1"];
  return [...size, "-XX:+UseSerialGC", "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn", "-cp", classPath];
}

export interface KafkaOptions {
  /** For throughput, at the cost of memory and of time to start. */
  fast?: boolean;
  /** More listeners, by protocol. Clients of the plain one need no login. */
  listeners?: string[];
  /** Broker settings that replace the usual ones. */
  settings?: Record<string, string | number | boolean>;
  /** More arguments of `kafka-storage format`. */
  format?: string[];
}

/** One Apache Kafka node, both broker and controller. */
export class KafkaServer extends Server {
  private readonly options: KafkaOptions;
  private cluster = { id: randomBytes(16).toString("base64url"), nodes: [this as KafkaServer] };

  constructor(folder: string, options: KafkaOptions = {}) {
    super(folder);
    this.options = options;
  }

  /** Nodes that replicate to each other, not yet started. Start them together, since each waits for a majority. */
  static async cluster(folder: string, size: number, options?: KafkaOptions): Promise<KafkaServer[]> {
    const nodes = Array.from({ length: size }, (_, n) => new KafkaServer(join(folder, `node-${n + 1}`), options));
    for (const node of nodes) {
      node.cluster = { id: nodes[0].cluster.id, nodes };
      await node.pickPorts(node.listeners.length);
    }
    return nodes;
  }

  get id(): number {
    return this.cluster.nodes.indexOf(this) + 1;
  }

  get address(): string {
    return this.addressOf("PLAINTEXT");
  }

  addressOf(listener: string): string {
    return `${HOST}:${this.ports[this.listeners.indexOf(listener)]}`;
  }

  private get listeners(): string[] {
    return ["PLAINTEXT", "CONTROLLER", ...(this.options.listeners ?? [])];
  }

  protected async prepare(): Promise<string[]> {
    const java = javaArguments(this.options.fast);
    const { id, nodes } = this.cluster;
    if (nodes.length === 1) await this.pickPorts(this.listeners.length);
    const majority = (nodes.length >> 1) + 1;
    const settings = {
      "process.roles": "broker,controller",
      "node.id": this.id,
      "controller.quorum.voters": nodes.map((node) => `${node.id}@${node.addressOf("CONTROLLER")}`),
      "controller.listener.names": "CONTROLLER",
      listeners: this.listeners.map((listener) => `${listener}://${this.addressOf(listener)}`),
      "listener.security.protocol.map": "CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SSL:SSL,SASL_SSL:SASL_SSL",
      "log.dirs": this.path("data"),
      "log.cleaner.dedupe.buffer.size": 16 << 20,
      "auto.create.topics.enable": false,
      "group.initial.rebalance.delay.ms": 0,
      "default.replication.factor": nodes.length,
      "min.insync.replicas": majority,
      "offsets.topic.num.partitions": 1,
      "offsets.topic.replication.factor": nodes.length,
      "transaction.state.log.num.partitions": 1,
      "transaction.state.log.replication.factor": nodes.length,
      "transaction.state.log.min.isr": majority,
      ...this.options.settings,
    };
    const file = this.path("server.properties");
    const lines = Object.entries(settings).map(([name, value]) => `${name}=${value}\n`);
    writeFileSync(file, lines.join(""));
    if (!existsSync(this.path("data/meta.properties"))) {
      const format = ["format", `--cluster-id=${id}`, "--config", file, ...(this.options.format ?? [])];
      await promisify(execFile)("java", [...javaArguments(), "kafka.tools.StorageTool", ...format]);
    }
    return ["java", ...java, "kafka.Kafka", file];
  }

  protected async answers(): Promise<boolean> {
    const settings = { brokers: [this.address], logLevel: kafkajs.logLevel.NOTHING, retry: { retries: 0 } };
    const admin = new kafkajs.Kafka(settings).admin();
    try {
      await admin.connect();
      return (await admin.describeCluster()).brokers.some(({ nodeId }) => nodeId === this.id);
    } catch {
      return false;
    } finally {
      await admin.disconnect();
    }
  }
}
