import { WORKER_SETTINGS } from "../../worker/settings.ts";
import { defineCommand } from "../command.ts";
import { printable } from "../terminal.ts";

export const check = defineCommand({
  usage: "check",
  summary: "Test a worker's settings, connections, topics and catalogs, and say how to mend each fault.",
  example: "namedrop check --kafka-brokers kafka:9092 --redis-url redis://redis:6379",
  settings: WORKER_SETTINGS,
  async run(_, settings) {
    const { checkKafka } = await import("../check/kafka.ts");
    const { checkRedis } = await import("../check/redis.ts");

    for (const checkServer of [checkRedis, checkKafka]) {
      for (const { level, text, mend } of await checkServer(settings)) {
        console.log(printable(`${level.padEnd(9)}${text.trim()}${mend ? `\n  mend:  ${mend}` : ""}`));
        if (level === "fault") process.exitCode = 1;
      }
    }
  },
});
