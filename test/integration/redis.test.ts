import { randomBytes, randomUUID } from "node:crypto";
import { afterEach, beforeEach, expect, inject, test } from "vitest";
import { RedisServer } from "../../scripts/servers/redis.ts";
import { blobKey, fetchBlob, uploadBlob } from "../../shared/io/redis/blobs.ts";
import { listCatalogs, putEdition, removeCatalog } from "../../shared/io/redis/catalogs.ts";
import { addCorrection } from "../../shared/io/redis/corrections.ts";
import { changeSetup, readSetup } from "../../shared/io/redis/setup.ts";
import { Store } from "../../shared/io/redis/store.ts";
import { namedrop, SAMPLE, toLines } from "../support/cli.ts";
import { forThisTest } from "../support/faults.ts";
import { scratch } from "../support/scratch.ts";

const redisUrl = inject("addresses").NAMEDROP_REDIS_URL;

let namespace: string;
let store: Store;
beforeEach(() => {
  namespace = randomUUID();
  store = new Store({ redisUrl, namespace });
});
afterEach(() => store.close());

const run = (args, input = "") =>
  namedrop(args, input, { NAMEDROP_REDIS_URL: redisUrl, NAMEDROP_NAMESPACE: namespace });
const lifetime = (key) => store.run((redis) => redis.ttl(key));

async function save(parts, version) {
  const snapshot = await uploadBlob(store, parts);
  const edition = { version, entities: 1, loadedAt: "", snapshot, domain: { name: "music" } };
  await changeSetup(store, (setup) => putEdition(setup, "music", edition));
  return snapshot;
}

test("a blob of many chunks comes back whole, and stays readable for a while once nothing names it", async () => {
  const parts = [randomBytes(10 << 20), Buffer.alloc(0), randomBytes(7)];
  const blobs = [await save(parts, "1"), await save([Buffer.from("b")], "2"), await save([Buffer.from("c")], "3")];

  expect((await fetchBlob(store, blobs[0])).equals(Buffer.concat(parts))).toBe(true);
  const lifetimes = await Promise.all(blobs.map((blob) => lifetime(blobKey(store, blob))));
  expect(lifetimes.map(Math.sign)).toEqual([1, -1, -1]);
});

test("an upload that breaks off changes nothing, and what it wrote expires", async () => {
  const breakOff = () => {
    throw new Error("killed");
  };
  await expect(uploadBlob(store, [randomBytes(8), randomBytes(8)], breakOff)).rejects.toThrow("killed");
  expect(await listCatalogs(store)).toEqual([]);
  const [left] = await store.run((redis) => redis.keys(store.key("*")));
  expect(await lifetime(left)).toBeGreaterThan(0);
});

test("an upload that Redis lost a part of is not switched to", async () => {
  const snapshot = await uploadBlob(store, [randomBytes(8), randomBytes(8)]);
  await store.run((redis) => redis.hdel(blobKey(store, snapshot), "0"));
  const edition = { version: "1", entities: 1, loadedAt: "", snapshot, domain: { name: "music" } };
  await expect(changeSetup(store, (setup) => putEdition(setup, "music", edition))).rejects.toThrow("was lost");
  expect(await listCatalogs(store)).toEqual([]);
});

test("a Redis that is full refuses an upload, and still takes a removal", async () => {
  const server = await forThisTest(new RedisServer(scratch()));
  store = new Store({ redisUrl: server.address, namespace });
  await save([Buffer.from("a")], "1");
  await store.run((redis) => redis.config("SET", "maxmemory", 1));

  await expect(save([Buffer.from("b")], "2")).rejects.toThrow("OOM");
  await changeSetup(store, (setup) => removeCatalog(setup, "music"));
  expect(await listCatalogs(store)).toEqual([]);
});

test("changes made at the same time are all kept", async () => {
  const correct = (id) => (setup) =>
    addCorrection(setup, { catalog: "music", change: { action: "remove-entity", id } });
  const numbers = await Promise.all([..."abcdef"].map((id) => changeSetup(store, correct(id))));
  expect(numbers.sort()).toEqual([1, 2, 3, 4, 5, 6]);
  expect((await readSetup(store)).corrections).toHaveLength(6);
});

test("a bad catalog line is named, and the catalog in use stays", async () => {
  await run(["catalog", "load", SAMPLE.catalog]);
  const before = await listCatalogs(store);
  const result = await run(["catalog", "load", "-"], toLines([{ id: "a", type: "artist", name: "A" }, { id: "b" }]));
  expect(result.status).toBe(1);
  expect(result.stderr).toMatch(/line 2: .*BAD_ENTITY/);
  expect(await listCatalogs(store)).toEqual(before);
});

test("catalogs are listed and removed by name", async () => {
  await run(["catalog", "load", SAMPLE.catalog]);
  await run(["catalog", "load", SAMPLE.catalog, "--name", "extra"]);
  await run(["catalog", "load", SAMPLE.catalog, "--name", "third", "--if-none"]);
  expect((await run(["catalog", "list"])).stdout.match(/^\w+/gm)).toEqual(["name", "extra", "music"]);
  expect((await run(["catalog", "remove", "extra"])).status).toBe(0);
  expect((await run(["catalog", "remove", "extra"])).stderr).toContain("NO_CATALOG");
});

test("a restriction shows what it leaves, and a bad one is not stored", async () => {
  await run(["catalog", "load", SAMPLE.catalog]);
  expect((await run(["restriction", "set", "is", "country = IS"])).stdout).toMatch(/leaves 1 artist and 4 of/);
  for (const expression of ["country =", "contry = IS"]) {
    expect((await run(["restriction", "set", "bad", expression])).stderr).toContain("BAD_RESTRICTION");
  }
  expect((await run(["restriction", "list"])).stdout.match(/^\w+/gm)).toEqual(["name", "is"]);
  await run(["restriction", "remove", "is"]);
  expect((await run(["restriction", "list"])).stdout).toBe("");
});

test("records of a newer release are refused", async () => {
  await store.run((redis) => redis.hset(store.key("setup"), "r", '{"format":2,"name":"r"}'));
  await expect(listCatalogs(store)).rejects.toMatchObject({ code: "BAD_FORMAT" });
});

test("a refused login or database is an error that keeps the password to itself", async () => {
  for (const url of [redisUrl.replace("//", "//nobody:hunter2@"), `${redisUrl}/9999`]) {
    const { status, stderr } = await run(["catalog", "list", "--redis-url", url]);
    expect(status).toBe(1);
    expect(stderr).toMatch(/WRONGPASS|out of range/);
    expect(stderr).not.toContain("hunter2");
  }
});
