import { isUtf8 } from "node:buffer";
import type { DeadLetter } from "../../../shared/io/kafka/dead-letters.ts";
import { defineCommand } from "../command.ts";
import { printsText } from "../print/comment.ts";
import { counted, note, noteBadLine, table } from "../terminal.ts";

const options = { "--code <code>": "only those with this error code" };

/** Bytes as text where they are that, else in Base64 under another name. */
function shown(name: string, bytes: Buffer | null): object {
  if (bytes && !isUtf8(bytes)) return { [`${name}Base64`]: bytes.toString("base64") };
  return { [name]: bytes?.toString() ?? null };
}

const asJson = ({ key, value, ...letter }: DeadLetter): string =>
  `${JSON.stringify({ ...letter, ...shown("key", key), ...shown("value", value) })}\n`;

const asRow = ({ topic, partition, offset, code, cause }: DeadLetter): string[] => [
  `${topic}/${partition}/${offset}`,
  code,
  cause,
];

export const deadLettersList = defineCommand({
  usage: "list",
  summary: "Print the dead letters, each with its origin and cause.",
  example: "namedrop dead-letters list --code TOO_LARGE",
  settings: ["kafkaBrokers", "deadLetterTopic", "print"],
  options,
  async run(_, settings, { code }: { code?: string }) {
    const { write } = await import("../../../shared/io/files/files.ts");
    const { createKafka } = await import("../../../shared/io/kafka/client.ts");
    const { readDeadLetters } = await import("../../../shared/io/kafka/dead-letters.ts");

    let count = 0;
    const print = async (letters: DeadLetter[]): Promise<void> => {
      count += letters.length;
      await write(
        process.stdout,
        printsText(settings.print) ? `${table(letters.map(asRow))}\n` : letters.map(asJson).join(""),
      );
    };
    await readDeadLetters(createKafka(settings), { topic: settings.deadLetterTopic, code, onBad: noteBadLine }, print);
    note(`${counted(count, "dead letter")}.`);
  },
});

export const deadLettersResend = defineCommand({
  usage: "resend",
  summary: "Send dead letters to the input topic again, except those already resent, edited or deleted.",
  example: "namedrop dead-letters resend --code TOO_LARGE",
  settings: ["kafkaBrokers", "inputTopic", "deadLetterTopic"],
  options,
  async run(_, settings, { code }: { code?: string }) {
    const { createKafka } = await import("../../../shared/io/kafka/client.ts");
    const { readDeadLetters } = await import("../../../shared/io/kafka/dead-letters.ts");
    const { resend } = await import("../../../shared/io/kafka/resend.ts");

    const kafka = createKafka(settings);
    const batches: DeadLetter[][] = [];
    const selection = { topic: settings.deadLetterTopic, code, onBad: noteBadLine };
    await readDeadLetters(kafka, selection, (letters) => void batches.push(letters));
    const letters = batches.flat();
    const ours = letters.filter(({ topic }) => topic === settings.inputTopic);
    const { sent, settled } = await resend(kafka, settings.inputTopic, ours, noteBadLine);
    note(`Sent ${counted(sent, "dead letter")} to ${settings.inputTopic}.`);
    if (settled > 0) note(`Left ${settled} already resent, edited or deleted.`);
    if (ours.length < letters.length)
      note(`Left ${letters.length - ours.length} from other topics; see --input-topic.`);
  },
});
