import { setTimeout as sleep } from "node:timers/promises";
import type { Admin, Kafka } from "kafkajs";
import type { NamedropError } from "../../shared/contracts/errors.ts";
import { withAdmin } from "../../shared/io/kafka/topics.ts";
import type { Health } from "./health.ts";
import type { WorkerSettings } from "./settings.ts";

const POLL_MS = 2000;

type Place = Pick<WorkerSettings, "group" | "inputTopic">;

/** Tells `health` where the input's partitions stand, on a connection that a stuck consumer cannot hold up. */
export async function watchOffsets(
  kafka: Kafka,
  place: Place,
  health: Health,
  onRetry: (cause: NamedropError) => void,
  signal: AbortSignal,
): Promise<void> {
  // An admin client never looks for a leader that has moved, so each failure is followed by a new one.
  for (; !signal.aborted; await sleep(POLL_MS)) {
    await withAdmin(kafka, `read the offsets of ${place.inputTopic}`, async (admin) => {
      for (; !signal.aborted; await sleep(POLL_MS)) health.measured(await readOffsets(admin, place));
    }).catch(onRetry);
  }
}

/** Where the group has to go on from in each partition, and where a read-committed consumer finds its end. */
export async function readOffsets(
  admin: Admin,
  { group, inputTopic }: Place,
): Promise<{ partition: number; next: number; end: number }[]> {
  const [{ partitions }] = await admin.fetchOffsets({ groupId: group, topics: [inputTopic] });
  const committed = new Map(partitions.map(({ partition, offset }) => [partition, Number(offset)]));
  return (await admin.fetchTopicOffsets(inputTopic)).map(({ partition, low, high }) => ({
    partition,
    next: Math.max(Number(low), committed.get(partition) ?? 0),
    end: Number(high),
  }));
}
