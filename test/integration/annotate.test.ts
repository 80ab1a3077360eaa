import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { namedrop, output, parseLines, SAMPLE, toLines } from "../support/cli.ts";
import { scratch, scratchFile } from "../support/scratch.ts";

const bands = toLines([{ text: "Portishead and Fleetwood Mac are my favourite bands" }]);
const entities = (stdout) => parseLines(stdout)[0].mentions.map(({ entity }) => entity);

test("without a catalog it uses the sample, and says so", async () => {
  const { stdout, stderr } = await namedrop(["annotate"], bands);
  expect(entities(stdout)).toEqual(["artist:portishead", "artist:fleetwood-mac"]);
  expect(stderr).toContain("sample catalog");
});

test("a bad line is named, the rest are annotated, and the status says so", async () => {
  const { status, stdout, stderr } = await namedrop(["annotate"], '{"text":"a"}\n\n{"txt":"b"}\n{"text":"c"}');
  expect(parseLines(stdout).map(({ text }) => text)).toEqual(["a", "c"]);
  expect(stderr).toContain("standard input, line 3: text: missing");
  expect(status).toBe(2);
});

test("a compiled catalog gives what its source gives", async () => {
  const compiled = join(scratch(), "sample.catalog");
  await output(["catalog", "compile", SAMPLE.catalog, compiled]);
  const annotate = (catalog) => output(["annotate", "--catalog", catalog, SAMPLE.comments]);
  expect(await annotate(compiled)).toBe(await annotate(SAMPLE.catalog));
});

test("compile does not write over its input", async () => {
  const content = readFileSync(SAMPLE.catalog, "utf8");
  const file = scratchFile(content);
  expect((await namedrop(["catalog", "compile", file, file])).status).toBe(1);
  expect(readFileSync(file, "utf8")).toBe(content);
});

test("several catalogs are used at once", async () => {
  const extra = scratchFile(toLines([{ id: "x", type: "artist", name: "Zorblat Quintet" }]));
  const input = toLines([{ text: "Portishead and Zorblat Quintet are my favourite bands" }]);
  const stdout = await output(["annotate", "--catalog", SAMPLE.catalog, "--catalog", extra], input);
  expect(entities(stdout)).toEqual(["artist:portishead", "x"]);
});

test("a restriction is a flag or a variable", async () => {
  const byFlag = await output(["annotate", "--restrict", "born < 1980"], bands);
  expect(entities(byFlag)).toEqual(["artist:fleetwood-mac"]);
  expect(await output(["annotate"], bands, { NAMEDROP_RESTRICT: "born < 1980" })).toBe(byFlag);
});

test("--naive keeps a spot that the model rejects", async () => {
  const input = toLines([{ text: "i ordered it yesterday and it never came" }]);
  expect(entities(await output(["annotate"], input))).toEqual([]);
  expect(entities(await output(["annotate", "--naive"], input))).toEqual(["track:the-beatles/yesterday"]);
});

test("text output marks mentions, and a comment cannot steer the terminal", async () => {
  const stdout = await output(["annotate", "--print", "text"], toLines([{ text: "I love Portishead \x1b[2J" }]));
  expect(stdout).toContain("I love [Portishead] \\u001b[2J");
  expect(stdout).not.toContain("\x1b");
});

test("--explain shows why a spot was taken", async () => {
  const stdout = await output(["annotate", "--explain", "--print", "text"], bands);
  expect(stdout).toMatch(/"Portishead": a mention\n +[\d.]+ artist:portishead/);
});
