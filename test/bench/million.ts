// Counts a million comments through Kafka and Redis, then times requests over HTTP while more comments arrive.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { startPrivateServers } from "../../scripts/servers/servers.ts";
import { table } from "../../services/cli/terminal.ts";
import type { AnnotatedComment } from "../../shared/contracts/comment.ts";
import { until } from "../support/cli.ts";
import { Dashboard, openOutput, recordOf } from "../support/dashboard.ts";
import { Deployment } from "../support/deployment.ts";

const COMMENTS = 1_000_000;
const AUTHORS = 400_000;
const PAUSE_MS = 50;
const YEAR_MS = 365 * 86_400_000;
const HOUR_MS = 3_600_000;

export const scatter = (n: number): number => (n * 0.618_033_988_75) % 1;
const whole = (value: number): string => Math.round(value).toLocaleString("en");
const percentile = (times: number[], share: number): string =>
  times.toSorted((a, b) => a - b)[Math.ceil(times.length * share) - 1].toFixed(1);
const timeRow = (name: string, ...series: number[][]): string[] => [
  name,
  ...series.flatMap((times) => [percentile(times, 0.5), percentile(times, 0.99)]),
];

/** How long a process's main thread has run. Unlike the wall clock, it leaves out what else the machine is doing. */
const processorMs = (pid?: number): number =>
  process.platform === "linux" ? Number.parseInt(readFileSync(`/proc/${pid}/schedstat`, "utf8"), 10) / 1e6 : Number.NaN;

const indexed = (dashboard: Dashboard): Promise<unknown> =>
  until("a feed", async () => (await dashboard.get("feed")).comments, HOUR_MS);

export interface Workload {
  catalog: string;
  /** The annotated comment of a number. It is given an id, an author and a date. */
  comment(n: number): AnnotatedComment;
  /** By what the table calls them: paths under /api. */
  requests: Record<string, string>;
  rounds: number;
}

export async function timeDashboard({ catalog, comment, requests, rounds }: Workload): Promise<void> {
  const now = Date.now();
  function record(n: number, id = n) {
    const createdAt = new Date(now - scatter(n) * YEAR_MS).toISOString();
    const author = `a${Math.floor(scatter(n * 7) * AUTHORS)}`;
    const made = comment(n);
    const { source } = id === n ? made : comment(id);
    return recordOf({ ...made, id: `c${id}`, source, author, createdAt });
  }

  const { addresses, discard } = await startPrivateServers();
  const site = new Deployment(addresses);
  const redis = new Redis(addresses.NAMEDROP_REDIS_URL);
  const redisBytes = async (): Promise<number> => Number(/used_memory:(\d+)/.exec(await redis.info("memory"))?.[1]);
  const topic = await openOutput(site);
  try {
    await site.run(["catalog", "load", catalog]);
    for (let from = 0; from < COMMENTS; from += 10_000) {
      await topic.publish(Array.from({ length: 10_000 }, (_, n) => record(from + n)));
    }
    const emptyBytes = await redisBytes();
    let began = performance.now();
    const dashboard = await Dashboard.start(site);
    await until(
      "the counts",
      async () => (await sleep(500, await dashboard.get("status"))).comments === COMMENTS,
      HOUR_MS,
    );
    const rate = (COMMENTS / (performance.now() - began)) * 1000;
    const counting = processorMs(dashboard.command.child.pid) / 1000;
    const stored = (await redisBytes()) - emptyBytes;
    const { totals } = await dashboard.get("charts");
    await indexed(dashboard);

    // Ten times a second: 90 new comments with dates all over the year, 5 edits and 5 erasures.
    let streamed = 0;
    let isTiming = true;
    const streaming = (async () => {
      for (; isTiming; streamed += 100) {
        const records = Array.from({ length: 100 }, (_, at) => {
          const n = COMMENTS + streamed + at;
          const old = Math.floor(scatter(n) * COMMENTS);
          return at < 90 ? record(n) : at < 95 ? record(n, old) : { ...record(old), value: null };
        });
        await Promise.all([topic.publish(records), sleep(100)]);
      }
    })();
    began = performance.now();
    const paths = Object.values(requests);
    const times: number[][] = paths.map(() => []);
    const spent: number[][] = paths.map(() => []);
    const { pid } = dashboard.command.child;
    for (let round = 0; round < rounds; round++) {
      for (const [at, path] of paths.entries()) {
        await sleep(PAUSE_MS);
        const [asked, ran] = [performance.now(), processorMs(pid)];
        const { error } = await dashboard.get(path);
        if (error) throw new Error(`${path}: ${error.message}`);
        times[at].push(performance.now() - asked);
        spent[at].push(processorMs(pid) - ran);
      }
    }
    isTiming = false;
    await streaming;
    const streamRate = (streamed / (performance.now() - began)) * 1000;
    const { lag } = await dashboard.get("status");
    const kilobytes = Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)]));

    await dashboard.command.stop("SIGKILL");
    began = performance.now();
    const restarted = await Dashboard.start(site);
    await until("a chart", async () => (await restarted.get("charts")).rows, HOUR_MS);
    const sinceRestart = (): string =>
      `${((performance.now() - began) / 1000).toFixed(1)} s (processor ${(processorMs(restarted.command.child.pid) / 1000).toFixed(1)})`;
    const firstChart = sinceRestart();
    await indexed(restarted);
    const firstFeed = sinceRestart();

    console.log(`${cpus().length} x ${cpus()[0].model}, Node ${process.version}, load ${loadavg()[0].toFixed(1)}`);
    console.log(`${whole(COMMENTS)} comments, ${whole(totals.mentions)} mentions, ${whole(totals.entities)} entities`);
    console.log(`counted ${whole(rate)} a second (processor ${counting.toFixed(1)} s in all)`);
    console.log(`after a restart: first chart ${firstChart}, first feed ${firstFeed}`);
    console.log(`Redis ${whole(stored / 1e6)} MB; dashboard ${whole((kilobytes * 1024) / 1e6)} MB with its catalog`);
    console.log(`while timing: ${whole(streamRate)} records a second, and a lag of ${lag} at the end\n`);
    const rows = Object.keys(requests).map((name, at) => timeRow(name, times[at], spent[at]));
    console.log(
      table([
        ["ms", "median", "p99", "processor median", "processor p99"],
        ...rows,
        timeRow("all", times.flat(), spent.flat()),
      ]),
    );
  } finally {
    redis.disconnect();
    await topic.close();
    await site.close();
    await discard();
  }
}
