import { join } from "node:path";
import { expect, inject, onTestFinished, test } from "vitest";
import { linesOf, namedrop, output, parseLines, SAMPLE, toLines } from "../support/cli.ts";
import { Deployment } from "../support/deployment.ts";
import { scratch, scratchFile } from "../support/scratch.ts";
import { commentsOn, GLOVE } from "../support/topics.ts";

const mixed = (count) => ["tickets", "album", undefined].flatMap((subject) => commentsOn(subject, count, 5));
const asComments = (texts) => toLines(texts.map((text, id) => ({ id, text })));

async function trained() {
  const rows = ["tickets", "album", undefined].flatMap((subject) =>
    commentsOn(subject, 10).map((text) => `${text},${subject ?? "none"}\n`),
  );
  const model = join(scratch(), "topics.model");
  const files = [
    "--labels",
    scratchFile(`text,label\n${rows.join("")}`, "labels.csv"),
    "--vectors",
    scratchFile(GLOVE),
  ];
  const unlabelled = asComments([...mixed(50), ...commentsOn(undefined, 850, 9)]);
  const summary = await output(["topics", "train", ...files, "--unlabelled", "-", "--out", model], unlabelled);
  return { model, summary };
}

test("a trained model gives the same topics on one thread and on several", async () => {
  const { model, summary } = await trained();
  expect(summary).toMatch(/^tickets +0 +10 +0\.\d+ +[45](\.\d)?%$/m);
  const comments = asComments(mixed(15_000));
  const annotate = (threads) => output(["annotate", "--threads", threads], comments, { NAMEDROP_TOPICS: model });
  const one = await annotate("1");
  expect((await annotate("3")) === one).toBe(true);
  const best = parseLines(one).map(({ topics }) => topics[0]?.id);
  expect([best[0], best[15_000], best[30_000]]).toEqual(["tickets", "album", undefined]);
});

test("a worker gives the topics that annotate gives, and does not start with a bad model", async () => {
  const site = new Deployment(inject("addresses"));
  onTestFinished(() => site.close());
  const refused = await site.attempt("worker", "--topics", SAMPLE.catalog);
  expect([refused.status, refused.stderr]).toEqual([1, expect.stringContaining("not a topic model")]);

  const { model } = await trained();
  const comments = asComments(mixed(10));
  await site.run(["catalog", "load", SAMPLE.catalog]);
  await site.startWorker("--topics", model);
  await site.run(["send"], comments);
  await site.processed(30);
  const expected = await output(["annotate", "--catalog", SAMPLE.catalog, "--topics", model], comments);
  expect(expected).toContain('"topics":[{"id":"album"');
  expect(linesOf(await site.run(["tail", "--until-end"])).sort()).toEqual(linesOf(expected).sort());
});

test("training says what it lacks, and never overwrites its input", async () => {
  const vectors = scratchFile(GLOVE);
  for (const [args, message] of [
    [[], "give --labels FILE, --taxonomy FILE, or both"],
    [["--taxonomy", "music", "--vectors", vectors, "--out", vectors], "is the input too"],
    [["--taxonomy", "music", "--vectors", vectors, "--coverage", "most"], "--coverage is all or some"],
  ]) {
    const { status, stderr } = await namedrop(["topics", "train", ...args]);
    expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  }
});
