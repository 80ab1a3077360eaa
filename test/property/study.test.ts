import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Annotator } from "../../shared/core/annotate/annotator.ts";
import { loadDomain } from "../../shared/io/domain/domains.ts";
import { naiveMentions, readNaively } from "../../shared/learn/study/naive-spots.ts";
import { awkwardPiece, check, joined } from "../support/arbitraries.ts";
import { album, artist, compile, ENTITIES } from "../support/catalogs.ts";

const entities = [...ENTITIES, artist("deep", "Deep Purple"), artist("chk", "!!!"), album("in", "In the", "chk")];
const compiled = await compile(entities);
const catalogs = [{ name: "music", compiled, domain: await loadDomain("music") }];
const owners = entities.filter(({ type }) => type === "artist").map(({ id }) => id);

const name = fc.constantFrom(...entities.map(({ name }) => name), "Beatles", "Purple", "yester day", "Deep. Purple");
const piece = fc.tuple(fc.oneof(name, name, awkwardPiece), fc.constantFrom(" ", " ", ". "));
const comment = fc.record({
  text: joined(
    piece.map((parts) => parts.join("")),
    10,
  ),
  about: fc.constantFrom(undefined, "nobody", "richie/hello", ...owners),
  mentions: fc.constant([]),
});

test("a draw gives the mentions that naive mode gives under the same restriction", async () => {
  let seen = 0;
  await check(
    fc.property(comment, fc.subarray(owners, { minLength: 1 }), (comment, kept) => {
      const restrictions = [{ name: "draw", expression: `artist in (${kept.join(", ")})` }];
      const { mentions } = new Annotator({ catalogs, restrictions, naive: true }).annotate(comment);
      const [reading] = readNaively([comment], compiled);
      const drawn = naiveMentions(reading, ({ owner }) => kept.includes(compiled.catalog.id(owner)));
      expect(drawn.map(({ found }) => found.entity)).toEqual(mentions.map(({ entity }) => entity));
      seen += drawn.length;
    }),
  );
  expect(seen).toBeGreaterThan(50);
});
