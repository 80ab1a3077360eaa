import { expect, test } from "vitest";
import { createAnnotator } from "../../shared/index.ts";

const catalog = ["Shell", "Well", "I'll"].map((name) => ({ id: name, type: "artist", name, popularity: 0.9 }));
const annotator = await createAnnotator({ catalog, threshold: 0 });
const found = (text) => annotator.annotate(text).mentions.map(({ entity }) => entity);

test("a contraction is not the name that its letters spell", () => {
  expect(found("the band She'll and the band We’ll")).toEqual([]);
  expect(found("the band Shell and the band I’ll")).toEqual(["Shell", "I'll"]);
});
