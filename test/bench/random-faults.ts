// Streams comments through three brokers and three workers on loopback, breaking one thing after another at random,
// and then counts each comment in the output.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import * as fc from "fast-check";
import { KafkaServer } from "../../scripts/servers/kafka.ts";
import { RedisServer } from "../../scripts/servers/redis.ts";
import { table } from "../../services/cli/terminal.ts";
import { Publisher } from "../../shared/io/kafka/publisher.ts";
import { ensureTopic, findTopic, withAdmin } from "../../shared/io/kafka/topics.ts";
import { type Namedrop, SAMPLE, until } from "../support/cli.ts";
import { Deployment, numberedRecords } from "../support/deployment.ts";
import { secondsOf, whole } from "./figures.ts";

const SESSION_SECONDS = 6;
/** A fault's share of the comments is sent in so many steps, so far apart, and it strikes among the first. */
const FEED = { steps: 40, pauseMs: 100 };

const option = (fallback: string) => ({ type: "string", default: fallback }) as const;
const { values } = parseArgs({ options: { comments: option("1000000"), faults: option("50"), seed: option("1") } });
const [comments, faults, seed] = [values.comments, values.faults, values.seed].map(Number);
if (![comments, faults, seed].every((value) => Number.isInteger(value) && value > 0)) {
  throw new Error("--comments, --faults and --seed take whole numbers from 1 up");
}

const folder = mkdtempSync(join(tmpdir(), "namedrop-faults-"));
const brokers = await KafkaServer.cluster(folder, 3);
const redis = await new RedisServer(join(folder, "redis")).start();
const site = new Deployment({
  NAMEDROP_KAFKA_BROKERS: brokers.map(({ address }) => address).join(),
  NAMEDROP_REDIS_URL: redis.address,
});
site.variables.NAMEDROP_SESSION_TIMEOUT = String(SESSION_SECONDS);
const workers: Namedrop[] = [];
const loadCatalog = (): Promise<string> => site.run(["catalog", "load", SAMPLE.catalog]);

async function restartBroker(target: number, signal: NodeJS.Signals): Promise<void> {
  await brokers[target].stop(signal);
  await brokers[target].start();
  // The cluster is only meant to outlast the loss of one broker at a time.
  const inSync = (name: string): Promise<boolean | undefined> =>
    withAdmin(site.kafka, "look", async (admin) =>
      (await findTopic(admin, name))?.every(({ isr }) => isr.length === 3),
    ).catch(() => false);
  for (const name of [site.topics.input, site.topics.output, "__consumer_offsets", "__transaction_state"]) {
    await until(`the replicas of ${name}`, () => inSync(name));
  }
}

const FAULTS: Record<string, (target: number) => Promise<unknown>> = {
  "kill -9 of a worker": async (target) => {
    await workers[target].stop("SIGKILL");
    workers[target] = await site.startWorker();
  },
  "a worker frozen past the group timeout": async (target) => {
    workers[target].child.kill("SIGSTOP");
    await sleep((SESSION_SECONDS + 3) * 1000);
    workers[target].child.kill("SIGCONT");
  },
  "a worker joins and another leaves": async (target) => {
    const [leaver] = workers.splice(target, 1, await site.startWorker());
    if ((await leaver.stop()) !== 0) throw new Error(`a worker did not stop cleanly:\n${leaver.stderr}`);
  },
  "kill -9 of a broker": (target) => restartBroker(target, "SIGKILL"),
  "a broker restart": (target) => restartBroker(target, "SIGTERM"),
  "kill -9 of Redis": () => redis.stop("SIGKILL").then(() => redis.start()),
  "Redis restarted empty": async () => {
    await redis.stop("SIGKILL");
    for (const file of ["appendonlydir", "appendonly.aof", "dump.rdb"]) {
      rmSync(join(redis.folder, file), { recursive: true, force: true });
    }
    await redis.start();
    await sleep(1000);
    await loadCatalog();
  },
};

async function run(): Promise<boolean> {
  await Promise.all(brokers.map((broker) => broker.start()));
  await loadCatalog();
  workers.push(...(await Promise.all([0, 1, 2].map(() => site.startWorker()))));
  await site.feed(1);
  await site.processed(1);
  const topic = await ensureTopic(site.kafka, site.topics.input, { partitions: 1 });
  const publisher = new Publisher(site.kafka);
  await publisher.connect();
  const feedUpTo = async (total: number): Promise<void> => {
    for (let left = FEED.steps; left > 0; left--, await sleep(FEED.pauseMs)) {
      const count = Math.ceil(Math.max(0, total - site.fed) / left);
      await publisher.publish(numberedRecords(count, site.fed).map((record) => ({ ...record, topic })));
      site.fed += count;
    }
  };

  const names = Object.keys(FAULTS);
  const draw = fc.noBias(fc.tuple(fc.constantFrom(...names), fc.nat(2), fc.integer({ min: 200, max: 1200 })));
  const plan = await fc.sample(draw, { seed, numRuns: faults });
  for (const [at, [name, target, delay]] of plan.entries()) {
    const seconds = await secondsOf(async () => {
      await Promise.all([
        feedUpTo(Math.round((comments * (at + 1)) / faults)),
        sleep(delay).then(() => FAULTS[name](target)),
      ]);
      await site.processed(site.fed);
    });
    console.error(`${at + 1}/${faults}: ${name}; caught up after ${seconds.toFixed(1)} s`);
    const quitter = workers.find(({ child }) => child.exitCode !== null);
    if (quitter) throw new Error(`a worker exited by itself:\n${quitter.stderr}`);
  }

  const { lost, doubled } = await site.audit();
  console.log(table(names.map((name) => [name, String(plan.filter(([drawn]) => drawn === name).length)])));
  console.log(`${whole(site.fed)} comments, ${faults} faults, seed ${seed}: ${lost} lost, ${doubled} doubled`);
  return lost + doubled === 0;
}

const interrupted = new Promise<false>((resolve) => {
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => resolve(false));
});
const passed = await Promise.race([run(), interrupted]).catch((error) => {
  console.error(error, ...workers.map(({ stderr }) => `\n${stderr.slice(-2000)}`));
});
await Promise.all([site.close(), ...[redis, ...brokers].map((server) => server.stop("SIGKILL"))]);
rmSync(folder, { recursive: true });
process.exit(passed ? 0 : 1);
