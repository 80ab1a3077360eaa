import { expect, onTestFinished, test, vi } from "vitest";
import { KeyForms } from "../../services/worker/key-forms.ts";
import { makeSlice } from "../../services/worker/slice.ts";
import { MAX_MENTIONS, MAX_RECORD_BYTES } from "../../shared/contracts/limits.ts";
import { createAnnotator } from "../../shared/index.ts";

const topic = (name) => ({ name, partitions: 1, maxBytes: 1 << 20 });
const place = { topic: "in", partition: 0, output: topic("out"), deadLetters: topic("dead"), now: 0 };

function slice(
  entries,
  { annotate = (comment) => ({ ...comment, mentions: [] }), keyForms = new KeyForms(null) } = {},
) {
  const records = entries.map(([key, fields], offset) => ({
    key: Buffer.from(key),
    value: fields && Buffer.from(JSON.stringify({ text: "", ...fields })),
    offset: String(offset),
    timestamp: "0",
  }));
  return makeSlice(records, place, { annotate, unknownPages: 0 }, keyForms);
}

/** What a deletion gives, in the worker after the one that saw the comments: keys, and dead letters' codes. */
async function deletionAfter(comments, key) {
  const keyForms = new KeyForms(null);
  await slice(comments, { keyForms });
  expect(Buffer.byteLength(String(keyForms))).toBeLessThan(4096);
  const { output } = await slice([[key, null]], { keyForms: new KeyForms(String(keyForms)) });
  return output.map(({ key, headers }) => headers?.["error-code"] ?? key);
}

const forum = (key, id) => [key, { source: "forum", id }];

test.each([
  ["the bare id", [forum("c1", "c1")], "c1", ["c1", '["forum","c1"]']],
  ["a prefix", [forum("f:1", "1"), ["b:1", { source: "blog", id: "1" }]], "f:1", ["f:1", '["forum","1"]']],
  ["no source", [["t1_a", { id: "a" }]], "t1_a", ["t1_a", "a"]],
  ["our own key", [forum("c1", "c1"), forum("thread", "c2")], '["blog","c1"]', ['["blog","c1"]']],
  ["a key without the id", [forum("thread", "c1")], "thread", ["thread", "BAD_DELETION"]],
  ["a key that holds an id by chance", [forum("t-1", "1"), forum("t-1", "2")], "t-2", ["t-2", "BAD_DELETION"]],
])("a deletion by %s", async (_, comments, key, expected) => {
  expect(await deletionAfter(comments, key)).toEqual(expected);
});

test("with more sources than an offset can carry, a deletion says that it may have missed", async () => {
  const comments = Array.from({ length: 1000 }, (_, n) => [`${n}:c`, { source: `site-${n}`, id: "c" }]);
  expect(await deletionAfter(comments, "999:c")).toEqual(["999:c", "BAD_DELETION"]);
});

test("another tool's note on an offset is ignored, and a newer release's is refused", () => {
  expect(String(new KeyForms("reset by hand"))).toBe("");
  expect(() => new KeyForms('{"keyForms":2}')).toThrow("upgrade");
});

test("too many bytes or mentions make a dead letter, which is not counted as a comment", async () => {
  const { annotate } = await createAnnotator({ catalog: [{ id: "a", type: "artist", name: "Adele" }], naive: true });
  const { output, counts } = await slice(
    [
      ["a", { more: "x".repeat(MAX_RECORD_BYTES) }],
      ["b", { text: "Adele ".repeat(MAX_MENTIONS + 1) }],
    ],
    { annotate },
  );
  expect(output.map(({ headers }) => headers?.["error-message"])).toEqual([
    expect.stringContaining("bytes, and the limit"),
    expect.stringContaining("mentions"),
  ]);
  expect(counts).toMatchObject({ comments: 0, mentions: 0 });
});

test("slow work is cut into slices, so that heartbeats go out between them", async () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const annotate = () => vi.advanceTimersByTime(300) && { mentions: [] };
  const { input, output } = await slice(Array(5).fill(["k", {}]), { annotate });
  expect([input.length, output.length]).toEqual([2, 2]);
});
