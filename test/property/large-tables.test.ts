import * as fc from "fast-check";
import { expect, test } from "vitest";
import { StringsBuilder } from "../../shared/core/tables/strings.ts";
import { deflateTexts, reviseTexts, textReader } from "../../shared/core/tables/texts.ts";
import { Occurrences } from "../../shared/io/comments/occurrences.ts";

const SEEDED = { seed: 6, numRuns: 40 };
const text = fc.oneof(fc.constant(""), fc.string({ unit: "grapheme" }));

test("deflated texts read as the plain ones do, in any order and after changes", async () => {
  const rows = fc.oneof(fc.array(text, { maxLength: 200, size: "max" }), fc.constant(new Array(130).fill("")));
  await fc.assert(
    fc.property(rows, fc.array(fc.tuple(fc.nat(300), text)), (given, edits) => {
      const builder = new StringsBuilder();
      for (const row of given) builder.push(row);
      const wanted = [...given];
      for (const [row, value] of edits) wanted[row] = value;
      const read = textReader(reviseTexts(deflateTexts(builder.finish()), new Map(edits)));
      for (let step = 0; step < 2 * wanted.length; step++) {
        const row = step < wanted.length ? step : (step * 67) % wanted.length;
        expect(read(row)).toBe(wanted[row] ?? "");
      }
    }),
    SEEDED,
  );
});

test("keys are counted exactly, in memory and through several tables of the file", async () => {
  const occurrences = new Occurrences(50, 1);
  const counts = new Map();
  for (const [key, amount] of await fc.sample(fc.tuple(fc.integer({ min: -900, max: 900 }), fc.nat(1)), {
    seed: 6,
    numRuns: 6000,
  })) {
    counts.set(key, (counts.get(key) ?? 0) + amount);
    expect(occurrences.add(key >> 3, key & 7, amount)).toBe(counts.get(key));
  }
});
