import { randomBytes, randomUUID } from "node:crypto";
import { afterEach, beforeEach, expect, inject, test } from "vitest";
import { fetchCatalog, listCatalogs, saveCatalog } from "../../shared/io/redis/catalogs.ts";
import { Store } from "../../shared/io/redis/store.ts";
import { namedrop, SAMPLE, toLines } from "../support/cli.ts";

const redisUrl = inject("addresses").NAMEDROP_REDIS_URL;
const catalog = { name: "music", version: "1", entities: 1, domain: { name: "music", location: "music" } };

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

test("a catalog of many chunks comes back whole, and the one it replaced stays readable for a while", async () => {
  const parts = [randomBytes(10 << 20), Buffer.alloc(0), randomBytes(7)];
  await saveCatalog(store, catalog, parts);
  const [old] = await listCatalogs(store);
  await saveCatalog(store, catalog, [Buffer.from("new")]);
  const [current] = await listCatalogs(store);

  expect((await fetchCatalog(store, old)).equals(Buffer.concat(parts))).toBe(true);
  expect(String(await fetchCatalog(store, current))).toBe("new");
  expect(await lifetime(old.snapshot)).toBeGreaterThan(0);
  expect(await lifetime(current.snapshot)).toBe(-1);
});

test("an upload that breaks off changes nothing, and what it wrote expires", async () => {
  const breakOff = () => {
    throw new Error("killed");
  };
  await expect(saveCatalog(store, catalog, [randomBytes(8), randomBytes(8)], breakOff)).rejects.toThrow("killed");
  expect(await listCatalogs(store)).toEqual([]);
  const [left] = await store.run((redis) => redis.keys(store.key("*")));
  expect(await lifetime(left)).toBeGreaterThan(0);
});

test("a bad catalog line is named, and the catalog in use stays", async () => {
  await run(["catalog", "load", SAMPLE.catalog]);
  const before = await listCatalogs(store);
  const result = await run(["catalog", "load", "-"], toLines([{ id: "a", type: "artist", name: "A" }, { id: "b" }]));
  expect(result.status).toBe(1);
  expect(result.stderr).toMatch(/line 2: type/);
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
  await store.run((redis) => redis.hset(store.key("catalogs"), "music", '{"format":2,"name":"music"}'));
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
