import { expect, test } from "vitest";
import { MAX_TEXT_LENGTH } from "../../shared/contracts/limits.ts";
import { linesOf, namedrop, toLines } from "../support/cli.ts";
import { numbered } from "../support/deployment.ts";

const COMMENTS = 60_000;

test("several threads write the same bytes and the same reports as one", async () => {
  const lines = numbered(COMMENTS).map((comment, n) => {
    if (n % 9000 === 1) return "{broken\n";
    if (n === 50_000) return toLines([{ text: "a".repeat(MAX_TEXT_LENGTH + 1) }]);
    return toLines([n % 7 === 0 ? { text: comment.text, about: "nobody at all" } : comment]);
  });
  const run = async (threads) => {
    const args = ["annotate", "--threads", threads, "--restrict", "type != album", "-", "missing.jsonl"];
    const { status, stdout, stderr } = await namedrop(args, lines.join(""));
    return { status, stdout, reports: linesOf(stderr).filter((line) => !line.startsWith("annotated ")) };
  };
  const [one, three] = [await run("1"), await run("3")];
  expect(linesOf(one.stdout)).toHaveLength(COMMENTS - 8);
  expect(one.reports.filter((line) => line.startsWith("error"))).toHaveLength(9);
  expect(three.stdout === one.stdout).toBe(true);
  expect([three.status, three.reports]).toEqual([one.status, one.reports]);
}, 300_000);
