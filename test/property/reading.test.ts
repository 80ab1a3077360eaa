import { Readable } from "node:stream";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { NamedropError } from "../../shared/contracts/errors.ts";
import { identityOf, keyOf } from "../../shared/contracts/identity.ts";
import { readComment } from "../../shared/contracts/read-comment.ts";
import { readTime } from "../../shared/contracts/time.ts";
import { readJsonLines } from "../../shared/io/files/jsonl.ts";

const seeded = { seed: 1, numRuns: 500 };

test("a key gives its identity back", async () => {
  const part = fc.oneof(fc.string({ minLength: 1 }), fc.constantFrom('["a","b"]', "[", '[null,"a"]'));
  const identity = fc.record({ source: fc.option(part, { nil: undefined }), id: part });
  await fc.assert(
    fc.property(identity, (given) => void expect(identityOf(Buffer.from(keyOf(given)))).toEqual(given)),
    seeded,
  );
});

test("lines do not depend on where the chunks end", async () => {
  const values = fc.array(fc.record({ text: fc.string({ unit: "grapheme" }) }));
  const property = fc.property(values, fc.integer({ min: 1, max: 40 }), async (given, size) => {
    const bytes = Buffer.from(given.map((value) => JSON.stringify(value)).join("\r\n"));
    const pieces = Array.from({ length: Math.ceil(bytes.length / size) }, (_, n) =>
      bytes.subarray(n * size, (n + 1) * size),
    );
    const read: unknown[] = [];
    for await (const batch of readJsonLines("-", (value) => value, { chunks: Readable.from(pieces) }))
      read.push(...batch);
    expect(read).toEqual(given);
  });
  await fc.assert(property, seeded);
});

test("every spelling of a time means the same instant", async () => {
  const property = fc.property(fc.integer({ min: 1e8, max: 4e9 }), (seconds) => {
    const date = new Date(seconds * 1000);
    for (const written of [seconds, seconds * 1000, date.toISOString(), date.toUTCString(), date.toString()]) {
      expect(Date.parse(readTime(written, "createdAt"))).toBe(date.getTime());
    }
  });
  await fc.assert(property, seeded);
});

test("any fields are a comment with a real time, or are refused with a cause", async () => {
  const pieces = fc.constantFrom("2009", "10", "31", "0", "-", "/", " ", "T", "12:00", "oct", "Z", "+", "9999");
  const value = fc.oneof(
    fc.jsonValue(),
    fc.array(pieces).map((parts) => parts.join("")),
  );
  const fields = fc.record({ text: fc.string(), id: value, createdAt: value }, { requiredKeys: ["text"] });
  const property = fc.property(fields, (given) => {
    try {
      const { createdAt = "2000-01-01" } = readComment(given);
      return !Number.isNaN(Date.parse(createdAt));
    } catch (error) {
      return error instanceof NamedropError;
    }
  });
  await fc.assert(property, { ...seeded, numRuns: 5000 });
});
