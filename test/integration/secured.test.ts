import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Redis } from "ioredis";
import kafkajs from "kafkajs";
import { afterAll, afterEach, beforeAll, beforeEach, expect, inject, onTestFinished, test } from "vitest";
import { KafkaServer } from "../../scripts/servers/kafka.ts";
import { RedisServer } from "../../scripts/servers/redis.ts";
import { ensureTopic } from "../../shared/io/kafka/topics.ts";
import { makeCertificates } from "../support/certificates.ts";
import { linesOf, SAMPLE, until } from "../support/cli.ts";
import { Deployment } from "../support/deployment.ts";
import { forThisTest, lastLog } from "../support/faults.ts";
import { scratch } from "../support/scratch.ts";

const PASSWORD = "hunter2-s3cret";
const folder = mkdtempSync(join(tmpdir(), "namedrop-"));
const { ca, server, client } = makeCertificates(folder);
const [passwordFile, wrongFile] = ["password", "wrong"].map((name) => join(folder, name));
writeFileSync(passwordFile, `\ufeff${PASSWORD}\r\n`);
writeFileSync(wrongFile, `not-${PASSWORD}`);

const jaas = (module, options = "") => `org.apache.kafka.common.security.${module} required ${options};`;
const broker = new KafkaServer(join(folder, "kafka"), {
  listeners: ["SSL", "SASL_SSL"],
  format: [256, 512].map((bits) => `--add-scram=SCRAM-SHA-${bits}=[name=app,password=${PASSWORD}]`),
  settings: {
    "ssl.keystore.type": "PEM",
    "ssl.keystore.location": server.both,
    "ssl.truststore.type": "PEM",
    "ssl.truststore.location": ca,
    "listener.name.ssl.ssl.client.auth": "required",
    "ssl.principal.mapping.rules": "RULE:^CN=(.*)$/$1/",
    "sasl.enabled.mechanisms": "PLAIN,SCRAM-SHA-256,SCRAM-SHA-512",
    "listener.name.sasl_ssl.plain.sasl.jaas.config": jaas("plain.PlainLoginModule", `user_app="${PASSWORD}"`),
    "listener.name.sasl_ssl.scram-sha-256.sasl.jaas.config": jaas("scram.ScramLoginModule"),
    "listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config": jaas("scram.ScramLoginModule"),
    "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
    "super.users": "User:ANONYMOUS",
  },
});

/** The rights that the operations page lists, and no others. */
async function grantLeastRights({ admin }) {
  const { AclResourceTypes: resources, AclOperationTypes: operations } = kafkajs;
  const rights = [
    [resources.TOPIC, "test-", operations.READ],
    [resources.TOPIC, "test-", operations.WRITE],
    [resources.GROUP, "test-", operations.READ],
    [resources.GROUP, "namedrop-reader-", operations.READ],
    [resources.TRANSACTIONAL_ID, "test-", operations.WRITE],
  ];
  const common = {
    principal: "User:app",
    host: "*",
    resourcePatternType: kafkajs.ResourcePatternTypes.PREFIXED,
    permissionType: kafkajs.AclPermissionTypes.ALLOW,
  };
  await admin.connect();
  await admin.createAcls({
    acl: rights.map(([resourceType, resourceName, operation]) => ({
      ...common,
      resourceType,
      resourceName,
      operation,
    })),
  });
}

let site: Deployment;
beforeAll(() => broker.start().then(() => {}));
beforeEach(async () => {
  site = new Deployment({ ...inject("addresses"), NAMEDROP_KAFKA_BROKERS: broker.address });
  await grantLeastRights(site);
});
afterEach(() => site.close());
afterAll(async () => {
  await broker.stop("SIGKILL");
  rmSync(folder, { recursive: true });
});

const use = (variables) => Object.assign(site.variables, variables);
const loadSample = () => site.run(["catalog", "load", SAMPLE.catalog]);
const createTopics = () =>
  Promise.all(Object.values(site.topics).map((name) => ensureTopic(site.kafka, name, { partitions: 2 })));

const withCertificate = () => ({
  NAMEDROP_KAFKA_BROKERS: broker.addressOf("SSL"),
  NAMEDROP_KAFKA_CA_FILE: ca,
  NAMEDROP_KAFKA_CERT_FILE: client.cert,
  NAMEDROP_KAFKA_KEY_FILE: client.key,
});
const withSasl = (mechanism) => ({
  NAMEDROP_KAFKA_BROKERS: broker.addressOf("SASL_SSL"),
  NAMEDROP_KAFKA_CA_FILE: ca,
  NAMEDROP_KAFKA_SASL: mechanism,
  NAMEDROP_KAFKA_USER: "app",
  NAMEDROP_KAFKA_PASSWORD_FILE: passwordFile,
});

/** Runs `check`, which must fail without showing the password, and returns what it printed. */
async function failedCheck(...args) {
  const { status, stdout, stderr } = await site.attempt("check", ...args);
  expect(stdout + stderr).not.toContain(PASSWORD);
  expect(status).toBe(1);
  return stdout;
}

test.each([
  ["a client certificate", withCertificate],
  ...["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"].map((name) => [`SASL ${name}`, () => withSasl(name)]),
])("Kafka over TLS with %s, and no right to create topics", async (_, variables) => {
  await Promise.all([createTopics(), loadSample()]);
  use(variables());
  await site.run(["send"], '{"text":"I love Portishead"}');
  const worker = await site.startWorker("--log-level", "debug");
  expect(linesOf(await site.run(["tail", "--limit", "1"]))).toEqual([expect.stringContaining("artist:portishead")]);
  expect(worker.stderr).not.toContain(PASSWORD);
});

