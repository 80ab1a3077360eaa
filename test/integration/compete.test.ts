import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, inject, test } from "vitest";
import { keyOf } from "../../shared/contracts/identity.ts";
import { chooseFor } from "../../shared/core/compete/split.ts";
import { createAnnotator } from "../../shared/index.ts";
import { Publisher } from "../../shared/io/kafka/publisher.ts";
import { ensureTopic } from "../../shared/io/kafka/topics.ts";
import { withStore } from "../../shared/io/redis/store.ts";
import { parseLines, ROOT, SAMPLE, until } from "../support/cli.ts";
import { Dashboard, openOutput, recordOf } from "../support/dashboard.ts";
import { Deployment } from "../support/deployment.ts";
import { shiftedModel } from "../support/models.ts";
import { scratch, scratchFile } from "../support/scratch.ts";

const month = parseLines(readFileSync(join(ROOT, "sample/month.jsonl"), "utf8"));
const oracle = await createAnnotator({ catalog: SAMPLE.catalog });

let site: Deployment;
beforeEach(async () => {
  site = new Deployment(inject("addresses"));
  await site.run(["catalog", "load", SAMPLE.catalog]);
});
afterEach(() => site.close());

async function post({ url }, path, body) {
  return (await fetch(`${url}/api/${path}`, { method: "POST", body: JSON.stringify(body) })).json();
}

/** Takes the default model for the truth. */
const verdictOn = (comment, fields = {}) => ({
  schema: 1,
  comment,
  marks: oracle.annotate({ ...comment }).mentions.map((mention) => ({ ...mention, verdict: "right" })),
  complete: true,
  ...fields,
});
const sharesOf = ({ models }) => Object.fromEntries(models.map(({ name, share }) => [name, share]));
const reported = (dashboard, holds) => until(String(holds), async () => holds(await dashboard.get("models")));
const inRedis = (work) =>
  withStore({ redisUrl: site.variables.NAMEDROP_REDIS_URL, namespace: site.name }, (store) => store.run(work));

/** All that the namespace's hashes and strings hold. */
const dump = () =>
  inRedis(async (redis) => {
    const keys = await redis.keys(`${site.name}:*`);
    return JSON.stringify(await Promise.all(keys.map((key) => redis.hgetall(key).catch(() => redis.get(key)))));
  });

test("workers split comments by the shares, and verdicts through two dashboards move them once", async () => {
  await site.run(["model", "add", scratchFile(shiftedModel("deaf", -30)), "--name", "deaf", "--share", "60"]);
  await site.run(["model", "add", scratchFile(shiftedModel("twin")), "--name", "twin", "--shadow"]);
  await site.startWorker();
  const comments = month.slice(0, 200);
  await site.produce(comments.map((comment) => ({ key: keyOf(comment), value: JSON.stringify(comment) })));
  const dashboards = await Promise.all([Dashboard.start(site), Dashboard.start(site)]);
  const output = (await site.atLeast(200, site.topics.output)).map(({ value }) => JSON.parse(String(value)));
  const lineup = [
    { version: oracle.versions.model, share: 40 },
    { version: "deaf", share: 60 },
  ];
  for (const comment of output) {
    expect(comment.versions.model).toBe(chooseFor(comment, lineup).version);
    if (comment.versions.model !== "deaf") expect(comment).toEqual(oracle.annotate(comment));
  }
  await reported(dashboards[0], ({ waiting }) => waiting === output.filter(({ spam }) => !spam).length);

  for (let round = 0; round < 40; round++) {
    const held = await Promise.all(dashboards.map((each, at) => post(each, "review/next", { reviewer: `r${at}` })));
    expect(held[0].case.key).not.toBe(held[1].case.key);
    await Promise.all(dashboards.map((each, at) => post(each, "verdicts", verdictOn(held[at].case.comment))));
  }
  await reported(dashboards[1], (report) => sharesOf(report).default === 95);
  const report = await dashboards[0].get("models");
  const [own, deaf, twin] = report.models;
  expect(report).toMatchObject({ judged: 80, counted: 80 });
  expect(sharesOf(report)).toEqual({ default: 95, deaf: 5, twin: 0 });
  expect(own.figures).toMatchObject({ precision: 1, recall: 1, mean: expect.any(Number) });
  expect(twin.figures).toEqual(own.figures);
  expect(deaf.lead.gap).toBeLessThan(-0.1);
  expect(own.history.concat(deaf.history).reduce((sum, { comments }) => sum + comments, 0)).toBe(200);
  expect(new Set(report.changes.map(({ shares }) => shares)).size).toBe(report.changes.length);

  await Promise.all(dashboards.map(({ command }) => command.stop("SIGKILL")));
  const again = await Dashboard.start(site, "--rebuild");
  await again.command.logged('"counting"');
  await again.reaches({ comments: 200 });
  expect(await again.get("models")).toMatchObject({
    judged: 80,
    waiting: report.waiting,
    models: [own, deaf, twin].map(({ history }) => ({ history: history.map(({ comments }) => ({ comments })) })),
  });

  await site.run(["model", "rollback"]);
  expect(await again.get("models")).toMatchObject({
    pinned: "deaf",
    models: [{ share: 0 }, { share: 100 }, { share: 0 }],
  });
  await post(again, "models/unpin", {});
  await reported(again, (report) => sharesOf(report).default === 95);
  expect(await site.run(["model", "list"])).toMatch(/default +\w+ +95% +80 +1\.000/);

  const judged = scratchFile(await site.run(["verdicts"]));
  const { linked } = JSON.parse(await site.run(["evaluate", "--catalog", SAMPLE.catalog, judged, "--json"]));
  expect(linked).toMatchObject({ f1: 100 });
});

