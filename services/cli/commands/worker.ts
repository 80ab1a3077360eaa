import { WORKER_SETTINGS } from "../../worker/settings.ts";
import { defineCommand } from "../command.ts";
import { runService } from "../service.ts";

export const worker = defineCommand({
  usage: "worker",
  summary: "Annotate the comments of a Kafka topic with the catalogs in Redis, until stopped.",
  example: "namedrop worker --kafka-brokers kafka:9092 --redis-url redis://redis:6379",
  settings: WORKER_SETTINGS,
  run: (_, settings) =>
    runService(settings.logLevel, async (log, signal) => {
      const { runWorker } = await import("../../worker/worker.ts");
      await runWorker(settings, log, signal);
    }),
});
