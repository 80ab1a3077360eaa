// Measures what the review queue adds to counting, and the cost of many verdicts.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { pino } from "pino";
import { RedisServer } from "../../scripts/servers/redis.ts";
import { Desk } from "../../services/dashboard/review/desk.ts";
import { offer } from "../../services/dashboard/review/intake.ts";
import { Referee } from "../../services/dashboard/review/referee.ts";
import { Counter } from "../../shared/core/count/counter.ts";
import { LiveAnnotator } from "../../shared/io/live/live-annotator.ts";
import { RedisLedger } from "../../shared/io/redis/ledger.ts";
import { withStore } from "../../shared/io/redis/store.ts";
import { output, parseLines } from "../support/cli.ts";
import { shiftedModel } from "../support/models.ts";
import { inputFiles } from "./inputs.ts";

const COMMENTS = 300_000;
const SLICE = 250;

const { values: flags } = parseArgs({ options: { data: { type: "string" } } });
const { catalog, comments } = inputFiles(flags.data ?? "");
const folder = mkdtempSync(join(tmpdir(), "namedrop-review-"));
const redis = new RedisServer(folder);

async function cpuMs(work: () => Promise<unknown>) {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

await redis.start();
try {
  const variables = { NAMEDROP_REDIS_URL: redis.address };
  const seeds = parseLines(await output(["annotate", "--catalog", catalog, comments]));
  await output(["catalog", "load", catalog], "", variables);
  const rival = join(folder, "rival.json");
  writeFileSync(rival, shiftedModel("rival", 0.5));
  await output(["model", "add", rival], "", variables);
  const settings = { redisUrl: redis.address, namespace: "namedrop", domain: [], threshold: 0.5 };
  await withStore(settings, async (store) => {
    const log = pino({ level: "silent" });
    const live = new LiveAnnotator(store, settings, log);
    await live.start(new AbortController().signal);
    live.stop();
    const counter = new Counter(new RedisLedger(store));
    const desk = new Desk(store, counter.ledger, live, 0.5);
    const commentAt = (n: number) => ({ ...seeds[n % seeds.length], id: `n${n}` });

    let [counting, queueing] = [0, 0];
    for (let from = 0; from < COMMENTS; from += SLICE) {
      const records = Array.from({ length: SLICE }, (_, at) => {
        const value = Buffer.from(JSON.stringify(commentAt(from + at)));
        return { offset: from + at, timestamp: Date.now(), key: null, value };
      });
      counting += await cpuMs(() => counter.count(0, from, records));
      queueing += await cpuMs(() => offer(desk, "0", records));
    }
    const each = (total: number) => ((1000 * total) / COMMENTS).toFixed(0);
    console.log(`CPU a comment, of a day's ${COMMENTS}: counting ${each(counting)} µs, the queue ${each(queueing)} µs`);

    const referee = new Referee(store, {}, desk, log);
    const judge = (book, comment) => {
      const marks = (comment.mentions ?? []).map((mention) => ({ ...mention, verdict: "right" }));
      return desk.take(book, { schema: 1, comment, marks, complete: true, chance: 0.1 }, Date.now());
    };
    let judged = 0;
    for (const total of [5000, 50_000]) {
      for (; judged < total; judged += SLICE) {
        await desk.book.use(async (book) => {
          for (let n = judged; n < judged + SLICE; n++) await judge(book, commentAt(n));
        });
      }
      await referee.report();
      const verdict = await cpuMs(async () => {
        for (let round = 0; round < 20; round++) {
          const { comment } = (await desk.next("me")).case;
          await desk.book.use((book) => judge(book, comment));
        }
      });
      const [steer, report] = [await cpuMs(() => referee.steer()), await cpuMs(() => referee.report())];
      const figures = `the next verdict ${(verdict / 20).toFixed(0)} ms, the shares ${steer.toFixed(0)} ms, the table ${report.toFixed(0)} ms`;
      console.log(`CPU with ${total} verdicts: ${figures}`);
    }
  });
} finally {
  await redis.stop("SIGKILL");
  rmSync(folder, { recursive: true, force: true });
}
