import { Readable } from "node:stream";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { CommentReader } from "../../shared/io/comments/comment-reader.ts";
import { readRows } from "../../shared/io/files/rows/rows.ts";
import { entitiesIn } from "../support/reading.ts";

const seeded = { seed: 1, numRuns: 200 };
const text = fc
  .string({ unit: fc.constantFrom("a", "é", "😀", ",", ";", '"', "\\", "\n", " ", "{", "]") })
  .map((inner) => `<${inner}>`);
const records = fc.array(fc.record({ id: text, text }, { noNullPrototype: true }), { minLength: 1 });
const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;

test.each([
  ["CSV", (given) => ["id,text", ...given.map(({ id, text }) => `${quoted(id)},${quoted(text)}`)].join("\r\n")],
  ["a JSON array", (given) => JSON.stringify(given, null, 1)],
])("%s gives its records back, wherever the chunks end", async (_, write) => {
  const property = fc.property(records, fc.integer({ min: 1, max: 40 }), async (given, size) => {
    const bytes = Buffer.from(`\ufeff${write(given)}`);
    const pieces = Array.from({ length: Math.ceil(bytes.length / size) }, (_, n) =>
      bytes.subarray(n * size, (n + 1) * size),
    );
    const read = [];
    const options = { chunks: Readable.from(pieces) };
    for await (const batch of readRows("-", new CommentReader().columns, (value) => value, options))
      read.push(...batch);
    expect(read).toEqual(given);
  });
  await fc.assert(property, seeded);
});

test("a roster gives the same entities in any order", async () => {
  const name = fc.constantFrom("Zoe", "Zoë", "ZOE", "Kip", "K-P", "!!!", "a/b");
  const work = fc.tuple(name, fc.constantFrom("track", "album", "clip"), name, fc.constantFrom("", "1999", "2001"));
  const orders = fc
    .array(work.map(String), { minLength: 1, maxLength: 12 })
    .chain((rows) => fc.tuple(fc.constant(rows), fc.shuffledSubarray(rows, { minLength: rows.length })));
  const read = async (rows) => (await entitiesIn(["name,type,artist,released", ...rows].join("\n"))).entities;
  const property = fc.property(orders, async ([rows, shuffled]) => {
    expect(await read(shuffled)).toEqual(await read(rows));
  });
  await fc.assert(property, seeded);
});

test("any JSON in any format gives comments, skips and errors, and never a fault", async () => {
  const keys =
    "kind data children replies body title id snippet topLevelComment items post cooked post_stream posts event payload visibility content";
  const { payload } = fc.letrec((tie) => ({
    payload: fc.dictionary(fc.constantFrom(...keys.split(" ")), tie("value"), { maxKeys: 6, noNullPrototype: true }),
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, 1, true, "t1", "Listing", "public", "delete"),
      tie("payload"),
      fc.array(tie("payload"), { maxLength: 2 }),
    ),
  }));
  const readers = ["reddit", "youtube", "discourse", "mastodon"].map((format) => new CommentReader({ format }));
  const property = fc.property(payload, (given) => {
    for (const reading of readers.flatMap((reader) => reader.read(given))) {
      expect(reading.code ?? reading.reason ?? reading.text).toBeTypeOf("string");
    }
  });
  await fc.assert(property, { ...seeded, numRuns: 1000 });
});
