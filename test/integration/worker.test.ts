import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import kafkajs from "kafkajs";
import { afterEach, beforeEach, expect, inject, test } from "vitest";
import { KafkaServer } from "../../scripts/servers/kafka.ts";
import { RedisServer } from "../../scripts/servers/redis.ts";
import { linesOf, output, parseLines, SAMPLE, toLines, until } from "../support/cli.ts";
import { Deployment } from "../support/deployment.ts";
import { scratch } from "../support/scratch.ts";

const sample = parseLines(readFileSync(SAMPLE.comments, "utf8"));
const many = (count) =>
  toLines(Array.from({ length: count }, (_, n) => ({ ...sample[n % sample.length], id: `n${n}` })));
const ids = (lines) => parseLines(lines).map(({ id }) => id);

let site: Deployment;
beforeEach(() => {
  site = new Deployment(inject("addresses"));
});
afterEach(() => site.close());

const loadSample = () => site.run(["catalog", "load", SAMPLE.catalog]);
const tail = () => site.run(["tail", "--until-end"]);

/** Sends one comment, and returns the entities that the worker finds in it. */
async function entitiesIn(comment) {
  const count = (await site.committed()) + 1;
  await site.produce([{ key: `probe-${count}`, value: JSON.stringify(comment) }]);
  await site.processed(count);
  const { mentions } = parseLines(await tail()).find(({ id }) => id === `probe-${count}`);
  return mentions.map(({ entity }) => entity).filter(Boolean);
}

test("two workers give what annotate gives, once each, while one joins and one leaves", async () => {
  const comments = many(20_000);
  await loadSample();
  const first = await site.startWorker();
  const sending = site.run(["send"], comments);
  const second = await site.startWorker();
  await sending;
  expect(await first.stop()).toBe(0);
  await site.processed(20_000);
  expect(await second.stop()).toBe(0);
  const expected = await output(["annotate", "--catalog", SAMPLE.catalog], comments);
  expect(linesOf(await tail()).sort()).toEqual(linesOf(expected).sort());
});

test("SIGTERM commits all that was published, and the next worker does the rest", async () => {
  await loadSample();
  await site.run(["send"], many(40_000));
  const worker = await site.startWorker();
  await site.processed(1);
  expect(await worker.stop()).toBe(0);
  expect(linesOf(await tail())).toHaveLength(await site.committed());

  await site.startWorker();
  await site.processed(40_000);
  expect(ids(await tail()).sort()).toEqual(ids(many(40_000)).sort());
});

test("kill -9 loses nothing", async () => {
  await loadSample();
  await site.run(["send"], many(40_000));
  const worker = await site.startWorker("--session-timeout", "6");
  await site.processed(1);
  await worker.stop("SIGKILL");
  await site.startWorker();
  await site.processed(40_000);
  expect(new Set(ids(await tail())).size).toBe(40_000);
});

test("a bad record goes to the dead-letter topic with its bytes, origin and cause, and the stream goes on", async () => {
  const values = [Buffer.from([0xff, 0xfe, 0]), "{oops", '{"id":"x"}', '{"text":"Portishead"}'];
  await loadSample();
  await site.produce(values.map((value) => ({ key: "same-partition", value })));
  await site.startWorker();
  await site.processed(4);

  const dead = await site.records(site.topics.dead);
  expect(dead.map(({ value }) => value)).toEqual(values.slice(0, 3).map((value) => Buffer.from(value)));
  const header = (name) => dead.map(({ headers }) => String(headers?.[name]));
  expect(header("error-code")).toEqual(["BAD_JSON", "BAD_JSON", "BAD_COMMENT"]);
  expect(header("origin-offset")).toEqual(["0", "1", "2"]);
  expect(header("origin-topic")).toEqual(Array(3).fill(site.topics.input));
  expect(ids(await tail())).toEqual(["same-partition"]);
});

test("an annotation too large for the output topic does not stall its partition", async () => {
  await site.admin.connect();
  const configEntries = [{ name: "max.message.bytes", value: "20000" }];
  await site.admin.createTopics({ topics: [{ topic: site.topics.output, configEntries }], waitForLeaders: false });
  await loadSample();
  await site.run(["send"], toLines([{ id: "long", text: "la ".repeat(5000) }]) + many(500));
  await site.startWorker();
  await site.processed(501);
  expect(linesOf(await tail())).toHaveLength(500);
  const dead = await site.records(site.topics.dead);
  expect(dead.map(({ key, headers }) => `${key} ${headers?.["error-code"]}`)).toEqual(["long TOO_LARGE"]);
});

