import { writeFile } from "node:fs/promises";
import { setInterval as every } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import type { Logger } from "pino";
import { NamedropError } from "../../shared/contracts/errors.ts";
import { createKafka } from "../../shared/io/kafka/client.ts";
import { LiveAnnotator } from "../../shared/io/live/live-annotator.ts";
import { kafkaLogging } from "../../shared/io/log.ts";
import { Store } from "../../shared/io/redis/store.ts";
import { Health } from "./health.ts";
import { Metrics } from "./metrics.ts";
import { serveMonitor } from "./monitor.ts";
import { checkTopicsDiffer, type WorkerSettings } from "./settings.ts";
import { type Context, stream } from "./stream.ts";

const REPORT_SECONDS = 10;
const LARGE_BYTES = 600e6;

/** Runs until the signal is given and the work in hand is committed. Throws if it cannot go on. */
export async function runWorker(settings: WorkerSettings, log: Logger, stop: AbortSignal): Promise<void> {
  checkTopicsDiffer(settings);
  const [consuming, producing] = [0, 1].map(() => createKafka(settings, kafkaLogging(log)));
  const store = new Store(settings);
  const live = new LiveAnnotator(store, settings, log);
  const health = new Health(settings.patience);
  const metrics = new Metrics(health, () =>
    live.models.flatMap(({ share, annotator }) => (share > 0 ? annotator.versions : [])),
  );
  const { monitorHost, monitorPort } = settings;
  const monitor =
    monitorPort === undefined ? undefined : await serveMonitor(monitorHost, monitorPort, health, metrics.registry);
  if (monitor) log.info({ monitor: monitor.address() }, "serving health and metrics");

  const ended = new AbortController();
  const signal = AbortSignal.any([stop, ended.signal]);
  const context: Context = { settings, kafka: { consuming, producing }, live, health, metrics, log, signal };
  const work = async (): Promise<void> => {
    if (!(await live.start(signal))) return;
    // V8 lets its heap grow to four times what is in use. Beside a very large catalog, memory is worth more than time.
    if (process.memoryUsage.rss() > LARGE_BYTES) setFlagsFromString("--heap-growing-percent=30");
    await stream(context);
  };
  try {
    // Whatever holds the work up may also keep it from ending, so a worker that gives up does not wait for it.
    await Promise.race([work(), supervise(context, ended.signal)]);
  } finally {
    ended.abort();
    live.stop();
    store.close();
    monitor?.close();
    log.info(metrics.totals, "totals");
  }
  log.info("stopped");
}

/** Throws when the worker's patience is at an end. */
async function supervise({ settings, health, metrics, log }: Context, signal: AbortSignal): Promise<void> {
  const { healthFile } = settings;
  let seconds = 0;
  for await (const _ of every(1000, undefined, { signal })) {
    health.tick();
    if (++seconds % REPORT_SECONDS === 0) log.info(metrics.totals, "totals");
    if (!healthFile || health.hindrance) continue;
    await writeFile(healthFile, new Date().toISOString()).catch(({ message }) => {
      throw new NamedropError("BAD_FILE", `--health-file: ${message}`);
    });
  }
}
