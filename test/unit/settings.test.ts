import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { settingsPage } from "../../scripts/settings-page.ts";
import { chartQuery } from "../../shared/contracts/charts.ts";
import { readSettings } from "../../shared/contracts/settings.ts";
import { validate } from "../../shared/contracts/validate.ts";

test("a flag beats a variable, which beats the default", () => {
  const variables = { NAMEDROP_GROUP: "variable", NAMEDROP_INPUT_TOPIC: "variable", NAMEDROP_NAMESPACE: "" };
  const settings = readSettings(["group", "inputTopic", "namespace"], { group: "flag" }, variables);
  expect(settings).toEqual({ group: "flag", inputTopic: "variable", namespace: "namedrop" });
});

test("variables hold lists, switches and numbers", () => {
  const variables = {
    NAMEDROP_KAFKA_BROKERS: "a:1, b:2",
    NAMEDROP_CATALOG: "x, y",
    NAMEDROP_NAIVE: "false",
    NAMEDROP_THRESHOLD: "0",
  };
  const settings = readSettings(["kafkaBrokers", "catalog", "naive", "threshold"], {}, variables);
  expect(settings).toMatchObject({ kafkaBrokers: ["a:1", "b:2"], catalog: ["x", "y"], naive: false, threshold: 0 });
});

test("a bad value is named by where it came from", () => {
  expect(() => readSettings(["threshold"], { threshold: "1.5" }, {})).toThrow(/^--threshold: /);
  expect(() => readSettings(["redisUrl"], {}, { NAMEDROP_REDIS_URL: "localhost" })).toThrow(/^NAMEDROP_REDIS_URL: /);
});

test("a number out of range is told the range", () => {
  expect(() => readSettings(["threshold"], { threshold: "1.5" }, {})).toThrow("from 0 to 1");
  expect(() => readSettings(["threads"], { threads: "0" }, {})).toThrow("a whole number, 1 or more");
  expect(() => validate(chartQuery, { limit: "0" }, "BAD_QUERY")).toThrow("a whole number from 1 to 1000000");
});

test("the reference page is current (npm run docs)", () => {
  expect(readFileSync(new URL("../../docs/settings.md", import.meta.url), "utf8")).toBe(settingsPage());
});
