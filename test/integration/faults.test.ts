import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { expect, inject, onTestFinished, test } from "vitest";
import { KafkaServer } from "../../scripts/servers/kafka.ts";
import { RedisServer } from "../../scripts/servers/redis.ts";
import { SAMPLE, until } from "../support/cli.ts";
import { Deployment } from "../support/deployment.ts";
import { ask, forThisTest, freezeInTransaction, lastLog } from "../support/faults.ts";
import { scratch } from "../support/scratch.ts";

const EACH_ONCE = { lost: 0, doubled: 0 };

async function deploy(addresses = {}) {
  const site = new Deployment({ ...inject("addresses"), ...addresses });
  onTestFinished(() => site.close());
  Object.assign(site.variables, { NAMEDROP_SESSION_TIMEOUT: "6", NAMEDROP_MONITOR_PORT: "0" });
  await site.run(["catalog", "load", SAMPLE.catalog]);
  return site;
}

test("kill -9 in mid-batch", async () => {
  const site = await deploy();
  const worker = await site.startWorker();
  await freezeInTransaction(site, worker);
  await worker.stop("SIGKILL");
  await site.startWorker();
  expect(await site.audit()).toEqual(EACH_ONCE);
});

test("kill -9 with at-least-once delivery loses nothing", async () => {
  const site = await deploy();
  await site.feed(20_000);
  const worker = await site.startWorker("--delivery", "at-least-once");
  await site.processed(1);
  await worker.stop("SIGKILL");
  await site.startWorker("--delivery", "at-least-once");
  expect(await site.audit()).toMatchObject({ lost: 0 });
});

test("a worker frozen past the group timeout, and then resumed", async () => {
  const site = await deploy();
  const zombie = await site.startWorker();
  await freezeInTransaction(site, zombie);
  const heir = await site.startWorker();
  await site.processed(site.fed);

  zombie.child.kill("SIGCONT");
  await site.feed(2000);
  await zombie.logged("joined the group", 2);
  expect(await heir.stop()).toBe(0);
  await site.feed(2000);
  expect(await site.audit()).toEqual(EACH_ONCE);
});

test.each(["exactly-once", "at-least-once"])("workers joining and leaving under load, %s", async (delivery) => {
  const site = await deploy();
  site.variables.NAMEDROP_DELIVERY = delivery;
  site.variables.NAMEDROP_SESSION_TIMEOUT = "30";
  let feeding = true;
  const fed = until("the last worker", () => site.feed(200).then(() => !feeding));
  const workers = await Promise.all([site.startWorker(), site.startWorker()]);
  for (let round = 0; round < 2; round++) {
    workers.push(await site.startWorker());
    await site.processed(site.fed);
    expect(await workers.shift()?.stop()).toBe(0);
  }
  feeding = false;
  await fed;
  expect(await site.audit()).toEqual(EACH_ONCE);
});

test("Kafka absent at start, a broker restart, and Kafka gone for good", async () => {
  const broker = await forThisTest(new KafkaServer(scratch()));
  const site = await deploy({ NAMEDROP_KAFKA_BROKERS: broker.address });
  const worker = await site.startWorker();
  await freezeInTransaction(site, worker);
  await broker.stop("SIGKILL");
  worker.child.kill("SIGCONT");

  const [newcomer, impatient] = [site.start("worker"), site.start("worker", "--patience", "5")];
  await newcomer.logged("trying again");
  expect(await ask(newcomer, "/readyz")).toMatchObject({ status: 503 });
  expect(await impatient.status).toBe(1);
  expect(lastLog(impatient)).toMatchObject({ code: "KAFKA_FAILED", msg: expect.stringContaining("no heartbeat") });

  await broker.start();
  await newcomer.logged("joined the group");
  await site.feed(2000);
  expect(await site.audit()).toEqual(EACH_ONCE);
  expect(await Promise.all([worker.stop(), newcomer.stop()])).toEqual([0, 0]);
});

