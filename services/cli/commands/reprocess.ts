import { NamedropError } from "../../../shared/contracts/errors.ts";
import { ANNOTATION_SETTINGS } from "../../../shared/contracts/settings.ts";
import { defineCommand } from "../command.ts";
import { STORE_SETTINGS } from "../live/options.ts";

export const REPROCESS_SETTINGS = [
  "kafkaBrokers",
  "inputTopic",
  "outputTopic",
  "deadLetterTopic",
  "partitions",
  ...STORE_SETTINGS,
  ...ANNOTATION_SETTINGS,
  "print",
] as const;

export interface ReprocessOptions {
  from?: string;
  to?: string;
  tz?: string;
  dryRun?: boolean;
  into?: string;
  append?: boolean;
}

export const reprocess = defineCommand({
  usage: "reprocess",
  summary: "Annotate a period of the output topic again with what a namespace holds now, into another topic.",
  example: "namedrop reprocess --from 2024-06-01 --to 2024-06-30 --dry-run",
  settings: REPROCESS_SETTINGS,
  options: {
    "--from <time>": "the first day or instant (default: the earliest)",
    "--to <time>": "the last day, or the instant to stop before (default: the latest)",
    "--tz <zone>": "the time zone of those (default: UTC)",
    "--dry-run": "print the mentions that would change, and write nothing",
    "--into <topic>": "the topic to write, which is created if it is missing",
    "--append": "write to that topic though it holds records",
  },
  async run(_, settings, options: ReprocessOptions) {
    const { runReprocess } = await import("../live/reprocess.ts");

    const { into, dryRun } = options;
    if (!into && !dryRun) throw new NamedropError("BAD_SETTING", "give --into TOPIC, or --dry-run");
    if ([settings.inputTopic, settings.outputTopic, settings.deadLetterTopic].includes(into ?? "")) {
      throw new NamedropError("BAD_SETTING", `--into: the workers use the topic ${into}; name another`);
    }
    await runReprocess(settings, options);
  },
});
