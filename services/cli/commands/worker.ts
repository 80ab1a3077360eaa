import { WORKER_SETTINGS } from "../../worker/settings.ts";
import { defineCommand, stopSignal } from "../command.ts";

export const worker = defineCommand({
  usage: "worker",
  summary: "Annotate the comments of a Kafka topic with the catalogs in Redis, until stopped.",
  example: "namedrop worker --kafka-brokers kafka:9092 --redis-url redis://redis:6379",
  settings: WORKER_SETTINGS,
  async run(_, settings) {
    const signal = stopSignal();
    const { createLog } = await import("../../worker/log.ts");
    const { runWorker } = await import("../../worker/worker.ts");

    const log = createLog(settings.logLevel);
    try {
      await runWorker(settings, log, signal);
    } catch (error) {
      const { name, code, message, stack } = error as NodeJS.ErrnoException;
      log.fatal(name === "NamedropError" ? { code } : { code: "INTERNAL", stack }, message);
      process.exitCode = 1;
    }
  },
});