test("the verdict topic is read once, bad records are reported, and erased text leaves", async () => {
  const name = `${site.name}.verdicts`;
  const topic = await ensureTopic(site.kafka, name, { partitions: 2 });
  const publisher = new Publisher(site.kafka);
  await publisher.connect();
  const send = (...values) =>
    publisher.publish(
      values.map((value) => ({ topic, key: "k", value: typeof value === "string" ? value : JSON.stringify(value) })),
    );
  const output = await openOutput(site);
  const [judged, waiting, keyed, kept] = ["judged", "waiting", "keyed", "kept"].map((id) => ({
    id,
    source: "forum",
    text: `I love Portishead, secret-${id}`,
  }));
  await output.publish([
    ...[judged, waiting, kept].map((comment) => recordOf(oracle.annotate(comment))),
    { ...recordOf(oracle.annotate(keyed)), headers: { "input-key": "theirs" } },
  ]);
  const start = () => Dashboard.start(site, "--verdict-topic", name);
  const [first, second] = await Promise.all([start(), start()]);
  await reported(first, ({ waiting }) => waiting === 4);

  const good = [verdictOn(judged), verdictOn(keyed), verdictOn(kept, { complete: false })];
  await send(...good, "{secret", verdictOn(judged, { schema: 2 }), verdictOn(judged, { completed: true }), ...good);
  await reported(second, ({ judged, refused }) => judged === 3 && refused === 3);
  expect(await site.run(["model", "list"])).toMatch(
    /offset 5: .*completed.*offset 4: .*upgrade.*offset 3: not valid JSON/s,
  );
  const backup = join(scratch(), "backup.gz");
  await site.run(["export", backup]);

  await output.publish([keyOf(judged), keyOf(waiting), "theirs"].map((key) => ({ key, value: null })));
  const secrets = async () => [...new Set((await dump()).match(/secret[-\w]*/g))];
  await until("the text to go", async () => (await secrets()).length === 1);
  await output.publish([recordOf(oracle.annotate(waiting))]);
  await send(verdictOn(judged));
  await reported(first, ({ refused }) => refused === 4);
  expect((await post(first, "verdicts", verdictOn(keyed))).error.message).toContain("erased");

  await Promise.all([first, second].map(({ command }) => command.stop()));
  await site.run(["import", backup, "--replace"]);
  expect(await secrets()).toEqual(["secret-kept"]);
  const third = await start();
  await reported(third, ({ refused, judged }) => refused === 4 && judged === 1);
  expect(parseLines(await site.run(["verdicts"]))).toMatchObject([
    { id: "kept", ignore: [{ start: 0 }, { start: 17 }] },
  ]);

  await inRedis((redis) => redis.unlink(`${site.name}:review:queue`, `${site.name}:review:verdicts`));
  await reported(third, ({ judged, refused }) => judged === 1 && refused > 4);
  expect(await secrets()).toEqual(["secret-kept"]);
  await Promise.all([publisher.close(), output.close()]);
});

test("a mistaken change of models is refused, and nothing is stored", async () => {
  const file = scratchFile(shiftedModel("rival"));
  await site.run(["model", "add", file, "--name", "rival"]);
  const before = await site.run(["model", "list", "--json"]);
  for (const [cause, ...command] of [
    ["live already, as rival", "add", file, "--name", "again"],
    ["the live ones are default, rival", "pin", "nobody"],
    ["whole percentage", "share", "rival", "0.5"],
    ["would pass 100%", "floor", "60"],
  ]) {
    expect(await site.attempt("model", ...command)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(cause),
    });
  }
  expect(await site.run(["model", "list", "--json"])).toBe(before);
  await site.run(["model", "rollback"]);
  expect(sharesOf(JSON.parse(await site.run(["model", "list", "--json"])))).toEqual({ default: 100 });
});
