import type { Kafka, KafkaMessage } from "kafkajs";
import { NamedropError } from "../../contracts/errors.ts";
import type { DeadLetter } from "./dead-letters.ts";
import { follow } from "./follow.ts";
import { checkSize, type OutgoingRecord, Publisher } from "./publisher.ts";
import { ensureTopic } from "./topics.ts";

/** On a record that is sent again: the offset that it first had, in the same partition. */
const RESENT = "resent-offset";

/** A dead letter with what only the input has. */
type Original = DeadLetter & Pick<OutgoingRecord, "headers">;

/** Sends dead letters back to their partitions of the input topic. Running it again sends none of them twice. */
export async function resend(
  kafka: Kafka,
  inputTopic: string,
  letters: DeadLetter[],
  onBad: (error: NamedropError) => void,
): Promise<{ sent: number; settled: number }> {
  if (letters.length === 0) return { sent: 0, settled: 0 };
  const open = await unsettled(kafka, inputTopic, letters);
  const topic = await ensureTopic(kafka, inputTopic, { partitions: 1 });
  const records = open.flatMap(({ partition, offset, timestamp, omitted, key, value, headers }): OutgoingRecord[] => {
    try {
      if (omitted) throw new NamedropError("TOO_LARGE", "the record was not copied, and has since expired");
      const copy = { topic, partition, key, value, headers: { ...headers, [RESENT]: String(offset) } };
      return [checkSize({ ...copy, timestamp: Number(timestamp) > 0 ? timestamp : undefined })];
    } catch (error) {
      const { code, message } = error as NamedropError;
      onBad(new NamedropError(code, `${inputTopic}/${partition}/${offset}: ${message}`));
      return [];
    }
  });
  const publisher = new Publisher(kafka);
  try {
    await publisher.connect();
    await publisher.publish(records);
  } finally {
    await publisher.close();
  }
  return { sent: records.length, settled: letters.length - open.length };
}

/**
 * Reads the input for what followed each letter. One that was resent is settled, and so is one whose comment was edited
 * or deleted, since sending it now would bring the old text back.
 */
async function unsettled(kafka: Kafka, topic: string, letters: DeadLetter[]): Promise<Original[]> {
  const byOffset = new Map<string, Original>(letters.map((letter) => [`${letter.partition}/${letter.offset}`, letter]));
  const byKey = new Map<string, Set<DeadLetter>>();
  const keyed = (partition: number, key: Buffer): string => `${partition}/${key.toString("latin1")}`;
  const index = (letter: DeadLetter): void => {
    if (!letter.key) return;
    const name = keyed(letter.partition, letter.key);
    byKey.set(name, (byKey.get(name) ?? new Set()).add(letter));
  };
  letters.forEach(index);

  const onRecords = (records: KafkaMessage[], partition: number): void => {
    for (const { key, value, offset, headers } of records) {
      const itself = byOffset.get(`${partition}/${offset}`);
      if (itself) index(Object.assign(itself, { key, value, headers: plainHeaders(headers), omitted: false }));
      // A copy takes the place of its first offset: it is no edit of the letters that came after that.
      const place = Number(headers?.[RESENT] ?? offset);
      if (headers?.[RESENT]) byOffset.delete(`${partition}/${place}`);
      for (const letter of (key && byKey.get(keyed(partition, key))) ?? []) {
        if (letter.offset < place && replaces(value, letter.value)) byOffset.delete(`${partition}/${letter.offset}`);
      }
    }
  };
  await follow(kafka, topic, onRecords, { untilEnd: true });
  return [...byOffset.values()].sort((a, b) => a.offset - b.offset);
}

/** The headers that have one value. */
function plainHeaders(headers: KafkaMessage["headers"] = {}): Record<string, Buffer> {
  return Object.fromEntries(
    Object.entries(headers).filter((entry): entry is [string, Buffer] => Buffer.isBuffer(entry[1])),
  );
}

/** Of two values under one key. A producer may give one key to many comments, such as those of a thread. */
function replaces(later: Buffer | null, earlier: Buffer | null): boolean {
  if (later === null || earlier === null) return true;
  try {
    return String(JSON.parse(later.toString()).id) === String(JSON.parse(earlier.toString()).id);
  } catch {
    return false;
  }
}
