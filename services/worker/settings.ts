import type { Settings } from "../../shared/contracts/settings.ts";

export const WORKER_SETTINGS = [
  "kafkaBrokers",
  "inputTopic",
  "outputTopic",
  "deadLetterTopic",
  "partitions",
  "group",
  "sessionTimeout",
  "redisUrl",
  "namespace",
  "domain",
  "model",
  "usage",
  "threshold",
  "healthFile",
  "logLevel",
] as const;

export type WorkerSettings = Pick<Settings, (typeof WORKER_SETTINGS)[number]>;
