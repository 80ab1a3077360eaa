import type { Comment } from "../../../shared/contracts/comment.ts";
import { type Identity, keyOf } from "../../../shared/contracts/identity.ts";
import type { OutgoingRecord } from "../../../shared/io/kafka/publisher.ts";
import { defineCommand } from "../command.ts";
import { counted, note, noteBadLine, noteIfTyping, progress } from "../terminal.ts";

export const send = defineCommand({
  usage: "send [files...]",
  summary: "Send the comments of files or standard input to the input topic.",
  example: "namedrop send comments.jsonl.gz",
  settings: ["kafkaBrokers", "inputTopic", "partitions"],
  async run(files, settings) {
    const { inputTopic, partitions } = settings;
    const { readCommentFiles } = await import("../../../shared/io/comment-files.ts");
    const { createKafka } = await import("../../../shared/io/kafka/client.ts");
    const { checkSize, Publisher } = await import("../../../shared/io/kafka/publisher.ts");
    const { ensureTopic } = await import("../../../shared/io/kafka/topics.ts");

    const kafka = createKafka(settings);
    const topic = await ensureTopic(kafka, inputTopic, { partitions });
    const toRecord = (comment: Comment & Identity): OutgoingRecord =>
      checkSize({ topic, key: keyOf(comment), value: JSON.stringify(comment) });
    const publisher = new Publisher(kafka);
    let count = 0;
    try {
      await publisher.connect();
      noteIfTyping(files);
      for await (const records of readCommentFiles(files, toRecord, noteBadLine)) {
        await publisher.publish(records);
        count += records.length;
        progress(`sent ${counted(count, "comment")}`);
      }
    } finally {
      note(`Sent ${counted(count, "comment")} to ${inputTopic}.`);
      await publisher.close();
    }
  },
});
