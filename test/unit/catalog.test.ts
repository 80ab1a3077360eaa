import { describe, expect, test } from "vitest";
import { parseEntity } from "../../shared/contracts/entity.ts";
import { buildCatalog, CatalogBuilder } from "../../shared/core/catalog/builder.ts";
import { NO_ENTITY } from "../../shared/core/catalog/catalog.ts";
import { CATALOG_FORMAT, compileCatalog, packCatalog, unpackCatalog } from "../../shared/core/catalog/compile.ts";
import { pack, unpack } from "../../shared/core/tables/pack.ts";
import { album, artist, bareDomain, compile, domain, ENTITIES, track } from "../support/catalogs.ts";

const error = (code, message) => expect.objectContaining({ code, message: expect.stringMatching(message) });
const idsOf = (catalog, entities) => Array.from(entities, (entity) => catalog.id(entity));

describe("the builder", () => {
  test("gives back each entity as it was given", () => {
    const entities = [
      {
        id: "b",
        type: "album",
        name: "÷ 🔥",
        aliases: ['a "b"', "周"],
        parents: ["a"],
        popularity: 0,
        attrs: { x: [1] },
      },
      { id: "a", type: "artist", name: "A", aliases: [], parents: [], popularity: 0.123456, attrs: {} },
      { id: "__proto__", type: "track", name: "T", aliases: [], parents: ["a", "b"], attrs: { x: [1] } },
    ];
    const catalog = buildCatalog(entities);
    expect(entities.map(({ id }) => catalog.entity(catalog.find(id)))).toEqual(entities);
    expect(catalog.find("A")).toBe(NO_ENTITY);
  });

  test("takes the top of the chain of first parents as the owner", () => {
    const catalog = buildCatalog([track("t", "T", "l"), album("l", "L", "a"), artist("a", "A"), artist("b", "B")]);
    expect(catalog.id(catalog.owner(catalog.find("t")))).toBe("a");
    expect(idsOf(catalog, catalog.owned(catalog.find("a")))).toEqual(["t", "l", "a"]);
  });

  test("counts a missing parent, and does not hand its title to a guest", () => {
    const builder = new CatalogBuilder();
    builder.add(artist("guest", "Guest"));
    builder.add({ id: "t", type: "track", name: "T", parents: ["gone", "guest"] });
    const catalog = builder.finish();
    expect(builder.missingParents).toBe(1);
    expect(idsOf(catalog, catalog.parents(1))).toEqual(["guest"]);
    expect(catalog.owner(1)).toBe(1);
  });

  test.each([
    ["BAD_ENTITY", /"a" is used twice/, [artist("a", "A"), artist("a", "B")]],
    ["BAD_ENTITY", /"a" form a loop/, [album("a", "A", "b"), album("b", "B", "a")]],
    ["TOO_LARGE", /256 types/, Array.from({ length: 257 }, (_, n) => ({ id: `${n}`, type: `t${n}`, name: "N" }))],
  ])("refuses with %s %s", (code, message, entities) => {
    expect(() => buildCatalog(entities)).toThrow(error(code, message));
  });

  test.each([
    { id: "" },
    { type: 'a onclick="x"' },
    { name: " " },
    { popularity: 80 },
    { parents: "b" },
    { aliases: [1] },
  ])("an entity with %j is refused, and the field named", (change) => {
    expect(() => parseEntity({ ...artist("a", "A"), ...change })).toThrow(error("BAD_ENTITY", Object.keys(change)[0]));
  });

  test("the version follows every field, and nothing else", () => {
    const version = (change) => buildCatalog([artist("o", "O"), { ...artist("a", "A"), ...change }]).data.version;
    const changes = [
      {},
      { id: "b" },
      { type: "b" },
      { name: "B" },
      { aliases: ["B"] },
      { parents: ["o"] },
      { popularity: 0 },
      { attrs: { b: 1 } },
    ];
    expect(new Set(changes.map(version)).size).toBe(changes.length);
    expect(version({ aliases: null, parents: [], popularity: null, attrs: null })).toBe(version({}));
  });
});

describe("a compiled catalog", async () => {
  const compiled = await compile([...ENTITIES, track("adele/bjork", "Bjork", "adele")]);
  const bytes = Buffer.concat(packCatalog(compiled));

  test.each([
    ["adele/hello", ["adele/hello"]],
    ["BJORK", ["bjork"]],
    ["Beatles", ["beatles"]],
    ["hello", ["adele/hello", "richie/hello"]],
    ["Lionel", []],
    ["", []],
  ])("looks up %j as %j", (name, ids) => {
    expect(idsOf(compiled.catalog, compiled.lookUp(name))).toEqual(ids);
  });

  test("opens as it was packed, with no rebuild", async () => {
    const opened = await unpackCatalog(bytes, bareDomain);
    expect(opened.version).toBe(compiled.version);
    expect(opened.dictionary.postings.buffer).toBe(bytes.buffer);
    expect(Buffer.concat(packCatalog(opened)).equals(bytes)).toBe(true);
  });

  test("is indexed anew for a domain that would index it differently", async () => {
    const opened = await unpackCatalog(bytes, domain);
    const fresh = await compileCatalog(compiled.catalog, domain);
    expect(opened.version).not.toBe(compiled.version);
    expect(Buffer.concat(packCatalog(opened)).equals(Buffer.concat(packCatalog(fresh)))).toBe(true);
  });

  test("is refused when it is cut short or newer", async () => {
    const newer = Buffer.concat(pack({ ...unpack(bytes), format: CATALOG_FORMAT + 1 }));
    await expect(unpackCatalog(newer, bareDomain)).rejects.toEqual(error("BAD_FORMAT", `format ${CATALOG_FORMAT + 1}`));
    await expect(unpackCatalog(bytes.subarray(0, -64), bareDomain)).rejects.toEqual(error("BAD_FORMAT", /cut short/));
  });

  test("links a group and its members, named by id or by name, and passes over what is neither", async () => {
    const members = ["m1", "Ringo Starr", "nobody", null];
    const { catalog, index } = await compile([
      artist("band", "The Beatles", { members, kind: { toString: 1 } }),
      artist("m1", "John Lennon"),
      artist("m2", "Ringo Starr"),
    ]);
    const linked = (owner) =>
      idsOf(catalog, index.links.items.subarray(index.links.starts[owner], index.links.starts[owner + 1]));
    expect([0, 1, 2].map(linked)).toEqual([["m1", "m2"], ["band"], ["band"]]);
  });
});
