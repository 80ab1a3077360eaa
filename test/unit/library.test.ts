import { expect, test } from "vitest";
import { createAnnotator } from "../../shared/index.ts";

const catalog = ["Shell", "Well", "I'll"].map((name) => ({ id: name, type: "artist", name, popularity: 0.9 }));
const found = (annotator, comment) => annotator.annotate(comment).mentions.map(({ entity }) => entity);

test.each([
  [{}, "catalog: expected the path"],
  [{ catalog: 5 }, "catalog: expected the path"],
  [{ catalog: [] }, "holds no entities"],
  [{ catalog, restrictions: ["type = artist"] }, "restrictions.0"],
  [{ catalog, threshold: "strict" }, "the threshold is from 0 to 1"],
])("the options %j are refused", async (options, cause) => {
  await expect(createAnnotator(options)).rejects.toMatchObject({
    name: "NamedropError",
    message: expect.stringContaining(cause),
  });
});

test("a restriction holds for its source in any letter case", async () => {
  const restrictions = [{ name: "r", expression: "artist = Well", source: "MySpace" }];
  const annotator = await createAnnotator({ catalog, restrictions, naive: true });
  expect(found(annotator, { text: "Shell", source: "myspace" })).toEqual([]);
  expect(found(annotator, { text: "Shell", source: "reddit" })).toEqual(["Shell"]);
});

test("a field named __proto__ passes through as a field", async () => {
  const annotator = await createAnnotator({ catalog });
  const annotated = annotator.annotate(JSON.parse('{"text":"","__proto__":{"spoof":1}}'));
  expect(JSON.stringify(annotated)).toContain('"__proto__":{"spoof":1}');
});

test("a contraction is not the name that its letters spell", async () => {
  const annotator = await createAnnotator({ catalog, threshold: 0 });
  expect(found(annotator, "the band She'll and the band We’ll")).toEqual([]);
  expect(found(annotator, "the band Shell and the band I’ll")).toEqual(["Shell", "I'll"]);
});
