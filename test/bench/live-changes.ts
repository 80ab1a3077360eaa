import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startPrivateServers } from "../../scripts/servers/servers.ts";
import { table } from "../../services/cli/terminal.ts";
import { domainFolder } from "../../shared/io/domain/domains.ts";
import { createKafka } from "../../shared/io/kafka/client.ts";
import { follow } from "../../shared/io/kafka/follow.ts";
import { Publisher } from "../../shared/io/kafka/publisher.ts";
import { ensureTopic } from "../../shared/io/kafka/topics.ts";
import { readRevision } from "../../shared/io/redis/setup.ts";
import { Store } from "../../shared/io/redis/store.ts";
import { SAMPLE, until } from "../support/cli.ts";
import { Deployment, numberedRecords } from "../support/deployment.ts";
import { inputFiles, WORK } from "./inputs.ts";

const WORKERS = 2;
const PARTITIONS = 4;
const FEED = { comments: 20, everyMs: 50 };
const MODEL = join(WORK, "other-model.json");

const CHANGES = [
  ["entity", "add", "Zanzibar Kettle Club", "--type", "artist"],
  ["alias", "add", "Portishead", "The Head"],
  ["alias", "block", "Portishead", "Portishead"],
  ["entity", "remove", "Radiohead"],
  ["correction", "undo", "4"],
  ["restriction", "set", "women", "gender = female"],
  ["restriction", "remove", "women"],
  ["model", "load", MODEL],
  ["model", "rollback"],
  ["catalog", "load", SAMPLE.catalog],
  ["catalog", "rollback"],
];

interface Arrival {
  at: number;
  partition: number;
  versions: string;
}

async function feed(site: Deployment, signal: AbortSignal): Promise<void> {
  const topic = await ensureTopic(site.kafka, site.topics.input, { partitions: PARTITIONS });
  const publisher = new Publisher(site.kafka);
  await publisher.connect();
  for (let sent = 0; !signal.aborted; sent += FEED.comments) {
    const records = numberedRecords(FEED.comments, sent).map((record) => ({ ...record, topic }));
    await Promise.all([publisher.publish(records), sleep(FEED.everyMs)]);
  }
  await publisher.close();
}

/** Seconds: until the command has changed Redis, from then until every partition's output shows it, and the longest pause. */
async function measure(site: Deployment, store: Store, arrivals: Arrival[], command: string[]): Promise<number[]> {
  const [revision, old] = [await readRevision(store), arrivals.at(-1)?.versions];
  arrivals.length = 0;
  const start = performance.now();
  // The last look that found no change, so that the time to follow is never understated.
  let stored = start;
  const changed = until("the change", async () => {
    const asked = performance.now();
    if ((await readRevision(store)) !== revision) return true;
    stored = asked;
  });
  await Promise.all([site.run(command), changed]);
  const firstNew = (partition: number) =>
    arrivals.find((each) => each.partition === partition && each.versions !== old);
  const partitions = Array.from({ length: PARTITIONS }, (_, partition) => partition);
  await until("every partition", () => partitions.every(firstNew));
  const followed = Math.max(...partitions.map((partition) => firstNew(partition)?.at ?? 0));
  const pauses = partitions.flatMap((partition) => {
    const times = arrivals.filter((each) => each.partition === partition).map(({ at }) => at);
    return times.slice(1).map((at, before) => at - times[before]);
  });
  return [stored - start, followed - stored, Math.max(...pauses)].map((ms) => ms / 1000);
}

const { catalog } = inputFiles();
mkdirSync(WORK, { recursive: true });
const model = JSON.parse(readFileSync(join(domainFolder("music"), "model.json"), "utf8"));
writeFileSync(MODEL, JSON.stringify({ ...model, version: "other" }));

const { addresses, discard } = await startPrivateServers({ fast: true });
const site = new Deployment(addresses);
const store = new Store({ redisUrl: addresses.NAMEDROP_REDIS_URL, namespace: site.name });
const done = new AbortController();
try {
  await site.run(["catalog", "load", catalog]);
  const workers = await Promise.all(Array.from({ length: WORKERS }, () => site.startWorker()));
  const arrivals: Arrival[] = [];
  const reading = follow(
    createKafka({ kafkaBrokers: addresses.NAMEDROP_KAFKA_BROKERS.split(",") }),
    site.topics.output,
    (records, partition) => {
      const { versions } = JSON.parse(String(records[records.length - 1].value));
      arrivals.push({ at: performance.now(), partition, versions: JSON.stringify(versions) });
    },
    { signal: done.signal },
  );
  const feeding = feed(site, done.signal);
  await until("a steady stream", () => arrivals.length > 200);

  const joins = (): number => workers.reduce((sum, { stderr }) => sum + stderr.split("joined the group").length, 0);
  const joinsBefore = joins();
  const rows = [["change", "command s", "followed after s", "longest pause s"]];
  for (const command of CHANGES) {
    const seconds = await measure(site, store, arrivals, command);
    rows.push([command.slice(0, 2).join(" "), ...seconds.map((each) => each.toFixed(2))]);
  }
  console.log(`${table(rows)}\nRebalances: ${joins() - joinsBefore}`);
  done.abort();
  await Promise.all([reading, feeding]);
} finally {
  done.abort();
  store.close();
  await site.close();
  await discard();
}
