import { describe, expect, test } from "vitest";
import { parseJson } from "../../shared/contracts/json.ts";
import { readComment } from "../../shared/contracts/read-comment.ts";
import { readTime } from "../../shared/contracts/time.ts";

const read = (json) => readComment(parseJson(json));

describe("a comment", () => {
  test("needs only text, and keeps other fields", () => {
    expect(read('{"text":"","likes":null}')).toEqual({ text: "", likes: null });
  });

  test("loses null and blank fields, and reads numbers as strings", () => {
    const comment = read('{"text":"a","id":7,"about":311,"author":null,"source":" ","createdAt":""}');
    expect(comment).toStrictEqual({ text: "a", id: "7", about: "311" });
  });

  test("keeps every digit of a 64-bit id", () => {
    const comment = read('{"id":1234567890123456789,"text":"\\":1234567890123456789","score":0.12345678901234566}');
    expect(comment).toEqual({ id: "1234567890123456789", text: '":1234567890123456789', score: 0.12345678901234566 });
  });

  test.each([
    ["[]", "expected an object"],
    ["null", "expected an object"],
    ['{"text":null}', "text: missing"],
    ['{"text":1}', "text: expected a string"],
    ['{"text":"a","author":{}}', "author: expected a string"],
    [`{"text":"a","x":${"[".repeat(200)}${"]".repeat(200)}}`, "nest at most"],
  ])("is refused with its cause (%#)", (json, cause) => {
    expect(() => read(json)).toThrow(cause);
  });

  test("is not quoted in an error", () => {
    expect(() => read('{"text": private}')).toThrow(/^(?!.*private)not valid JSON/);
  });
});

describe("a time", () => {
  test.each([
    "2009-10-29T17:05:00Z",
    "2009-10-29 17:05",
    "2009-10-29t17:05:00z",
    "2009-10-29 18:05:00+01",
    "2009-10-29 22:35:00 +0530",
    "2009/10/29 17:05:00 UTC",
    "10/29/2009 5:05 PM",
    "29/10/2009 17:05",
    "29.10.2009, 17:05",
    "October 29th, 2009 at 5:05 p.m.",
    "29-Oct-2009 17:05",
    "Thu, 29 Oct 2009 17:05:00 GMT",
    "Thu Oct 29 17:05:00 +0000 2009",
    "Thu Oct 29 2009 13:05:00 GMT-0400 (Eastern Daylight Time)",
    1256835900,
    "1256835900.0",
    1256835900000,
    "1256835900000000000",
  ])("%s is read", (written) => {
    expect(readTime(written, "createdAt")).toBe("2009-10-29T17:05:00Z");
  });

  test.each([
    ["2009-10-29", "2009-10-29"],
    [20091029, "2009-10-29"],
    ["1 Sept 2009", "2009-09-01"],
    ["01.02.2009", "2009-02-01"],
    ["2009-10-31T23:00:00-05:00", "2009-10-31T23:00:00-05:00"],
    ["1/1/2009 12:30 am", "2009-01-01T00:30:00Z"],
  ])("%s is %s", (written, time) => {
    expect(readTime(written, "createdAt")).toBe(time);
  });

  test.each([
    "yesterday",
    "2009-02-30T00:00:00Z",
    "2009-13-01",
    "2009-10-29 25:00",
    "2009-10-29 12:00 CST",
    "29/10/09",
    40115,
    true,
  ])("%s is refused", (written) => {
    expect(() => readTime(written, "createdAt")).toThrow("createdAt: expected a date");
  });

  test("that may be day or month first is refused", () => {
    expect(() => readTime("01/02/2009", "createdAt")).toThrow("day or month first");
  });
});
