import type { Comment } from "../../../shared/contracts/comment.ts";
import { type Identity, keyOf } from "../../../shared/contracts/identity.ts";
import type { Skipped } from "../../../shared/io/comments/format.ts";
import type { OutgoingRecord } from "../../../shared/io/kafka/publisher.ts";
import { defineCommand } from "../command.ts";
import { Skips } from "../skips.ts";
import { counted, note, noteBadLine, noteIfTyping, progress } from "../terminal.ts";

export const send = defineCommand({
  usage: "send [files...]",
  summary: "Send the comments of files or standard input to the input topic.",
  example: "namedrop send comments.jsonl.gz",
  settings: ["kafkaBrokers", "inputTopic", "partitions", "format", "dateOrder"],
  async run(files, settings) {
    const { inputTopic, partitions } = settings;
    const { readCommentFiles } = await import("../../../shared/io/comments/comment-files.ts");
    const { CONVERTED, CommentReader } = await import("../../../shared/io/comments/comment-reader.ts");
    const { createKafka } = await import("../../../shared/io/kafka/client.ts");
    const { checkSize, Publisher } = await import("../../../shared/io/kafka/publisher.ts");
    const { ensureTopic } = await import("../../../shared/io/kafka/topics.ts");

    const reader = new CommentReader(settings);
    const headers = reader.isPlain ? undefined : CONVERTED;
    const kafka = createKafka(settings);
    const topic = await ensureTopic(kafka, inputTopic, { partitions });
    const toRecord = (comment: Comment & Identity): OutgoingRecord =>
      checkSize({ topic, key: keyOf(comment), value: JSON.stringify(comment), headers });
    const skips = new Skips();
    const onSkipped = (skipped: Skipped): OutgoingRecord | undefined => {
      const identity = skips.add(skipped);
      return identity && { topic, key: keyOf(identity), value: null };
    };
    const publisher = new Publisher(kafka);
    let count = 0;
    try {
      await publisher.connect();
      noteIfTyping(files);
      for await (const records of readCommentFiles(files, toRecord, { reader, onBadLine: noteBadLine, onSkipped })) {
        await publisher.publish(records);
        count += records.filter(({ value }) => value !== null).length;
        progress(`sent ${counted(count, "comment")}`);
      }
    } finally {
      note(`Sent ${counted(count, "comment")} to ${inputTopic}.`);
      skips.report();
      await publisher.close();
    }
  },
});
