import { NamedropError } from "../../shared/contracts/errors.ts";
import { ANNOTATION_SETTINGS, type Connection, type Settings } from "../../shared/contracts/settings.ts";

export const WORKER_SETTINGS = [
  "kafkaBrokers",
  "inputTopic",
  "outputTopic",
  "deadLetterTopic",
  "partitions",
  "group",
  "sessionTimeout",
  "delivery",
  "patience",
  "redisUrl",
  "namespace",
  ...ANNOTATION_SETTINGS,
  "format",
  "dateOrder",
  "monitorPort",
  "monitorHost",
  "healthFile",
  "logLevel",
] as const;

export type WorkerSettings = Pick<Settings, (typeof WORKER_SETTINGS)[number]> & Connection<"kafkaBrokers">;

export function checkTopicsDiffer({ inputTopic, outputTopic, deadLetterTopic }: WorkerSettings): void {
  if (new Set([inputTopic, outputTopic, deadLetterTopic]).size < 3) {
    throw new NamedropError("BAD_SETTING", "the input, output and dead-letter topics must all differ");
  }
}
