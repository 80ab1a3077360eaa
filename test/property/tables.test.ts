import * as fc from "fast-check";
import { expect, test } from "vitest";
import { group, groupByKey } from "../../shared/core/tables/groups.ts";
import { KeyTable, MISSING } from "../../shared/core/tables/key-table.ts";
import { Memo } from "../../shared/core/tables/memo.ts";
import { pack, unpack } from "../../shared/core/tables/pack.ts";
import { StringsBuilder, stringAt } from "../../shared/core/tables/strings.ts";
import { check } from "../support/arbitraries.ts";

const half = fc.oneof(fc.integer({ min: -3, max: 3 }), fc.integer());
const entries = fc.array(fc.tuple(half, half, fc.nat(2 ** 31 - 2)), { maxLength: 200, size: "max" });

test("a KeyTable acts as a Map while it grows, and after it is stored", async () => {
  await check(
    fc.property(entries, fc.nat(20), (sets, room) => {
      const table = new KeyTable(room);
      const map = new Map();
      for (const [high, low, value] of sets) {
        expect(table.get(high, low)).toBe(map.get(`${high} ${low}`) ?? MISSING);
        table.set(high, low, value);
        map.set(`${high} ${low}`, value);
      }
      table.resize(map.size);
      const stored = new KeyTable(table.slots);
      const visited = new Map();
      stored.forEach((high, low) => {
        visited.set(`${high} ${low}`, stored.get(high, low));
      });
      expect(visited).toEqual(map);
      expect([table.size, stored.size]).toEqual([map.size, map.size]);
    }),
    100,
  );
});

test("intern numbers keys in order of arrival", async () => {
  await check(
    fc.property(entries, (keys) => {
      const table = new KeyTable();
      const distinct = [...new Set(keys.map(([high, low]) => `${high} ${low}`))];
      expect(keys.map(([high, low]) => table.intern(high, low))).toEqual(
        keys.map(([high, low]) => distinct.indexOf(`${high} ${low}`)),
      );
    }),
    100,
  );
});

test("groupByKey lists the positions of each key, and leaves out negative keys", async () => {
  await check(
    fc.property(fc.int32Array({ min: -1, max: 4 }), (keys) => {
      const groups = groupByKey(keys, 5);
      for (let key = 0; key < 5; key++) {
        expect([...group(groups, key)]).toEqual([...keys.keys()].filter((at) => keys[at] === key));
      }
    }),
    100,
  );
});

test("strings come back as they were pushed", async () => {
  await check(
    fc.property(fc.array(fc.string({ unit: "binary", maxLength: 400, size: "max" })), (texts) => {
      const builder = new StringsBuilder();
      for (const text of texts) builder.push(text);
      const strings = builder.finish();
      expect(texts.map((_, at) => stringAt(strings, at))).toEqual(texts);
    }),
    50,
  );
});

test("a Memo computes a result once, until it is full", () => {
  const computed = [];
  const memo = new Memo(2, (key) => computed.push(key) && key * 10);
  expect([1, 2, 1, 3, 1].map((key) => memo.get(key))).toEqual([10, 20, 10, 30, 10]);
  expect(computed).toEqual([1, 2, 3, 1]);
});

const packable = fc.record({
  text: fc.string({ unit: "binary" }),
  nothing: fc.constant(null),
  arrays: fc.array(
    fc.oneof(
      fc.int32Array().map((array) => array.subarray(1)),
      fc.float32Array(),
      fc.uint8Array(),
      fc.uint8Array().map((bytes) => Buffer.from(bytes)),
    ),
  ),
});

test("unpack gives back what was packed, wherever the bytes lie in memory", async () => {
  await check(
    fc.property(packable, fc.nat(8), (data, shift) => {
      expect(unpack(Buffer.concat([Buffer.alloc(shift), ...pack(data)]).subarray(shift))).toEqual(data);
    }),
    200,
  );
});

const BAD_FORMAT = expect.objectContaining({ code: "BAD_FORMAT" });
const packed = () => Buffer.concat(pack({ name: "x", numbers: Int32Array.of(1, 2, 3, 4) }));

test("packed data that is cut short anywhere is refused", () => {
  const bytes = packed();
  for (let size = 0; size < bytes.length; size++) expect(() => unpack(bytes.subarray(0, size))).toThrow(BAD_FORMAT);
});

test.each([
  ["namedrop", "nametrap"],
  ['{"name"', '["name"'],
  ["Int32Array", "Int99Array"],
])("packed data with %s turned into %s is refused", (from, to) => {
  const bytes = packed();
  bytes.write(to, bytes.indexOf(from));
  expect(() => unpack(bytes)).toThrow(BAD_FORMAT);
});
