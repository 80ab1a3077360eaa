import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import kafkajs from "kafkajs";
import { afterEach, beforeEach, expect, inject, test } from "vitest";
import { linesOf, output, parseLines, ROOT, SAMPLE, toLines, until } from "../support/cli.ts";
import { Deployment, numbered } from "../support/deployment.ts";
import { ask } from "../support/faults.ts";
import { scratch } from "../support/scratch.ts";

const many = (count) => toLines(numbered(count));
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
  const comments = many(5000);
  await loadSample();
  const first = await site.startWorker();
  const sending = site.run(["send"], comments);
  const second = await site.startWorker();
  await sending;
  expect(await first.stop()).toBe(0);
  await site.processed(5000);
  expect(await second.stop()).toBe(0);
  const expected = await output(["annotate", "--catalog", SAMPLE.catalog], comments);
  expect(linesOf(await tail()).sort()).toEqual(linesOf(expected).sort());
});

test("SIGTERM commits all that was published, and the next worker does the rest", async () => {
  await loadSample();
  await site.run(["send"], many(20_000));
  const worker = await site.startWorker();
  await site.processed(1);
  expect(await worker.stop()).toBe(0);
  expect(linesOf(await tail())).toHaveLength(await site.committed());

  await site.startWorker();
  await site.processed(20_000);
  expect(ids(await tail()).sort()).toEqual(ids(many(20_000)).sort());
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

  const records = await site.atLeast(2, site.topics.output);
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

test("a deletion under its producer's own key finds its comment, even through another worker", async () => {
  await loadSample();
  await site.produce([
    { partition: 0, key: "c1", value: '{"id":"c1","source":"forum","text":"erase me"}' },
    { partition: 1, key: '{"id":7}', value: '{"id":7,"source":"blog","text":"me too"}' },
    { partition: 1, key: '{"id":8}', value: '{"id":8,"source":"blog","text":"keep me"}' },
  ]);
  const first = await site.startWorker();
  await site.processed(3);
  await first.stop();
  await site.produce([
    { partition: 0, key: "c1", value: null },
    { partition: 1, key: '{"id":7}', value: null },
  ]);
  await site.startWorker();

  const compacted = new Map((await site.atLeast(7, site.topics.output)).map(({ key, value }) => [String(key), value]));
  expect([...compacted.values()].filter(Boolean).map((value) => JSON.parse(String(value)).text)).toEqual(["keep me"]);
});

test("the monitor gives readiness and metrics, and the log holds no comment text", async () => {
  const worker = site.start("worker", "--monitor-port", "0", "--log-level", "debug");
  expect(await ask(worker, "/healthz")).toMatchObject({ status: 200 });
  expect(await ask(worker, "/readyz")).toEqual({ status: 503, text: "waiting for a catalog\n" });
  await loadSample();
  const spam = "Check out my channel and subscribe! Free money at http://spam.example/win";
  const values = [{ text: "I love Portishead, xyzzy" }, { text: spam }, { text: "xyzzy", createdAt: "xyzzy" }];
  await site.produce([...values.map((value) => JSON.stringify(value)), "{xyzzy"].map((value) => ({ key: "k", value })));
  await until("the count", async () => (await ask(worker, "/metrics")).text.includes("namedrop_records_total 4"));

  expect(await ask(worker, "/readyz")).toMatchObject({ status: 200 });
  const { text } = await ask(worker, "/metrics");
  expect(linesOf(text)).toEqual(
    expect.arrayContaining([
      "namedrop_ready 1",
      "namedrop_comments_total 2",
      "namedrop_spam_total 1",
      'namedrop_dead_letters_total{code="BAD_JSON"} 1',
      "namedrop_latency_seconds_count 4",
      'namedrop_lag{partition="3"} 0',
      expect.stringMatching(/^namedrop_versions_info\{schema="1",catalog="\w+"/),
    ]),
  );
  for (const name of readFileSync(join(ROOT, "docs/alerts.yml"), "utf8").match(/namedrop_\w+/g) ?? []) {
    expect(text).toContain(`\n${name}`);
  }
  expect(parseLines(worker.stderr).length).toBeGreaterThan(3);
  expect(worker.stderr).not.toContain("xyzzy");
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
