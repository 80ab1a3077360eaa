import { execFile } from "node:child_process";
import { promisify } from "node:util";
import kafkajs from "kafkajs";
import { afterEach, beforeEach, expect, inject, test, vi } from "vitest";
import { javaArguments } from "../../scripts/servers/kafka.ts";
import { ensure, KCAT } from "../../scripts/servers/prerequisites.ts";
import { partitionOf } from "../../shared/io/kafka/partition.ts";
import { createProducer } from "../../shared/io/kafka/publisher.ts";
import { ensureTopic, topicSettings } from "../../shared/io/kafka/topics.ts";
import { parseLines, SAMPLE, until } from "../support/cli.ts";
import { Deployment, numbered } from "../support/deployment.ts";

let site: Deployment;
beforeEach(async () => {
  site = new Deployment(inject("addresses"));
  await site.run(["catalog", "load", SAMPLE.catalog]);
  await site.admin.connect();
});
afterEach(() => site.close());

const comment = (id, text = "Portishead") => ({ key: id, value: JSON.stringify({ id, text }) });
const keys = (records) => records.map(({ key }) => String(key)).sort();
const deadLetters = async (...args) => parseLines(await site.run(["dead-letters", "list", ...args]));

async function limit(topic, bytes) {
  await ensureTopic(site.kafka, topic, { partitions: 4 });
  const configEntries = [{ name: "max.message.bytes", value: String(bytes) }];
  const resources = [{ type: kafkajs.ConfigResourceTypes.TOPIC, name: topic, configEntries }];
  await site.admin.alterConfigs({ validateOnly: false, resources });
  await until("the limit", async () => (await topicSettings(site.admin, topic))?.["max.message.bytes"] === `${bytes}`);
}

const PRODUCERS = {
  kcat: (brokers, topic, codec) => {
    ensure(KCAT);
    return [
      "kcat",
      "-P",
      "-b",
      brokers,
      "-t",
      topic,
      "-z",
      codec,
      "-K",
      "\t",
      "-X",
      "partitioner=murmur2_random",
      "-X",
      "linger.ms=200",
    ];
  },
  "the Java producer": (brokers, topic, codec) => [
    ...["java", ...javaArguments(), "org.apache.kafka.tools.ConsoleProducer", "--bootstrap-server", brokers],
    ...["--topic", topic, "--compression-codec", codec, "--batch-size", "500000", "--property", "parse.key=true"],
  ],
};

test.each(Object.keys(PRODUCERS))("input from %s in gzip, snappy, LZ4 and zstd", async (name) => {
  await site.startWorker();
  for (const codec of ["gzip", "snappy", "lz4", "zstd"]) {
    const [program, ...args] = PRODUCERS[name](site.variables.NAMEDROP_KAFKA_BROKERS, site.topics.input, codec);
    const producing = promisify(execFile)(program, args);
    // Enough for a batch to span several of a codec's blocks.
    const lines = numbered(3000, site.fed).map((comment) => `${comment.id}\t${JSON.stringify(comment)}\n`);
    producing.child.stdin?.end(lines.join(""));
    await producing;
    site.fed += lines.length;
  }
  expect(await site.audit()).toEqual({ lost: 0, doubled: 0 });

  // A producer that doubts the broker sends plain batches without a word.
  const codecs = [1, 2, 3, 4].map((type) => vi.spyOn(kafkajs.CompressionCodecs, type).mockClear());
  await site.records(site.topics.input);
  expect(codecs.map(({ mock }) => mock.calls.length > 0)).toEqual([true, true, true, true]);

  const shares = [0, 0, 0, 0];
  for (const { id } of numbered(site.fed)) shares[partitionOf(id, 4)]++;
  for (const { partition, high } of await site.admin.fetchTopicOffsets(site.topics.input)) {
    expect(Number(high)).toBe(shares[partition]);
  }
});

