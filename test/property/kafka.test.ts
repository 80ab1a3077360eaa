import * as fc from "fast-check";
import kafkajs from "kafkajs";
import { expect, test } from "vitest";
import { partitionOf } from "../../shared/io/kafka/partition.ts";

test("a key's partition is the one that kafkajs's Java-compatible partitioner gives", async () => {
  const reference = kafkajs.Partitioners.DefaultPartitioner();
  const keys = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.uint8Array({ maxLength: 40 }).map((bytes) => Buffer.from(bytes)),
  );
  const property = fc.property(keys, fc.integer({ min: 1, max: 100 }), (key, partitions) => {
    const partitionMetadata = Array(partitions).fill({ leader: 1 });
    expect(partitionOf(key, partitions)).toBe(reference({ topic: "", partitionMetadata, message: { key } }));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
