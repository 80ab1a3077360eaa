import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, inject, onTestFinished, test } from "vitest";
import { namedrop, output, parseLines, ROOT, toLines } from "../support/cli.ts";
import { Deployment } from "../support/deployment.ts";
import { scratch, scratchFile } from "../support/scratch.ts";

const [roster, reddit] = ["roster.csv", "reddit.json"].map((name) => join(ROOT, "sample/tutorial", name));
const status = (id, visibility, text = "I love Portishead") => ({ id, visibility, content: `<p>${text}</p>` });

test("the tutorial's files give a chart, by a settings file", async () => {
  const settings = scratchFile(JSON.stringify({ catalog: roster, format: "reddit" }));
  const { stdout, stderr } = await namedrop(["annotate", "--settings", settings, "--chart", reddit]);
  expect(stdout).toMatch(/^1 +Portishead +artist +4 /m);
  expect(stderr).toContain("Skipped 1 deleted post");
});

test("a post made private later in a file is withdrawn, and one that always was is never printed", async () => {
  const input = toLines([status("1", "public"), status("2", "direct"), status("1", "private")]);
  const annotate = (...args) => output(["annotate", "--format", "mastodon", ...args], input);
  expect(parseLines(await annotate())).toMatchObject([{ id: "1" }, { id: "1", text: "", deleted: true, mentions: [] }]);
  expect(await annotate("--chart")).toContain("is empty");
});

test("import writes a catalog that reads like its source, or nothing", async () => {
  const file = join(scratch(), "catalog.jsonl.gz");
  const failed = await namedrop(["catalog", "import", scratchFile("name,released\nA,soon"), "--output", file]);
  expect([failed.status, existsSync(file)]).toEqual([1, false]);
  await output(["catalog", "import", roster, "--output", file]);
  expect(await output(["catalog", "import", file])).toBe(gunzipSync(readFileSync(file)).toString());
});

test("stats and search show a file or what Redis holds, with its risky names", async () => {
  const deployment = new Deployment(inject("addresses"));
  await deployment.run(["catalog", "load", roster]);
  const stats = await deployment.run(["catalog", "stats", "--json"]);
  expect(stats).toBe(await output(["catalog", "stats", "--json", roster]));
  expect(JSON.parse(stats)).toMatchObject({ types: { artist: 3, album: 2, track: 4 }, riskiest: [{ name: "Smile" }] });
  expect(await deployment.run(["catalog", "search", "SMILE"])).toMatch(/Smile +track +Lily Allen +name +everyday word/);
  expect(await deployment.run(["catalog", "search", "portis"])).toContain("artist:portishead");
});

test("through Kafka, raw and sent payloads agree, and private ones only erase", async () => {
  const deployment = new Deployment(inject("addresses"));
  onTestFinished(() => deployment.close());
  const secret = JSON.stringify(status("1", "direct", "secret"));
  const values = [JSON.stringify(status("1", "public")), secret, secret.slice(0, -1)];
  await deployment.run(["catalog", "load", roster]);
  await deployment.produce(values.map((value) => ({ key: "k", value })));
  await deployment.run(
    ["send", "--format", "mastodon"],
    toLines([status("2", "public"), status("2", "private", "secret")]),
  );
  await deployment.startWorker("--format", "mastodon");

  const records = await deployment.atLeast(4, deployment.topics.output);
  for (const id of ["1", "2"]) {
    const history = records.filter(({ key }) => String(key) === `["mastodon","${id}"]`);
    expect(history.map(({ value }) => value && JSON.parse(String(value)).text)).toEqual(["I love Portishead", null]);
  }
  const [letter] = await deployment.atLeast(1, deployment.topics.dead);
  expect([letter.value, ...Object.values(letter.headers)].join()).not.toContain("secret");
});

test("every command's help has an example", async () => {
  for (const waiting = [[]]; waiting.length > 0; ) {
    const command = waiting.pop();
    const help = await output([...command, "--help"]);
    expect(help).toMatch(/Example:\n.*namedrop/);
    const listed = (help.split("Commands:")[1] ?? "").split("Example:")[0].match(/(?<=^ {2})[a-z-]+/gm) ?? [];
    waiting.push(...listed.filter((name) => name !== "help").map((name) => [...command, name]));
  }
});

test.each([
  ["anotate", "annotate"],
  ["annotate --treshold 1", "--threshold"],
  ["catalog stat", "stats"],
  ["search smile", "catalog search"],
])("%s suggests %s", async (typed, meant) => {
  const { status, stderr } = await namedrop(typed.split(" "));
  expect([status, stderr]).toEqual([1, expect.stringContaining(`Did you mean ${meant}?`)]);
});
