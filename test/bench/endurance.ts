import { table } from "../../services/cli/terminal.ts";
import { mix } from "../../shared/core/text/hash.ts";
import { toLines } from "../support/cli.ts";
import { whole } from "./figures.ts";
import { measure, namedrop } from "./measure.ts";
import type { Workload } from "./workload.ts";

const COMMENTS = 10_000_000;
const BATCH = 1000;
const STAGES = 10;
const SHORT_TEXT = 30;

/** Seven letters, different for each number. */
const newWord = (n: number): string =>
  ((mix(n, 0) >>> 0) + 26 ** 6).toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[Number(digit)]);

/** Streams short real comments through `annotate`, each with a word never seen before and no id. Returns a table. */
export async function benchEndurance({ compiled, comments, share }: Workload): Promise<string> {
  const short = comments.filter(({ text }) => text.length <= SHORT_TEXT);
  const total = COMMENTS * share;
  let sent = 0;
  function* input(): Generator<string> {
    for (; sent < total; sent += BATCH) {
      const batch = Array.from({ length: BATCH }, (_, n) => {
        const { text, about } = short[(sent + n) % short.length];
        return { text: `${text} ${newWord(sent + n)}`, about };
      });
      yield toLines(batch);
    }
  }
  const highest = new Array<number>(STAGES).fill(0);
  const onSample = (megabytes: number): void => {
    const stage = Math.min(Math.floor((sent / total) * STAGES), STAGES - 1);
    highest[stage] = Math.max(highest[stage], megabytes);
  };
  const { seconds } = await measure(namedrop("annotate", "--catalog", compiled), { input: input(), onSample });
  const rows = [
    ["million comments", ...highest.map((_, stage) => String((total * (stage + 1)) / STAGES / 1e6))],
    ["highest MB", ...highest.map(whole)],
  ];
  return `${table(rows)}\nComments of up to ${SHORT_TEXT} characters and one new word, without ids; ${whole(seconds)} s.`;
}