test("a deletion follows its comment into a compacted topic, and timestamps are carried", async () => {
  const key = '["forum","c1"]';
  await loadSample();
  const [posted, deleted] = [60_000, 1000].map((ago) => String(Date.now() - ago));
  await site.produce([
    { key, value: '{"id":"c1","source":"forum","text":"hi"}', timestamp: posted },
    { key, value: null, timestamp: deleted },
  ]);
  await site.startWorker();
  await site.processed(2);

  const records = await site.records(site.topics.output);
  expect(records.map((record) => [String(record.key), record.value === null, record.timestamp])).toEqual([
    [key, false, posted],
    [key, true, deleted],
  ]);
  const resource = {
    type: kafkajs.ConfigResourceTypes.TOPIC,
    name: site.topics.output,
    configNames: ["cleanup.policy"],
  };
  const { resources } = await site.admin.describeConfigs({ resources: [resource], includeSynonyms: false });
  expect(resources[0].configEntries[0].configValue).toBe("compact");
});

test("a worker joins only once there is a catalog, then follows catalogs and restrictions", async () => {
  const text = "Portishead and Fleetwood Mac are my favourite bands";
  const loaded = "loaded the catalog";
  const worker = site.start("worker");
  await worker.logged("waiting for a catalog");
  expect(worker.stderr).not.toContain("joined the group");

  await site.run(["catalog", "load", "-"], readFileSync(SAMPLE.catalog, "utf8").split("\n")[0]);
  await worker.logged("joined the group");
  expect(await entitiesIn({ text })).toEqual(["artist:portishead"]);

  await loadSample();
  await worker.logged(loaded, 2);
  await site.run(["restriction", "set", "old", "born < 1980", "--source", "oldies"]);
  await worker.logged(loaded, 3);
  expect(await entitiesIn({ text, source: "oldies" })).toEqual(["artist:fleetwood-mac"]);
  expect(await entitiesIn({ text, source: "other" })).toEqual(["artist:portishead", "artist:fleetwood-mac"]);
});

test("a worker goes on while Redis is down, and catches up when it is back", async () => {
  const redis = await new RedisServer(scratch()).start();
  try {
    site.variables.NAMEDROP_REDIS_URL = redis.address;
    await loadSample();
    const worker = await site.startWorker();
    await redis.stop();
    await worker.logged("going on with the catalog");
    expect(await entitiesIn({ text: "I love Portishead" })).toEqual(["artist:portishead"]);
    await redis.start();
    await worker.logged("in step with Redis again");
  } finally {
    await redis.stop();
  }
});

test("a worker outlasts a restart of the broker", async () => {
  const broker = await new KafkaServer(scratch()).start();
  try {
    site = new Deployment({ ...inject("addresses"), NAMEDROP_KAFKA_BROKERS: broker.address });
    await loadSample();
    const worker = await site.startWorker();
    await broker.stop();
    await worker.logged("Failed to connect");
    await broker.start();
    await site.run(["send"], many(100));
    await site.processed(100);
    expect(await worker.stop()).toBe(0);
    expect(new Set(ids(await tail())).size).toBe(100);
  } finally {
    await broker.stop("SIGKILL");
  }
});

test("an idle worker writes its health file", async () => {
  const file = join(scratch(), "healthy");
  await loadSample();
  const worker = await site.startWorker("--health-file", file);
  await until("the health file", () => existsSync(file));
  expect(await worker.stop()).toBe(0);
  expect(Date.parse(readFileSync(file, "utf8"))).toBeLessThanOrEqual(Date.now());
});

test("a worker refuses to read its own output", async () => {
  const worker = site.start("worker", "--output-topic", site.topics.input);
  expect(await worker.status).toBe(1);
  expect(worker.stderr).toContain("must all differ");
});

test("tail waits for the topic, and stops at its limit", async () => {
  const reader = site.start("tail", "--limit", "3");
  await reader.logged("Waiting for a worker");
  await loadSample();
  await site.run(["send", SAMPLE.comments]);
  await site.startWorker();
  expect(await reader.status).toBe(0);
  expect(linesOf(reader.stdout)).toHaveLength(3);
});