test("the loss of a leader in a three-broker cluster", async () => {
  const brokers = await KafkaServer.cluster(scratch(), 3);
  await Promise.all(brokers.map(forThisTest));
  const site = await deploy({ NAMEDROP_KAFKA_BROKERS: brokers.map(({ address }) => address).join() });
  const worker = await site.startWorker();
  await freezeInTransaction(site, worker);

  // With four partitions on three brokers, the transactions' coordinator leads some input and output too.
  const { topics } = await site.admin.fetchTopicMetadata({ topics: ["__transaction_state"] });
  await brokers.find(({ id }) => id === topics[0].partitions[0].leader)?.stop("SIGKILL");
  worker.child.kill("SIGCONT");
  await site.processed(site.fed);
  await site.feed(2000);
  expect(await site.audit()).toEqual(EACH_ONCE);
  expect(await worker.stop()).toBe(0);
});

test("a worker that cannot publish exits and says why", async () => {
  const site = await deploy();
  const worker = await site.startWorker("--patience", "15");
  await site.admin.connect();
  await site.admin.deleteTopics({ topics: [site.topics.output] });
  await until("the worker to exit", async () => worker.child.exitCode !== null || void (await site.feed(1)));
  expect(await worker.status).toBe(1);
  expect(lastLog(worker)).toMatchObject({ level: "fatal", msg: expect.stringContaining("has records waiting") });
});

test("Redis down and restarted, and absent at a worker's start", async () => {
  const redis = await forThisTest(new RedisServer(scratch()));
  const site = await deploy({ NAMEDROP_REDIS_URL: redis.address });
  const worker = await site.startWorker();
  await redis.stop("SIGKILL");
  await worker.logged("going on with the catalog");
  const newcomer = site.start("worker");
  await newcomer.logged("waiting for a catalog");
  await site.feed(1000);
  await site.processed(1000);

  await redis.start();
  await worker.logged("in step with Redis again");
  await newcomer.logged("joined the group");
  await site.feed(1000);
  expect(await site.audit()).toEqual(EACH_ONCE);
});

test("Redis restarted empty", async () => {
  const redis = await forThisTest(new RedisServer(scratch(), { settings: () => ["appendonly no"] }));
  const site = await deploy({ NAMEDROP_REDIS_URL: redis.address });
  const worker = await site.startWorker();
  await redis.stop("SIGKILL");
  await redis.start();
  await worker.logged("has no catalog");
  const newcomer = site.start("worker");
  await newcomer.logged("waiting for a catalog");
  await site.feed(100);
  expect(await site.audit()).toEqual(EACH_ONCE);
  expect(await site.run(["tail", "--until-end"])).toContain("artist:portishead");
  expect(await ask(newcomer, "/readyz")).toMatchObject({ status: 503 });
  expect(newcomer.stderr).not.toContain("joined the group");

  await site.run(["catalog", "load", SAMPLE.catalog]);
  await newcomer.logged("joined the group");
});

test("a catalog load killed halfway", async () => {
  const site = await deploy();
  const before = await site.run(["catalog", "list"]);
  const { hostname, port } = new URL(site.variables.NAMEDROP_REDIS_URL);
  let bytes = 0;
  const cutter = createServer((client) => {
    const redis = connect(Number(port), hostname);
    redis.pipe(client.on("error", () => {}).on("close", () => redis.destroy()));
    client.on("data", (data) => {
      bytes += data.length;
      if (bytes < 4000) redis.write(data);
      else load.child.kill("SIGKILL");
    });
  });
  onTestFinished(() => void cutter.close());
  await once(cutter.listen(0, "127.0.0.1"), "listening");
  const load = site.start("catalog", "load", "-", "--redis-url", `redis://127.0.0.1:${cutter.address().port}`);
  load.child.stdin.end(readFileSync(SAMPLE.catalog, "utf8").replaceAll("portishead", "other"));
  expect(await load.status).toBe(null);

  expect(await site.run(["catalog", "list"])).toBe(before);
  await site.startWorker();
  await site.feed(100);
  expect(await site.audit()).toEqual(EACH_ONCE);
  expect(await site.run(["tail", "--until-end"])).toContain("artist:portishead");
});