test("transactional input: aborted records are left out, however transactions overlap", async () => {
  const topic = site.topics.input;
  await ensureTopic(site.kafka, topic, { partitions: 1 });
  const producers = ["a", "b", "c"].map((name) => createProducer(site.kafka, { transactionalId: site.name + name }));
  await Promise.all(producers.map((producer) => producer.connect()));
  const [outer, inner, kept] = await Promise.all(producers.map((producer) => producer.transaction()));
  await outer.send({ topic, messages: [comment("outer-1")] });
  await kept.send({ topic, messages: [comment("kept-1")] });
  await inner.send({ topic, messages: [comment("inner")] });
  await inner.abort();
  await outer.send({ topic, messages: [comment("outer-2")] });
  // Its offset varies, since the broker writes an abort's marker after it answers.
  const [last] = await kept.send({ topic, messages: [comment("kept-2")] });
  await kept.commit();
  await outer.abort();
  await Promise.all(producers.map((producer) => producer.disconnect()));

  await site.startWorker();
  await site.processed(Number(last.baseOffset) + 1);
  expect(keys(await site.atLeast(2, site.topics.output))).toEqual(["kept-1", "kept-2"]);
});

test("a bad record goes to the dead-letter topic with its bytes, origin and cause, and the stream goes on", async () => {
  const values = [
    Buffer.from([0xff, 0xfe, 0]),
    "{oops",
    '{"id":"x"}',
    `{"text":"","deep":${"[".repeat(100_000)}${"]".repeat(100_000)}}`,
    JSON.stringify({ text: "la ".repeat(400_000) }),
    '{"text":"Portishead"}',
  ];
  await site.produce(values.map((value) => ({ key: "same-partition", value })));
  await site.startWorker();

  const dead = await site.atLeast(5, site.topics.dead);
  expect(dead.map(({ value }, at) => value?.equals(Buffer.from(values[at])))).toEqual(Array(5).fill(true));
  expect(keys(await site.atLeast(1, site.topics.output))).toEqual(["same-partition"]);
  const topic = site.topics.input;
  expect(await deadLetters()).toMatchObject([
    { topic, offset: 0, code: "BAD_JSON", valueBase64: "//4A" },
    { topic, offset: 1, code: "BAD_JSON", key: "same-partition", value: "{oops" },
    { topic, offset: 2, code: "BAD_COMMENT", cause: expect.stringContaining("text") },
    { topic, offset: 3, code: "TOO_LARGE", cause: expect.stringContaining("nest") },
    { topic, offset: 4, code: "TOO_LARGE", cause: expect.stringContaining("characters") },
  ]);
  expect(await deadLetters("--code", "bad_json")).toHaveLength(2);
});

test("a post of 100,000 characters, all of it names, is ordinary", async () => {
  const text = "I love Portishead. ".repeat(5300);
  await site.produce([comment("long", text)]);
  await site.startWorker();
  const [{ value }] = await site.atLeast(1, site.topics.output);
  expect(JSON.parse(String(value)).mentions.length).toBeGreaterThan(5000);
});

test("output too large for the broker, whose limit falls while the worker runs, does not stall its partition", async () => {
  await site.startWorker();
  await limit(site.topics.output, 20_000);
  await site.produce([comment("long", "la ".repeat(5000))]);
  await site.feed(500);
  await site.processed(501);
  expect(await site.audit()).toEqual({ lost: 0, doubled: 0 });
  await site.atLeast(1, site.topics.dead);
  expect(await deadLetters()).toMatchObject([{ key: "long", code: "TOO_LARGE" }]);
});

test("dead letters are sent again once, and not over a later edit or deletion", async () => {
  const long = "la ".repeat(5000);
  await limit(site.topics.output, 20_000);
  await limit(site.topics.dead, 20_000);
  await site.produce([
    comment("copied", long),
    comment("omitted", long + long),
    comment("edited", long),
    comment("edited", "shorter"),
    comment("deleted", long),
    { key: "deleted", value: null },
  ]);
  const worker = await site.startWorker();
  await site.atLeast(4, site.topics.dead);
  await site.processed(6);
  await worker.stop();

  await limit(site.topics.output, 1_000_000);
  expect((await site.attempt("dead-letters", "resend")).stderr).toMatch(/Sent 2 dead letters.*\nLeft 2 already/);
  expect((await site.attempt("dead-letters", "resend")).stderr).toContain("Sent 0 dead letters");
  await site.startWorker();
  const records = await site.atLeast(4, site.topics.output);
  const texts = records.map(({ key, value }) => [String(key), value && JSON.parse(String(value)).text]);
  expect(Object.fromEntries(texts)).toEqual({ copied: long, omitted: long + long, edited: "shorter", deleted: null });
});
