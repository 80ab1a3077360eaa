import { createHash, randomBytes } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import kafkajs from "kafkajs";
import { ensure, JAVA, MAVEN, run } from "./prerequisites.ts";
import { HOST, Server } from "./server.ts";

const POM = join(import.meta.dirname, "pom.xml");
const COPY_JARS = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies";

/** Fetches Kafka's jars once for each version of the pom, and returns the class path. */
function installKafka(): string {
  const digest = createHash("sha256").update(readFileSync(POM)).digest("hex").slice(0, 8);
  const jars = join(import.meta.dirname, "../../.servers", `jars-${digest}`);
  if (!existsSync(jars)) {
    ensure(MAVEN);
    console.error("Fetching Apache Kafka with Maven...");
    run("mvn", ["--quiet", "--batch-mode", "--file", POM, COPY_JARS, `-DoutputDirectory=${jars}.part`]);
    renameSync(`${jars}.part`, jars);
  }
  return join(jars, "*");
}

/** One Apache Kafka node, both broker and controller. */
export class KafkaServer extends Server {
  get address(): string {
    return `${HOST}:${this.ports[0]}`;
  }

  protected async prepare(): Promise<string[]> {
    ensure(JAVA);
    const java = ["-Xmx1g", "-XX:+UseSerialGC", "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn", "-cp", installKafka()];
    const [broker, controller] = await this.pickPorts(2);
    const settings = {
      "process.roles": "broker,controller",
      "node.id": 1,
      "controller.quorum.voters": `1@${HOST}:${controller}`,
      "controller.listener.names": "CONTROLLER",
      listeners: `PLAINTEXT://${HOST}:${broker},CONTROLLER://${HOST}:${controller}`,
      "log.dirs": this.path("data"),
      "auto.create.topics.enable": false,
      "group.initial.rebalance.delay.ms": 0,
      "offsets.topic.num.partitions": 1,
      "offsets.topic.replication.factor": 1,
      "transaction.state.log.num.partitions": 1,
      "transaction.state.log.replication.factor": 1,
      "transaction.state.log.min.isr": 1,
    };
    const file = this.path("server.properties");
    const lines = Object.entries(settings).map(([name, value]) => `${name}=${value}\n`);
    writeFileSync(file, lines.join(""));
    if (!existsSync(this.path("data/meta.properties"))) {
      const cluster = randomBytes(16).toString("base64url");
      run("java", [...java, "kafka.tools.StorageTool", "format", `--cluster-id=${cluster}`, "--config", file]);
    }
    return ["java", ...java, "kafka.Kafka", file];
  }

  protected async answers(): Promise<boolean> {
    const settings = { brokers: [this.address], logLevel: kafkajs.logLevel.NOTHING, retry: { retries: 0 } };
    const admin = new kafkajs.Kafka(settings).admin();
    try {
      await admin.connect();
      return (await admin.describeCluster()).brokers.length > 0;
    } catch {
      return false;
    } finally {
      await admin.disconnect();
    }
  }
}
