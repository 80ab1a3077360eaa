import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Addresses, startPrivateServers } from "../../scripts/servers/servers.ts";
import { table } from "../../services/cli/terminal.ts";
import type { Comment } from "../../shared/contracts/comment.ts";
import { keyOf } from "../../shared/contracts/identity.ts";
import { follow } from "../../shared/io/kafka/follow.ts";
import { Publisher } from "../../shared/io/kafka/publisher.ts";
import { ensureTopic } from "../../shared/io/kafka/topics.ts";
import { until } from "../support/cli.ts";
import { Deployment } from "../support/deployment.ts";
import { median, secondsOf, whole } from "./figures.ts";

const DELIVERIES = ["exactly-once", "at-least-once"];
const PARTITIONS = 6;
/** Enough that starting counts for little. The comments are repeated under new ids. */
const RECORDS = 300_000;
const PASSES = 3;
const LOAD = { perSecond: 2000, warmUpSeconds: 10, seconds: 20 };
const LONGEST_MS = 3_600_000;

type Records = (from: number, to: number) => { key: string; value: string }[];

/** One worker against a bare kafkajs loop, and its latency, on a broker of its own. Returns a table. */
export async function benchKafka(catalog: string, comments: Comment[]): Promise<string> {
  const records: Records = (from, to) =>
    Array.from({ length: to - from }, (_, n) => {
      const comment = { ...comments[(from + n) % comments.length], id: `n${from + n}` };
      return { key: keyOf(comment), value: JSON.stringify(comment) };
    });
  const { addresses, discard } = await startPrivateServers({ fast: true });
  const source = new Deployment(addresses);
  try {
    await source.run(["catalog", "load", catalog]);
    await ensureTopic(source.kafka, source.topics.input, { partitions: PARTITIONS });
    for (let at = 0; at < RECORDS; at += 5000) await source.produce(records(at, at + 5000));
    const run = <T>(delivery: string, measure: (site: Deployment) => Promise<T>): Promise<T> =>
      inOwnGroup(addresses, { NAMEDROP_NAMESPACE: source.name, NAMEDROP_DELIVERY: delivery }, measure);

    const rows = [["", "bare loop/s", "worker/s", "share", `median ms at ${whole(LOAD.perSecond)}/s`, "99% ms"]];
    // Warms the broker up and starts its coordinators, which the bare loop would not wait for.
    await run(DELIVERIES[0], (site) => timeWorker(site, source.topics.input));
    for (const delivery of DELIVERIES) {
      console.error(`Timing Kafka, ${delivery}...`);
      const [bare, worker]: number[][] = [[], []];
      for (let pass = 0; pass < PASSES; pass++) {
        bare.push(await run(delivery, (site) => timeBareLoop(site, source.topics.input)));
        worker.push(await run(delivery, (site) => timeWorker(site, source.topics.input)));
      }
      const delays = (await run(delivery, (site) => latencies(site, records))).sort((a, b) => a - b);
      const rates = [bare, worker].map((seconds) => whole(RECORDS / median(seconds)));
      const share = `${whole((100 * median(bare)) / median(worker))}%`;
      rows.push([delivery, ...rates, share, whole(median(delays)), whole(delays[Math.floor(delays.length * 0.99)])]);
    }
    const method = [
      `${whole(RECORDS)} waiting records in ${PARTITIONS} partitions, with the broker on this machine.`,
      `Rates: wall time from joining to the last commit, median of ${PASSES}.`,
      `Latency: from when a comment is due to be sent until a read-committed consumer has it, over ${LOAD.seconds} s.`,
    ];
    return [table(rows), ...method].join("\n");
  } finally {
    await source.close();
    await discard();
  }
}

async function inOwnGroup<T>(
  addresses: Addresses,
  variables: object,
  work: (site: Deployment) => Promise<T>,
): Promise<T> {
  const site = new Deployment(addresses);
  Object.assign(site.variables, variables, { NAMEDROP_PARTITIONS: String(PARTITIONS) });
  try {
    await ensureTopic(site.kafka, site.topics.output, { partitions: PARTITIONS, compact: true });
    return await work(site);
  } finally {
    await site.close();
  }
}

async function timeWorker(site: Deployment, input: string): Promise<number> {
  await site.startWorker("--input-topic", input);
  return await secondsOf(() => site.processed(RECORDS, LONGEST_MS));
}

async function timeBareLoop(site: Deployment, input: string): Promise<number> {
  const { NAMEDROP_KAFKA_BROKERS: broker, NAMEDROP_DELIVERY: delivery } = site.variables;
  const args = [join(import.meta.dirname, "bare-loop.ts"), broker, input, site.topics.output, site.name, delivery];
  const loop = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
  try {
    await once(loop.stdout, "readable");
    return await secondsOf(() => site.processed(RECORDS));
  } finally {
    loop.kill("SIGKILL");
  }
}

/** Each record's timestamp is when it was due, so a slow sender cannot hide a delay. */
async function latencies(site: Deployment, records: Records): Promise<number[]> {
  await site.startWorker();
  const topic = await ensureTopic(site.kafka, site.topics.input, { partitions: PARTITIONS });
  const publisher = new Publisher(site.kafka);
  await publisher.connect();
  const start = Date.now();
  const delays: number[] = [];
  const done = new AbortController();
  const measure = (arrived: { timestamp: string }[]): void => {
    for (const { timestamp } of arrived) {
      if (Number(timestamp) >= start + LOAD.warmUpSeconds * 1000) delays.push(Date.now() - Number(timestamp));
    }
  };
  const reading = follow(site.kafka, site.topics.output, measure, { signal: done.signal });

  const total = (LOAD.warmUpSeconds + LOAD.seconds) * LOAD.perSecond;
  const dueAt = (n: number): string => String(start + Math.floor((n * 1000) / LOAD.perSecond));
  for (let sent = 0; sent < total; await sleep(10)) {
    const due = Math.min(total, Math.floor(((Date.now() - start) * LOAD.perSecond) / 1000));
    await publisher.publish(records(sent, due).map((record, n) => ({ ...record, topic, timestamp: dueAt(sent + n) })));
    sent = due;
  }
  await until("the last comment", () => delays.length >= LOAD.seconds * LOAD.perSecond);
  done.abort();
  await Promise.all([reading, publisher.close()]);
  return delays;
}
