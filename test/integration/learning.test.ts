import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { namedrop, output, parseLines, ROOT, SAMPLE, toLines } from "../support/cli.ts";
import { scratch, scratchFile } from "../support/scratch.ts";

const MONTH = join(ROOT, "sample/month.jsonl");
const CASES = { catalog: join(ROOT, "test/cases/catalog.jsonl"), labels: join(ROOT, "test/cases/basics.jsonl") };
const BANDS = toLines([{ text: "Portishead and Fleetwood Mac are my favourite bands" }]);
const entities = (stdout) => parseLines(stdout).flatMap(({ mentions }) => mentions.map(({ entity }) => entity));

let labelled: string;
beforeAll(async () => {
  labelled = await output(["annotate", "--catalog", SAMPLE.catalog, MONTH]);
});

async function train(...args: string[]) {
  const model = join(scratch(), "model.json");
  await output(["train", "--catalog", SAMPLE.catalog, "--out", model, ...args]);
  return model;
}

test("training is seeded, and its model annotates under its own version", async () => {
  const labels = scratchFile(labelled, "labelled.jsonl");
  const [model, again] = await Promise.all([train(labels), train(labels)]);
  expect(readFileSync(again, "utf8")).toBe(readFileSync(model, "utf8"));

  const { version, scores } = JSON.parse(readFileSync(model, "utf8"));
  expect(scores.crossValidation.f1).toBeGreaterThan(80);
  const annotated = await output(["annotate", "--catalog", SAMPLE.catalog, "--model", model], BANDS);
  expect(entities(annotated)).toEqual(["artist:portishead", "artist:fleetwood-mac"]);
  expect(parseLines(annotated)[0].versions.model).toBe(version);
});

test("a model can be trained with no labels", async () => {
  const model = await train("--unlabelled", MONTH);
  const annotated = await output(["annotate", "--catalog", SAMPLE.catalog, "--model", model], BANDS);
  expect(entities(annotated)).toEqual(["artist:portishead", "artist:fleetwood-mac"]);
});

test("too few labels are refused", async () => {
  const out = join(scratch(), "model.json");
  const { status, stderr } = await namedrop(["train", "--catalog", CASES.catalog, CASES.labels, "--out", out]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("training needs 50 mentions")]);
});

test.each([
  ["other features", (model) => ({ ...model, features: model.features.toReversed() }), "trained on other features"],
  ["a newer format", (model) => ({ ...model, format: 99 }), "format 99"],
  ["weights cut short", (model) => ({ ...model, svm: { ...model.svm, weights: "AAAAAA==" } }), "svm.weights"],
])("a model with %s is refused", async (_, change, cause) => {
  const shipped = JSON.parse(readFileSync(join(ROOT, "shared/domains/music/model.json"), "utf8"));
  const model = scratchFile(JSON.stringify(change(shipped)), "model.json");
  const { status, stderr } = await namedrop(["annotate", "--model", model], BANDS);
  expect([status, stderr]).toEqual([1, expect.stringContaining(cause)]);
});

test("evaluate scores, lists errors by kind and plots", async () => {
  const cases = parseLines(readFileSync(CASES.labels, "utf8"));
  const unmarked = { text: "Portishead are my favourite band", mentions: [] };
  const labels = scratchFile(toLines([...cases, unmarked]), "labels.jsonl");
  const [errors, plot] = ["errors.jsonl", "curve.svg"].map((name) => join(scratch(), name));
  const args = ["evaluate", "--catalog", CASES.catalog, labels, "--json", "--errors", errors, "--plot", plot];
  const { linked } = JSON.parse(await output(args));
  expect(linked).toEqual({ precision: 91.7, recall: 100, f1: 95.7, mentions: 11 });
  expect(parseLines(readFileSync(errors, "utf8"))).toMatchObject([{ kind: "not a mention", surface: "Portishead" }]);
  expect(readFileSync(plot, "utf8")).toMatch(/^<svg.*<polyline/s);
});

test("catalog learn finds who goes with a page", async () => {
  const artist = (name, popularity) => ({ id: name, type: "artist", name, popularity });
  const rows = [artist("Glass Harbour", 0.6), artist("Ingrid Valtonen", 0.2), artist("Ingrid Michaelson", 0.7)];
  const catalog = scratchFile(toLines(rows), "catalog.jsonl");
  const post = (text) => ({ text, about: "Glass Harbour" });
  const forum = Array.from({ length: 40 }, (_, at) => post(`day ${at} of wishing that Ingrid Valtonen would tour`));
  const usage = join(scratch(), "usage.json.gz");
  await output(["catalog", "learn", "--catalog", catalog, scratchFile(toLines(forum), "forum.jsonl"), "--out", usage]);

  const annotate = (...args) =>
    output(["annotate", "--catalog", catalog, ...args], toLines([post("I love Ingrid's voice")]));
  expect(entities(await annotate())).not.toContain("Ingrid Valtonen");
  expect(entities(await annotate("--usage", usage))).toEqual(["Ingrid Valtonen"]);
});
