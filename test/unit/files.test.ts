import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { MAX_LINE_BYTES } from "../../shared/io/files/lines.ts";
import { entitiesIn, commentsIn as read } from "../support/reading.ts";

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
  await expect(entitiesIn(entity + entity, "file")).rejects.toThrow(/line 2: .*used twice/);
  expect((await entitiesIn(entity, "file")).warnings).toEqual([expect.stringContaining("parents")]);
});

const texts = ({ comments }) => comments.map(({ text }) => text);

describe("a table of comments", () => {
  const expected = [
    { id: "1", text: 'é, "b"\nc', createdAt: "2024-03-15" },
    { id: "2", text: "d", createdAt: "2024-03-16" },
  ];
  const csv = 'id,text,createdAt\n1,"é, ""b""\nc",2024-03-15\n2,d,2024-03-16\n';

  test.each([
    ["commas", csv],
    ["a byte order mark and CRLF", `\ufeff${csv.replaceAll("\n", "\r\n")}`],
    ["semicolons and other headings", 'ID;Comment;Date\n1;"é, ""b""\nc";15.03.2024\n2;d;16 Mar 2024\n;;\n'],
    ["tabs, in another order", 'Created At\tBody\tid\t\n2024/03/15\t"é, ""b""\nc"\t1\t\n\n2024/03/16\td\t2'],
    ["a title above it", `Comment\n\n${csv}`],
    ["its header repeated", csv.replace("2,d", "id,text,createdAt\n2,d")],
  ])("with %s is read", async (_, content) => {
    expect(await read(content, "comments.CSV")).toEqual({ comments: expected, errors: [], skipped: [] });
  });

  test("is known by its header where there is no file name to go by", async () => {
    expect((await read(csv)).comments).toEqual(expected);
  });

  test("of one column keeps its commas", async () => {
    expect(texts(await read('text\na, b\n"c, d"\n', "a.csv"))).toEqual(["a, b", "c, d"]);
  });

  test("has each bad row named, and a stray quote swallows no other", async () => {
    const rows = [
      "id,text",
      '1,"a\nb"',
      '2,"open',
      '3,12" single',
      "4,a,b",
      "5,",
      "1.2E+18,c",
      '6,"e"',
      '7,"open',
      "8,f",
    ];
    const { comments, errors } = await read(rows.join("\n"), "a.csv");
    expect(texts({ comments })).toEqual(["a\nb", '12" single', "e", "f"]);
    const causes = [
      /^line 4: a quote/,
      /^line 6: .*3 cells/,
      /^line 7: text/,
      /^line 8: .*rounded/,
      /^line 10: a quote/,
    ];
    expect(errors).toEqual(causes.map((cause) => expect.stringMatching(cause)));
  });

  test("has a row in another encoding named", async () => {
    const { comments, errors } = await read(Buffer.from('id,text\n1,"a\né"\n2,b', "latin1"), "a.csv");
    expect([texts({ comments }), errors]).toEqual([["b"], [expect.stringMatching(/^line 2: .*UTF-8/)]]);
  });

  test("takes an ambiguous date only if told the order", async () => {
    const content = "text,date\na,01/02/2024";
    expect((await read(content)).errors).toEqual([expect.stringContaining("--date-order")]);
    expect((await read(content, "a", { dateOrder: "day-first" })).comments[0].createdAt).toBe("2024-02-01");
    expect((await read(content, "a", { dateOrder: "month-first" })).comments[0].createdAt).toBe("2024-01-02");
  });

  test.each([
    ["a.csv", "id,said\n1,a", "column called text"],
    ["file", "id,said\n1,a", "column called text"],
    ["a.csv", "text,text\na,b", "two columns"],
    ["a.csv", Buffer.from("\ufefftext\na", "utf16le"), "UTF-16"],
    ["a.xlsx", "PK\x03\x04", "workbook"],
  ])("that cannot be read is refused with the cause (%#)", async (name, content, cause) => {
    await expect(read(content, name)).rejects.toThrow(cause);
  });
});

describe("a JSON array", () => {
  test("gives the comments and ids that its lines would", async () => {
    expect(await read('\ufeff[\r\n  {"text":"é"},\r\n  {"text":"b"}\r\n]')).toEqual(await read(clean));
  });

  test("has a bad element named by its line", async () => {
    const { comments, errors } = await read('[\n{"text":"]\\"}"},\n{"text":\nnope},\n7,"b"]');
    expect(texts({ comments })).toEqual([']"}', "b"]);
    expect(errors).toEqual([expect.stringMatching(/^line 3: not valid/), expect.stringMatching(/^line 5: expected/)]);
  });

  test("that is cut short says so", async () => {
    const { comments, errors } = await read('[{"text":"a"},\n{"te');
    expect([texts({ comments }), errors]).toEqual([["a"], [expect.stringMatching(/^line 2: .*cut short/)]]);
  });
});

test("plain text is a comment a line, however it starts", async () => {
  for (const first of ["like, comment, subscribe", "[Spoiler] a", '"quoted', "{hugs}"]) {
    expect(texts(await read(`${first}\r\n\r\nb, c\r\n`))).toEqual([first, "b, c"]);
  }
});

test("JSON Lines whose first line is broken are not taken for plain text", async () => {
  for (const first of ["oops", '{"text":"a",', "[1]"]) {
    const { comments, errors } = await read(`${first}\n{"text":"b"}\n`);
    expect([texts({ comments }), errors]).toEqual([["b"], [expect.stringMatching(/^line 1/)]]);
  }
});
