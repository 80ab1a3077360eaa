import type { KafkaMessage } from "kafkajs";
import { NamedropError } from "../../../shared/contracts/errors.ts";
import { readAnnotated } from "../../../shared/contracts/read-annotated.ts";
import { defineCommand, stopSignal } from "../command.ts";
import { printerFor } from "../print/comment.ts";
import { note, noteBadLine } from "../terminal.ts";

export const tail = defineCommand({
  usage: "tail",
  summary: "Print the annotated comments of the output topic, from the first on, and wait for more.",
  example: "namedrop tail --until-end > mentions.jsonl",
  settings: ["kafkaBrokers", "outputTopic", "print"],
  options: {
    "--only-new": "skip what is already in the topic",
    "--until-end": "exit after what is already in the topic",
    "--limit <n>": "exit after so many comments",
  },
  async run(_, settings, options: { onlyNew?: boolean; untilEnd?: boolean; limit?: string }) {
    const { write } = await import("../../../shared/io/files/files.ts");
    const { createKafka } = await import("../../../shared/io/kafka/client.ts");
    const { follow } = await import("../../../shared/io/kafka/follow.ts");
    const { waitForTopic } = await import("../../../shared/io/kafka/topics.ts");

    if (options.limit !== undefined && !/^[1-9]\d*$/.test(options.limit)) {
      throw new NamedropError("BAD_SETTING", "--limit: expected a whole number from 1 up");
    }
    let left = Number(options.limit ?? Number.POSITIVE_INFINITY);
    const enough = new AbortController();
    const signal = AbortSignal.any([stopSignal(), enough.signal]);
    const topic = settings.outputTopic;
    const print = printerFor(settings.print);

    const format = ({ value, offset }: KafkaMessage): string[] => {
      try {
        return value === null ? [] : [print(readAnnotated(value))];
      } catch (error) {
        if (!(error instanceof NamedropError)) throw error;
        noteBadLine(new NamedropError(error.code, `${topic}, offset ${offset}: ${error.message}`));
        return [];
      }
    };
    const onRecords = async (records: KafkaMessage[]): Promise<void> => {
      const lines = records.flatMap(format).slice(0, left);
      await write(process.stdout, lines.join(""));
      left -= lines.length;
      if (left === 0) enough.abort();
    };

    const kafka = createKafka(settings);
    const onWait = (): void => note(`Waiting for a worker to create the topic ${topic}.`);
    if (!options.untilEnd) await waitForTopic(kafka, topic, signal, onWait);
    if (!signal.aborted) await follow(kafka, topic, onRecords, { ...options, signal });
  },
});
