import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { afterEach, beforeEach, expect, inject, test } from "vitest";
import { pack } from "../../shared/core/tables/pack.ts";
import { domainFolder } from "../../shared/io/domain/domains.ts";
import { parseLines, toLines } from "../support/cli.ts";
import { Deployment } from "../support/deployment.ts";
import { shiftedModel } from "../support/models.ts";
import { scratch, scratchFile } from "../support/scratch.ts";

const PORTISHEAD = { id: "portishead", type: "artist", name: "Portishead", popularity: 0.8, attrs: { country: "GB" } };
const RADIOHEAD = { id: "radiohead", type: "artist", name: "Radiohead", popularity: 0.9 };
const TEXT = "I love Portishead and Radiohead, and the band Stereolab";
const APPLIED = "loaded the catalog and restrictions";

let site: Deployment;
const load = (entities, ...args) => site.attempt("catalog", "load", scratchFile(toLines(entities)), ...args);
beforeEach(async () => {
  site = new Deployment(inject("addresses"));
  await load([PORTISHEAD, RADIOHEAD]);
});
afterEach(() => site.close());

const entitiesOf = ({ mentions }) => mentions.map(({ entity }) => entity).filter(Boolean);
const musicFile = (name) => readFileSync(join(domainFolder("music"), name));
const otherModel = () => scratchFile(shiftedModel("other"));

/** A folder whose index differs from the bundled domain's. */
function otherDomain() {
  const folder = scratch();
  for (const name of ["domain.json", "model.json"]) writeFileSync(join(folder, name), musicFile(name));
  return folder;
}

/** Starts a worker. `after` runs a command, and gives what the worker then makes of the text. */
async function watch(...args) {
  const worker = await site.startWorker(...args);
  let [sent, changes] = [0, 1];
  const now = async () => {
    const key = `c${sent++}`;
    await site.produce([{ key, value: JSON.stringify({ text: TEXT }) }]);
    const records = await site.atLeast(sent, site.topics.output);
    return JSON.parse(records.find((record) => String(record.key) === key).value);
  };
  const after = async (...command) => {
    await site.run(command);
    await worker.logged(APPLIED, ++changes);
    return now();
  };
  return { worker, now, after };
}

test("a worker follows corrections through a load and a rollback, with no rebalance", async () => {
  const { worker, now, after } = await watch();
  const first = await now();
  expect(entitiesOf(first)).toEqual(["portishead", "radiohead"]);

  const added = await after("entity", "add", "Stereolab", "--type", "artist", "--popularity", "0.8");
  expect(entitiesOf(added)).toEqual(["portishead", "radiohead", "artist:stereolab"]);
  expect(added.versions.catalog).toMatch(`${first.versions.catalog}~`);
  const blocked = await after("alias", "block", "Radiohead", "radiohead");
  expect(entitiesOf(blocked)).toEqual(["portishead", "artist:stereolab"]);

  expect(entitiesOf(await after("catalog", "load", scratchFile(toLines([RADIOHEAD]))))).toEqual(["artist:stereolab"]);
  expect((await after("catalog", "rollback")).versions).toEqual(blocked.versions);
  expect((await after("correction", "undo", "1", "2")).versions).toEqual(first.versions);
  expect(worker.stderr.match(/joined the group/g)).toHaveLength(1);
});

test("a model and a domain reach a worker through Redis alone, and are rolled back", async () => {
  const { now, after } = await watch();
  const { versions } = await now();
  expect((await after("model", "load", otherModel())).versions).toEqual({ ...versions, model: "other" });
  expect((await after("model", "rollback")).versions).toEqual(versions);

  const folder = otherDomain();
  const changed = await after("domain", "load", folder);
  expect(changed.versions.domain).not.toBe(versions.domain);
  rmSync(join(folder, "domain.json"));
  const reloaded = await after("catalog", "load", scratchFile(toLines([RADIOHEAD])));
  expect(reloaded.versions.domain).toBe(changed.versions.domain);
  expect((await after("catalog", "rollback")).versions).toEqual(changed.versions);
});

test("a worker rebuilds an index that was made for another domain, and corrects that", async () => {
  const folder = otherDomain();
  const { after } = await watch("--domain", folder);
  const comment = await after("entity", "remove", "Radiohead");
  const args = ["annotate", "--domain", folder, "--catalog", scratchFile(toLines([PORTISHEAD, RADIOHEAD]))];
  const [{ versions }] = parseLines(await site.run(args, toLines([{ text: TEXT }])));
  expect(comment.versions.catalog).toMatch(`${versions.catalog}~`);
  expect(entitiesOf(comment)).toEqual(["portishead"]);
});

