import { expect, test } from "vitest";
import { routeRecord } from "../../services/worker/route.ts";

const route = {
  topic: "comments",
  partition: 3,
  output: { name: "mentions", maxBytes: 2000 },
  deadLetters: { name: "dead", maxBytes: 2000 },
  annotator: { annotate: (comment) => comment },
  now: 5000,
};

const routeOne = (...given) => [...routeRecord(...given)][0];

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
  expect(routeOne(record(key, { text: "", ...fields }), route).key).toBe(expected);
});

test("a comment that changes key says which it had", () => {
  expect(routeOne(record("k", { text: "", source: "s" }), route).headers).toEqual({ "input-key": Buffer.from("k") });
});

test("a timestamp in the future is not carried", () => {
  expect(routeOne(record("k", { text: "" }, "9000"), route).timestamp).toBeUndefined();
});

test("a deletion without a key is a dead letter", () => {
  expect(routeOne(record(null, null), route).topic).toBe(route.deadLetters);
});

test("a fault in annotation is a dead letter", () => {
  const annotator = { annotate: () => JSON.parse("") };
  expect(routeOne(record("k", { text: "" }), { ...route, annotator }).headers?.["error-code"]).toBe("INTERNAL");
});

test("a dead letter too large for its topic keeps its origin", () => {
  const { value, headers } = routeOne(record("k", { text: "x".repeat(3000) }), route);
  expect(value).toBe("");
  expect(headers).toMatchObject({ "error-code": "TOO_LARGE", "origin-offset": "7", "omitted-bytes": "3011" });
});
