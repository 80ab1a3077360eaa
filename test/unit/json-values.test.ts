import { expect, test } from "vitest";
import { commentsIn } from "../support/reading.ts";

test.each([
  ["a first line cut after a comma", '{"id":"1",\n\n{"text":"a"}\n{"text":"b"}\n', 1],
  ["an element without its brace", '[\n  {"text":"a"},\n  {"text":"x",\n  {"text":"b"}\n]', 3],
  ["an element without its quote", '[\n  {"text":"x},\n  {"text":"a"},\n  {"text":"b"}\n]', 2],
  ["an indented record without its brace", '{\n  "text": "x"\n{\n  "text": "a"\n}\n{\n  "text": "b"\n}', 1],
])("%s spoils no other record", async (_, content, line) => {
  const { comments, errors } = await commentsIn(content);
  expect(comments.map(({ text }) => text)).toEqual(["a", "b"]);
  expect(errors).toEqual([expect.stringMatching(`^line ${line}: `)]);
});

test("a part of a record is never taken for one", async () => {
  const unindented = await commentsIn('{\n"text":"a",\n"one":\n{"text":"x"},\n"more":[\n{"text":"x"},\n{"text":"x"}]}');
  expect(unindented).toMatchObject({ comments: [{ text: "a" }], errors: [] });
  const broken = await commentsIn('{\n  "text": "x",\n  "secret"\n  {"text":"x"}\n}');
  expect(broken).toMatchObject({ comments: [], errors: [expect.stringMatching(/^line 1: /)] });
});

test("a record that takes the rest of the file says so", async () => {
  const { errors } = await commentsIn('{\n  "one": {"two": [\n{"text":"a"}\n');
  expect(errors).toEqual([expect.stringMatching(/^line 1: .*nothing from here on was read/)]);
});
