import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readCatalog } from "../../shared/io/catalog-file.ts";
import { readCommentFiles } from "../../shared/io/comment-files.ts";
import { loadDomain } from "../../shared/io/domains.ts";
import { MAX_LINE_BYTES } from "../../shared/io/lines.ts";
import { scratchFile } from "../support/scratch.ts";

async function read(content) {
  const comments: { id: string; text: string }[] = [];
  const errors: string[] = [];
  const onBadLine = ({ message }) => errors.push(message.replace(/.*, line/, "line"));
  for await (const batch of readCommentFiles([scratchFile(content)], (comment) => comment, { onBadLine }))
    comments.push(...batch);
  return { comments, errors };
}

const { rules } = await loadDomain();
const clean = '{"text":"é"}\n{"text":"b"}\n';

test.each([
  ["a byte order mark", `\ufeff${clean}`],
  ["CRLF", clean.replaceAll("\n", "\r\n")],
  ["blank lines", `\n${clean.replaceAll("\n", "\n \n")}`],
  ["no last newline", clean.trimEnd()],
  ["gzip", gzipSync(clean)],
])("a file with %s reads like a clean one, ids included", async (_, content) => {
  expect(await read(content)).toEqual(await read(clean));
});

test("equal lines get different ids", async () => {
  const { comments } = await read(clean + clean);
  expect(new Set(comments.map(({ id }) => id)).size).toBe(4);
});

test("a line in another encoding or past the limit is named, and the next is read", async () => {
  const { comments, errors } = await read(
    Buffer.from(`{"text":"é"}\n${"x".repeat(MAX_LINE_BYTES + 1)}\n{"text":"b"}`, "latin1"),
  );
  expect(errors).toEqual([expect.stringMatching(/^line 1: .*UTF-8/), expect.stringMatching(/^line 2: .*at most/)]);
  expect(comments.map(({ text }) => text)).toEqual(["b"]);
});

test("a gzip file that is cut short is an error", async () => {
  await expect(read(gzipSync(clean).subarray(0, -10))).rejects.toMatchObject({ code: "BAD_FILE" });
});

test("a catalog's repeated id is named by line, and a missing parent is a warning", async () => {
  const entity = '{"id":"a","type":"track","name":"A","parents":["gone"]}\n';
  await expect(readCatalog(scratchFile(entity + entity), rules)).rejects.toThrow(/line 2: .*used twice/);
  const warnings: string[] = [];
  await readCatalog(scratchFile(entity), rules, { warn: (message) => warnings.push(message) });
  expect(warnings).toEqual([expect.stringContaining("parents")]);
});
