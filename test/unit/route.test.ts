import { expect, onTestFinished, test, vi } from "vitest";
import { processBatch } from "../../services/worker/batch.ts";
import { atLeastOnce } from "../../services/worker/delivery.ts";
import { routeRecord } from "../../services/worker/route.ts";

const route = {
  topic: "comments",
  partition: 3,
  output: { name: "mentions", maxBytes: 2000 },
  deadLetters: { name: "dead", maxBytes: 2000 },
  annotator: { annotate: (comment) => comment },
  now: 5000,
};

const record = (key, value, timestamp = "1000") => ({
  key: key && Buffer.from(key),
  value: value && Buffer.from(JSON.stringify(value)),
  offset: "7",
  timestamp,
});

test.each([
  ["source and id", "other", { id: "c1", source: "forum" }, '["forum","c1"]'],
  ["the id alone", null, { id: "c1" }, "c1"],
  ["the input's key", "k", {}, "k"],
  ["the identity in the input's key", '["forum","c1"]', {}, '["forum","c1"]'],
  ["a binary key", [0xff, 0x01], {}, "ff01"],
  ["the record's place", null, {}, "comments/3/7"],
])("the output's key is made of %s", (_, key, fields, expected) => {
  expect(routeRecord(record(key, { text: "", ...fields }), route).key).toBe(expected);
});

test("a comment that changes key says which it had", () => {
  expect(routeRecord(record("k", { text: "", source: "s" }), route).headers).toEqual({ "input-key": Buffer.from("k") });
});

test("a timestamp in the future is not carried", () => {
  expect(routeRecord(record("k", { text: "" }, "9000"), route).timestamp).toBeUndefined();
});

test("a deletion without a key is a dead letter", () => {
  expect(routeRecord(record(null, null), route).topic).toBe(route.deadLetters);
});

test("a fault in annotation is a dead letter", () => {
  const annotator = { annotate: () => JSON.parse("") };
  expect(routeRecord(record("k", { text: "" }), { ...route, annotator }).headers?.["error-code"]).toBe("INTERNAL");
});

test("a dead letter too large for its topic keeps its origin", () => {
  const { value, headers } = routeRecord(record("k", { text: "x".repeat(3000) }), route);
  expect(value).toBe("");
  expect(headers).toMatchObject({ "error-code": "TOO_LARGE", "origin-offset": "7", "omitted-bytes": "3011" });
});

function batchOf(count, steps) {
  return {
    batch: { messages: Array(count).fill(record("k", { text: "" })) },
    resolveOffset: () => {},
    commitOffsetsIfNecessary: async () => steps.push("commit"),
    heartbeat: async () => steps.push("heartbeat"),
  };
}

test("a slow batch is published, committed and heartbeaten in slices", async () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const steps = [];
  const annotator = { annotate: () => vi.advanceTimersByTime(300) && {} };
  const publisher = { publish: async (records) => steps.push(records.length) };
  await processBatch(batchOf(3, steps), { ...route, annotator }, atLeastOnce(publisher));
  expect(steps).toEqual([2, "commit", "heartbeat", 1, "commit", "heartbeat"]);
});

test("what could not be published is not committed", async () => {
  const steps = [];
  const publisher = { publish: () => Promise.reject(new Error("refused")) };
  await expect(processBatch(batchOf(1, steps), route, atLeastOnce(publisher))).rejects.toThrow("refused");
  expect(steps).toEqual([]);
});
