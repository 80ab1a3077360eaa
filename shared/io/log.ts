import kafkajs, { type KafkaConfig } from "kafkajs";
import { destination, type Logger, pino, stdTimeFunctions } from "pino";

/** JSON lines on standard error. */
export function createLog(level: string): Logger {
  const formatters = { level: (label: string) => ({ level: label }) };
  return pino({ level, formatters, timestamp: stdTimeFunctions.isoTime }, destination({ fd: 2, sync: true }));
}

/** kafkajs logs as errors much that it goes on to mend, such as every rebalance. What it cannot mend, it throws. */
export function kafkaLogging(log: Logger): Partial<KafkaConfig> {
  return {
    logLevel: kafkajs.logLevel.WARN,
    logCreator:
      () =>
      ({ log: { message, broker, error, partition } }) => {
        if (String(message).startsWith("Offset out of range")) {
          log.error({ partition }, "the input no longer has the group's offset; going on from its earliest record");
        } else {
          log.debug({ broker, cause: error?.message ?? error }, `Kafka: ${message}`);
        }
      },
  };
}
