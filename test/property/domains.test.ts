import * as fc from "fast-check";
import { expect, test } from "vitest";
import { compareSpans } from "../../shared/learn/domains/figures.ts";
import { labelledNames, linkByName, listOf, lowerCased, rewrite } from "../../shared/learn/domains/names.ts";

const SEEDED = { seed: 1, numRuns: 200 };
const text = fc.string({ unit: "grapheme", maxLength: 8 });
const name = fc.stringMatching(/^[A-Za-z]{1,6}( [A-Za-z]{1,6})?('s)?$/);

const comments = fc.tuple(fc.array(fc.tuple(text, name), { maxLength: 4 }), text).map(([parts, tail]) => {
  let all = "";
  const mentions = parts.map(([before, surface]) => {
    all += before + surface;
    return { start: all.length - surface.length, end: all.length, type: "brand", entity: null };
  });
  return { text: all + tail, mentions };
});

test("labels follow their names when a comment is rewritten or lower-cased", async () => {
  await fc.assert(
    fc.property(comments, text, (comment, suffix) => {
      const names = labelledNames([comment]);
      const longer = rewrite(comment, (surface) => surface + suffix);
      expect(labelledNames([longer])).toEqual(names.map((each) => each + suffix));
      expect(rewrite(longer, (surface) => surface.slice(0, surface.length - suffix.length))).toEqual(comment);
      expect(labelledNames([lowerCased(comment)])).toEqual(names.map((each) => each.toLowerCase()));
    }),
    SEEDED,
  );
});

test("each label links to the entity that lists its spelling", async () => {
  await fc.assert(
    fc.property(comments, (comment) => {
      const names = labelledNames([comment]);
      const spellings = new Map(listOf(names, "brand").map(({ id, name, aliases }) => [id, [name, ...aliases]]));
      for (const [at, { entity }] of linkByName([comment], "brand")[0].mentions.entries()) {
        expect(spellings.get(entity)).toContain(names[at]);
      }
    }),
    SEEDED,
  );
});

test("a span that is one character off is both wrong and missed", async () => {
  await fc.assert(
    fc.property(comments, (comment) => {
      const { mentions } = comment;
      expect(compareSpans(comment, mentions)).toMatchObject({ right: mentions, wrong: [], missed: [] });
      const off = mentions.map((label) => ({ ...label, end: label.end + 1 }));
      expect(compareSpans(comment, off)).toMatchObject({ right: [], wrong: off, missed: mentions });
    }),
    SEEDED,
  );
});
