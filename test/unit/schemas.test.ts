import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { messageSchemas } from "../../scripts/message-schemas.ts";
import { topicsOf } from "../../shared/contracts/read-annotated.ts";
import { createAnnotator } from "../../shared/index.ts";
import { packagePath } from "../../shared/io/package-path.ts";
import { parseLines, SAMPLE } from "../support/cli.ts";

const published = (name) => JSON.parse(readFileSync(packagePath(`schemas/${name}`), "utf8"));
const validator = (name) => new Ajv2020({ allowUnionTypes: true }).compile(published(name));
const rowsOf = (path) => parseLines(readFileSync(path, "utf8"));

test.each(Object.entries(messageSchemas()))("%s is what `npm run docs` writes", (name, schema) => {
  expect(published(name)).toEqual(schema);
});

test("the sample and its annotations meet the schemas, and broken messages do not", async () => {
  const annotator = await createAnnotator({ catalog: SAMPLE.catalog, explain: true });
  const comments = rowsOf(SAMPLE.comments);
  for (const [name, messages, broken] of [
    ["entity.json", rowsOf(SAMPLE.catalog), { type: "two words" }],
    ["comment.json", [...comments, { text: "", id: 7, createdAt: 1709287200 }], { text: null }],
    ["annotated-comment.json", comments.map((comment) => annotator.annotate(comment)), { mentions: [{}] }],
  ]) {
    const isValid = validator(name);
    expect(messages.filter((message) => !isValid(message))).toEqual([]);
    expect(isValid({ ...messages[0], ...broken })).toBe(false);
  }
});

test("`topics` is checked and counted only when `versions.topics` is there", async () => {
  const annotator = await createAnnotator({ catalog: SAMPLE.catalog });
  const isValid = validator("annotated-comment.json");
  const topics = [{ id: "tickets", score: 0.9 }];
  for (const own of ["news", { a: 1 }, null, topics]) {
    const comment = annotator.annotate({ text: "hi", topics: own });
    expect([isValid(comment), comment.topics, topicsOf(comment)]).toEqual([true, own, []]);
  }
  const ours = { ...annotator.annotate({ text: "hi" }), topics, versions: { ...annotator.versions, topics: "t1" } };
  expect([isValid(ours), topicsOf(ours)]).toEqual([true, topics]);
  expect(isValid({ ...ours, topics: "news" })).toBe(false);
});