test("a worker that Kafka refuses exits at once, and keeps the password to itself", async () => {
  await loadSample();
  use(withSasl("scram-sha-512"));
  for (const [args, cause] of [
    [["--kafka-password-file", wrongFile], /authentication failed/i],
    [[], /cannot create the missing topic .*; have it created/],
  ]) {
    const worker = site.start("worker", "--log-level", "debug", ...args);
    expect(await worker.status).toBe(1);
    expect(lastLog(worker)).toMatchObject({ code: "KAFKA_REFUSED", msg: expect.stringMatching(cause) });
    expect(worker.stderr).not.toContain(PASSWORD);
  }
});

test("check says how to mend each fault of Kafka", async () => {
  await loadSample();
  expect(await site.run(["check"])).not.toMatch(/^(fault|warning)/m);
  use(withSasl("plain"));
  expect(await failedCheck()).toContain("create the topic, or grant Create");
  await createTopics();
  expect(await site.run(["check"])).toContain("grant DescribeConfigs");

  const faults = [
    [["--kafka-password-file", wrongFile], "correct --kafka-user, the password"],
    [["--kafka-password-file", PASSWORD], "cannot read the file"],
    [["--kafka-ca-file", client.cert], "give the server's CA"],
    [["--kafka-brokers", broker.addressOf("SSL")], "give a client certificate"],
    [["--input-topic", "another"], "grant Read on the input topic"],
    [["--group", "another"], "grant Write on the transactional ids"],
  ];
  await Promise.all(faults.map(async ([args, mend]) => expect(await failedCheck(...args)).toContain(mend)));
});

test("check finds a Redis that forgets, evicts and has no catalog", async () => {
  const settings = () => ["appendonly no", 'save ""', "maxmemory 100mb", "maxmemory-policy allkeys-lru"];
  const redis = await forThisTest(new RedisServer(scratch(), { settings }));
  const report = await failedCheck("--redis-url", redis.address);
  expect(report).toMatch(/fault .*not persistent.*\n.*appendonly yes/);
  expect(report).toMatch(/fault .*evicts.*\n.*noeviction/);
  expect(report).toMatch(/fault .*no catalog.*\n.*catalog load/);
});

const tlsPort = (port) => [
  `tls-port ${port}`,
  `tls-cert-file ${server.cert}`,
  `tls-key-file ${server.key}`,
  `tls-ca-cert-file ${ca}`,
];
const redisCertificates = {
  NAMEDROP_REDIS_CA_FILE: ca,
  NAMEDROP_REDIS_CERT_FILE: client.cert,
  NAMEDROP_REDIS_KEY_FILE: client.key,
};

test("Redis with a password, an ACL user and TLS", async () => {
  const users = ["requirepass p@ss/word", `user app on >${PASSWORD} ~test-* +@all -@dangerous`];
  const redis = await forThisTest(new RedisServer(scratch(), { settings: (port) => [...tlsPort(port), ...users] }));
  const secure = `rediss://app@127.0.0.1:${redis.sparePort}`;
  expect(await failedCheck("--redis-url", redis.address)).toContain("correct the user");
  expect(await failedCheck("--redis-url", secure)).toContain("give the server's CA");
  await site.run(["catalog", "list", "--redis-url", redis.address.replace("//", "//:p%40ss%2Fword@")]);

  use({ ...redisCertificates, NAMEDROP_REDIS_URL: secure, NAMEDROP_REDIS_PASSWORD_FILE: passwordFile });
  expect(await failedCheck("--redis-password-file", wrongFile)).toContain("correct the user");
  await loadSample();
  await site.startWorker();
  expect(await site.run(["check"])).toContain("let the user run INFO");
});

test("Redis through Sentinel over TLS, and the loss of its master", async () => {
  const common = (port) => [...tlsPort(port), "tls-replication yes"];
  const start = (more, sentinel = false) =>
    forThisTest(new RedisServer(scratch(), { sentinel, settings: (port) => [...common(port), ...more] }));
  const master = await start(["repl-diskless-sync-delay 0"]);
  await start([`replicaof 127.0.0.1 ${master.sparePort}`]);
  const direct = new Redis(master.address);
  onTestFinished(() => direct.disconnect());
  await until("the replica", async () => (await direct.info("replication")).includes("state=online"));
  const watching = [
    `sentinel monitor Main 127.0.0.1 ${master.sparePort} 1`,
    "sentinel down-after-milliseconds Main 3000",
  ];
  const sentinel = await start([...watching, `requirepass ${PASSWORD}`], true);
  use({
    ...redisCertificates,
    NAMEDROP_REDIS_URL: "rediss://Main",
    NAMEDROP_REDIS_SENTINELS: `127.0.0.1:${sentinel.sparePort}`,
    NAMEDROP_REDIS_SENTINEL_PASSWORD_FILE: passwordFile,
  });
  await loadSample();
  const worker = await site.startWorker();
  await direct.set("after-the-catalog", 1);
  await direct.wait(1, 0);
  direct.disconnect();

  await master.stop("SIGKILL");
  await worker.logged("in step with Redis again");
  await site.run(["restriction", "set", "old", "born < 1980"]);
  await worker.logged("loaded the catalog", 2);
});
