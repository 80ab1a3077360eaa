import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { linesOf, namedrop, output, parseLines, ROOT, SAMPLE, toLines } from "../support/cli.ts";
import { Deployment } from "../support/deployment.ts";
import { scratch, scratchFile } from "../support/scratch.ts";

const NEW = { id: "new", text: "Kestrel Vane - Hollow Lanterns (Official Video)" };
const ANNOTATE = ["annotate", "--catalog", SAMPLE.catalog];

test("a worker with --unknown gives what annotate gives", async () => {
  const site = new Deployment(inject("addresses"));
  try {
    await site.run(["catalog", "load", SAMPLE.catalog]);
    await site.startWorker("--unknown");
    await site.run(["send"], toLines([NEW]));
    await site.processed(1);
    const expected = await output([...ANNOTATE, "--unknown"], toLines([NEW]));
    expect(parseLines(expected)[0].mentions.map(({ entity }) => entity)).toEqual([null, null]);
    expect(await site.run(["tail", "--until-end"])).toBe(expected);
  } finally {
    await site.close();
  }
});

test("threads find the same unknown names", async () => {
  const comments = toLines(Array.from({ length: 20_000 }, () => NEW));
  const lines = linesOf(await output([...ANNOTATE, "--unknown", "--threads", "2"], comments));
  expect([lines.length, new Set(lines).size]).toEqual([20_000, 1]);
  expect(lines[0]).toContain('"entity":null');
});

test("a tagger trained with no labels finds a new name where known ones stood, and is seeded", async () => {
  const train = async () => {
    const out = join(scratch(), "tagger.json.gz");
    await output([
      "train",
      "--unknown",
      "--catalog",
      SAMPLE.catalog,
      "--unlabelled",
      join(ROOT, "sample/month.jsonl"),
      "--out",
      out,
    ]);
    return out;
  };
  const [tagger, again] = await Promise.all([train(), train()]);
  expect(readFileSync(again).equals(readFileSync(tagger))).toBe(true);
  const month = parseLines(await output([...ANNOTATE, join(ROOT, "sample/month.jsonl")]));
  const renamed = month
    .filter(({ mentions }) => mentions.length === 1 && mentions[0].type === "artist")
    .map(({ text, mentions: [{ start, end }] }) => ({ text: `${text.slice(0, start)}Kestrel Vane${text.slice(end)}` }));
  const annotated = parseLines(await output([...ANNOTATE, "--tagger", tagger], toLines(renamed)));
  const found = annotated.filter(({ mentions }) =>
    mentions.some(({ name, type }) => name === "Kestrel Vane" && type === "artist"),
  );
  expect(found.length).toBeGreaterThan(renamed.length * 0.8);
});

test("evaluate reports on unknown names, and train refuses too few labels", async () => {
  const labels = scratchFile(toLines([{ ...NEW, mentions: [{ start: 0, end: 12, type: "artist" }] }]), "labels.jsonl");
  expect(await output(["evaluate", "--unknown", "--catalog", SAMPLE.catalog, labels])).toContain(
    "Of 1 names that the catalog lacks: 100.0% found",
  );
  const { status, stderr } = await namedrop(["train", "--unknown", "--catalog", SAMPLE.catalog, labels]);
  expect([status === 0, stderr]).toEqual([false, expect.stringContaining("needs 20 mentions")]);
});
