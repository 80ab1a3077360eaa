import type { Admin, Kafka } from "kafkajs";
import { createKafka, kafkaError } from "../../../shared/io/kafka/client.ts";
import { createProducer } from "../../../shared/io/kafka/publisher.ts";
import { createTopic, findTopic, topicSettings, withAdmin } from "../../../shared/io/kafka/topics.ts";
import { transactionalId } from "../../worker/claim.ts";
import { readOffsets } from "../../worker/offsets.ts";
import { checkTopicsDiffer, type WorkerSettings } from "../../worker/settings.ts";
import { attempt, type Finding, fault, type Mends, ok, tlsMends, warning } from "./finding.ts";

/** What the annotation of a 100,000-character post may take. */
const ROOMY_BYTES = 2 << 20;

const MENDS: Mends = [
  ...tlsMends("kafka"),
  [
    /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|timeout/,
    "start Kafka, or correct --kafka-brokers or the brokers' advertised.listeners",
  ],
  [/mechanism/i, "give --kafka-sasl a mechanism that this listener has"],
  [/authentication failed/i, "correct --kafka-user, the password or --kafka-sasl"],
  [/create the missing/, "create the topic, or grant Create on it"],
  [
    /transactional id/i,
    "grant Write on the transactional ids that begin with the group's name, or use --delivery at-least-once",
  ],
  [
    /start a transaction/,
    "with fewer than three brokers, lower their transaction.state.log.replication.factor and .min.isr",
  ],
  [/group authorization/i, "grant Read on the group"],
  [/topic authorization/i, "grant Read on the input topic, and Write on the output and dead-letter topics"],
  [/./, "see that --kafka-tls and --kafka-sasl match the listener, and read the broker's log"],
];

export function checkKafka(settings: WorkerSettings): Promise<Finding[]> {
  return attempt(MENDS, async () => {
    checkTopicsDiffer(settings);
    const kafka = createKafka(settings);
    const test = (action: string, tests: (admin: Admin) => Promise<Finding[]>): Promise<Finding[]> =>
      attempt(MENDS, () => withAdmin(kafka, action, tests));

    const findings = await test("connect", async (admin) => {
      const { brokers } = await admin.describeCluster();
      return [ok(`Kafka answers, with the brokers ${brokers.map(({ host, port }) => `${host}:${port}`).join(", ")}`)];
    });
    if (findings[0].level === "fault") return findings;
    if (settings.kafkaSasl === "plain" && !settings.kafkaTls && !settings.kafkaCaFile && !settings.kafkaCertFile) {
      findings.push(warning("the password goes to Kafka unencrypted", "use a TLS listener, with --kafka-tls"));
    }
    for (const name of [settings.inputTopic, settings.outputTopic, settings.deadLetterTopic]) {
      findings.push(...(await test(`open the topic ${name}`, (admin) => checkTopic(admin, name, settings))));
    }
    findings.push(...(await test(`read the group ${settings.group}`, (admin) => checkGroup(admin, settings))));
    if (settings.delivery === "exactly-once")
      findings.push(...(await attempt(MENDS, () => checkTransactions(kafka, settings))));
    return findings;
  });
}

async function checkTopic(admin: Admin, name: string, settings: WorkerSettings): Promise<Finding[]> {
  const isOutput = name === settings.outputTopic;
  const partitions = await findTopic(admin, name);
  if (!partitions) {
    await createTopic(admin, name, { partitions: settings.partitions, compact: isOutput, validateOnly: true });
    return [ok(`the topic ${name} is missing, and a worker may create it`)];
  }
  const findings = [ok(`the topic ${name} has ${partitions.length} partitions`)];
  if (name === settings.inputTopic) return findings;
  const config = await topicSettings(admin, name);
  if (!config) return [...findings, warning(`the settings of ${name} cannot be read`, "grant DescribeConfigs on it")];

  const policy = config["cleanup.policy"];
  if (isOutput && policy !== "compact") {
    const risk = policy.includes("compact") ? "" : ", and deleted comments stay until then";
    findings.push(
      warning(`counts cannot be rebuilt once ${name} expires${risk}`, `set cleanup.policy=compact on ${name}`),
    );
  }
  if (!isOutput && policy.includes("compact")) {
    findings.push(
      fault(`${name} is compacted, and refuses a record with no key`, `set cleanup.policy=delete on ${name}`),
    );
  }
  if (isOutput && Number(config["max.message.bytes"]) < ROOMY_BYTES) {
    const text = `${name} takes ${config["max.message.bytes"]} bytes a record, so the longest posts may be dead letters`;
    findings.push(warning(text, `set max.message.bytes=8388608 on ${name}`));
  }
  if (partitions.some(({ isr }) => isr.length < Number(config["min.insync.replicas"]))) {
    findings.push(fault(`${name} has too few replicas in sync to be written`, "bring the missing brokers back"));
  }
  return findings;
}

async function checkGroup(admin: Admin, settings: WorkerSettings): Promise<Finding[]> {
  const [{ members }] = (await admin.describeGroups([settings.group])).groups;
  const offsets = (await findTopic(admin, settings.inputTopic)) ? await readOffsets(admin, settings) : [];
  const lag = offsets.reduce((sum, { next, end }) => sum + Math.max(0, end - next), 0);
  return [ok(`the group ${settings.group} has ${members.length} workers, and is ${lag} offsets behind`)];
}

/** Under an id that no worker has, so that none is fenced. */
async function checkTransactions(kafka: Kafka, settings: WorkerSettings): Promise<Finding[]> {
  const producer = createProducer(kafka, { transactionalId: transactionalId(settings, "check") });
  try {
    await producer.connect();
    await (await producer.transaction()).abort();
    return [ok("transactions can be started")];
  } catch (error) {
    throw kafkaError("start a transaction", error);
  } finally {
    await producer.disconnect();
  }
}
