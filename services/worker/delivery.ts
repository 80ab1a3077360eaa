import type { EachBatchPayload } from "kafkajs";
import type { OutgoingRecord, Publisher } from "../../shared/io/kafka/publisher.ts";

/** Publishes what came of one partition's records up to `lastOffset`, and commits them. It alone sets the guarantee. */
export type Deliver = (records: OutgoingRecord[], from: EachBatchPayload, lastOffset: string) => Promise<void>;

/** Commits only what is published. A worker that dies between the two leaves records to be published again. */
export function atLeastOnce(publisher: Publisher): Deliver {
  return async (records, { batch, resolveOffset, commitOffsetsIfNecessary }, lastOffset) => {
    await publisher.publish(records);
    resolveOffset(lastOffset);
    // Given offsets, this always commits; `consumer.commitOffsets` does nothing once the consumer is stopping.
    const partitions = [{ partition: batch.partition, offset: String(BigInt(lastOffset) + 1n) }];
    await commitOffsetsIfNecessary({ topics: [{ topic: batch.topic, partitions }] });
  };
}
