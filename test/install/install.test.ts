import { execFile, spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from "vitest";
import { parseLines, ROOT, until } from "../support/cli.ts";
import { Deployment } from "../support/deployment.ts";

const ROSTER = "Name,Type,Artist\nZorblat Quintet,Band,\nGlass Harbour Nights,Song,Zorblat Quintet\n";
const EXPORT = [{ id: "a1", body: "Zorblat Quintet are my favourite band", author: "ann", created_utc: 1709287200 }];
const PROGRAM = `import { type AnnotatedComment, createAnnotator } from "namedrop";
const annotator = await createAnnotator({ catalog: "roster.csv" });
const comment: AnnotatedComment = annotator.annotate("Zorblat Quintet are my favourite band");
// @ts-expect-error
comment.mentions[0].nothing;
console.log(comment.mentions[0].entity);
`;

/** A user's shell has none of the variables that `npm run` sets for this package. */
const SHELL = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(?:NAMEDROP_|npm_(?:package|lifecycle|config_local))/.test(name)),
);

async function run(cwd, command, args, variables = {}) {
  return (await promisify(execFile)(command, args, { cwd, env: { ...SHELL, ...variables } })).stdout;
}

async function tarball(folder) {
  const name = await run(ROOT, "npm", ["pack", "--silent", "--pack-destination", folder]);
  return join(folder, name.trim());
}

describe.each([
  ["the tarball", tarball],
  ["a git URL", () => `git+${pathToFileURL(ROOT)}`],
])("installed from %s", (_, source) => {
  const folder = mkdtempSync(join(tmpdir(), "namedrop-install-"));
  const npx = (args, variables = {}) => run(folder, "npx", ["--no", "namedrop", ...args.split(" ")], variables);

  beforeAll(async () => {
    const files = { "package.json": "{}", "roster.csv": ROSTER, "reddit.json": JSON.stringify(EXPORT) };
    for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
    await run(folder, "npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", await source(folder)]);
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  test("it annotates", async () => {
    const [{ mentions }] = parseLines(await npx("annotate --catalog roster.csv --format reddit reddit.json"));
    expect(mentions).toMatchObject([{ entity: "artist:zorblat-quintet" }]);
  });

  test("it is a library with types and schemas", async () => {
    writeFileSync(join(folder, "main.mts"), PROGRAM);
    await run(folder, join(ROOT, "node_modules/.bin/tsc"), ["--strict", "--module", "nodenext", "main.mts"]);
    expect(await run(folder, process.execPath, ["main.mjs"])).toBe("artist:zorblat-quintet\n");
    const title = await run(folder, process.execPath, ["-p", 'require("namedrop/schemas/comment.json").title']);
    expect(title).toBe("namedrop comment\n");
  });

  test("it runs the worker and serves the dashboard", async () => {
    const { variables } = new Deployment(inject("addresses"));
    let log = "";
    const start = (...args) => {
      const bin = join(folder, "node_modules/.bin/namedrop");
      const service = spawn(bin, args, { cwd: folder, env: { ...SHELL, ...variables } });
      service.stderr.on("data", (text) => {
        log += text;
      });
      onTestFinished(() => void service.kill("SIGKILL"));
    };
    await npx("catalog load roster.csv", variables);
    await npx("send --format reddit reddit.json", variables);
    start("worker");
    start("dashboard", "--port", "0");

    const address = () => /http:\/\/127\.0\.0\.1:\d+/.exec(log)?.[0];
    const get = (path) => fetch(new URL(path, address()));
    const rows = async () => (await (await get("/api/charts?from=2024-01-01")).json()).rows ?? [];
    await until("a chart", async () => address() && (await rows()).length > 0);
    expect(await rows()).toMatchObject([{ name: "Zorblat Quintet", mentions: 1 }]);
    const assets = [...(await (await get("/")).text()).matchAll(/(?:src|href)="([^"]+\.(?:js|css|svg))"/g)];
    expect(assets.length).toBeGreaterThan(0);
    for (const [, path] of assets) expect((await get(path)).status).toBe(200);
  });
});
