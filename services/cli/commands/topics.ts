import { NamedropError } from "../../../shared/contracts/errors.ts";
import { defineCommand } from "../command.ts";

export type TopicsOptions = Partial<Record<"labels" | "taxonomy" | "unlabelled" | "coverage" | "out", string>>;

export const TOPICS_SETTINGS = ["vectors", "format", "dateOrder"] as const;

export const topicsTrain = defineCommand({
  usage: "train",
  summary: "Learn a topic model from a few labelled comments, from a taxonomy, or from both.",
  example: "namedrop topics train --taxonomy music --unlabelled forum.jsonl --out topics.model",
  settings: TOPICS_SETTINGS,
  options: {
    "--labels <file>": "records of text and label; the label none marks a comment on no topic",
    "--taxonomy <file>": "topics and their terms, or music for the shipped example",
    "--unlabelled <file>": "raw comments, which set the thresholds and tell how rare each topic is",
    "--coverage <all|some>":
      "whether all comments are on one of the topics, or only some (default: told from the data)",
    "--out <file>": "the model file to write (default: topics.model)",
  },
  async run(_, settings, options: TopicsOptions) {
    if (!options.labels && !options.taxonomy) {
      throw new NamedropError("BAD_SETTING", "give --labels FILE, --taxonomy FILE, or both");
    }
    const { runTopicsTrain } = await import("../learn/train-topics.ts");
    await runTopicsTrain(settings, options);
  },
});