test("what stops fitting a new catalog is reported", async () => {
  await site.run(["restriction", "set", "uk", "country = GB"]);
  await site.run(["alias", "add", "Portishead", "The Head", "--note", "fan slang"]);
  const { status, stderr } = await load([RADIOHEAD]);
  expect(status).toBe(0);
  expect(stderr).toMatch(/restriction uk does not fit.*country/);
  expect(stderr).toMatch(/correction 1 .* has no effect: the catalog has no portishead/);
  const [correction] = parseLines(await site.run(["correction", "list"]));
  expect(correction).toMatchObject({ number: 1, note: "fan slang", idle: "the catalog has no portishead" });
  await site.start("worker").logged("restriction uk does not fit");
});

test("a change that is mistaken is refused, and nothing is stored", async () => {
  const before = await site.run(["catalog", "list"]);
  const damaged = otherDomain();
  writeFileSync(join(damaged, "model.json"), "{}");
  for (const [cause, ...command] of [
    ['no "Nobody"', "entity", "remove", "Nobody"],
    ["has that as radiohead", "entity", "add", "radiohead", "--type", "artist"],
    ["--replace", "entity", "add", "Other", "--type", "artist", "--id", "radiohead"],
    ["--type: expected", "entity", "add", "Other", "--type", "artsit"],
    ["popularity", "entity", "add", "Other", "--type", "artist", "--popularity", "high"],
    ["no such alias", "alias", "remove", "Radiohead", "Radiohead"],
    ["not blank", "alias", "add", "Radiohead", " "],
    ["NO_CORRECTION", "correction", "undo", "1"],
    ["NO_PREVIOUS", "catalog", "rollback"],
    ["BAD_MODEL", "model", "load", scratchFile("{}")],
    ["cannot use the model", "domain", "load", damaged],
  ]) {
    expect(await site.attempt(...command)).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
  }
  expect(await site.run(["catalog", "list"])).toBe(before);
});

test("an export carries everything to another namespace, and a damaged or newer one is refused", async () => {
  await site.run(["domain", "load", otherDomain()]);
  await site.run(["model", "load", otherModel()]);
  await site.run(["restriction", "set", "uk", "country = GB"]);
  await site.run(["alias", "add", "Portishead", "The Head"]);
  const file = join(scratch(), "backup.gz");
  await site.run(["export", file]);

  const copy = ["--namespace", `${site.name}-copy`];
  expect((await site.attempt("export", file, ...copy)).stderr).toContain("NO_CATALOG");
  const bytes = readFileSync(file);
  const newer = Buffer.concat(pack({ exportFormat: 2 }));
  for (const bad of [bytes.subarray(0, -9), gunzipSync(bytes).subarray(0, -9), newer, toLines([RADIOHEAD])]) {
    expect((await site.attempt("import", scratchFile(bad), ...copy)).stderr).toMatch(/BAD_FILE|BAD_FORMAT/);
  }
  await site.run(["import", file, ...copy]);
  for (const what of ["catalog", "restriction", "correction"]) {
    expect(await site.run([what, "list", ...copy])).toBe(await site.run([what, "list"]));
  }
  await site.run(["catalog", "rollback", ...copy]);
  expect((await site.attempt("import", file, ...copy)).stderr).toContain("NOT_EMPTY");
  await site.run(["import", file, "--replace", ...copy]);
  expect(await site.run(["catalog", "list", ...copy])).toBe(await site.run(["catalog", "list"]));
});

test("a period is reprocessed in its current versions, and only into another topic", async () => {
  const worker = await site.startWorker();
  const record = (key, text, createdAt = "2024-06-15") => ({ key, value: JSON.stringify({ text, createdAt }) });
  await site.produce([
    record("changed", TEXT),
    record("early", TEXT, "2024-05-31"),
    ...[record("edited", TEXT), record("edited", "I love Portishead")],
    ...[record("deleted", TEXT), { key: "deleted", value: null }],
  ]);
  const live = await site.atLeast(6, site.topics.output);
  await worker.stop();
  await site.run(["entity", "remove", "Radiohead"]);

  const june = ["reprocess", "--from", "2024-06", "--to", "2024-06"];
  const into = `${site.name}.again`;
  const changes = parseLines(await site.run([...june, "--dry-run"]));
  expect(changes).toMatchObject([{ id: "changed", removed: [{ entity: "radiohead" }] }]);
  for (const args of [[], ["--into", site.topics.output, "--append"], ["--into", site.topics.input]]) {
    expect((await site.attempt(...june, ...args)).stderr).toContain("BAD_SETTING");
  }

  await site.run([...june, "--into", into]);
  const written = await site.records(into);
  expect(written.map(({ key, value }) => [String(key), value && entitiesOf(JSON.parse(value))]).sort()).toEqual([
    ["changed", ["portishead"]],
    ["deleted", null],
    ["edited", ["portishead"]],
  ]);
  expect(live.map(({ timestamp }) => timestamp)).toEqual(
    expect.arrayContaining(written.map(({ timestamp }) => timestamp)),
  );
  expect((await site.attempt(...june, "--into", into)).stderr).toContain("NOT_EMPTY");
  expect(await site.records(site.topics.output)).toHaveLength(6);
});
