import fc from "fast-check";
import kafkajs from "kafkajs";
import kafkajsProduce from "kafkajs/src/protocol/requests/produce/v7/request.js";
import { expect, test } from "vitest";
import { partitionOf } from "../../shared/io/kafka/partition.ts";
import { encodeProduce } from "../../shared/io/kafka/produce-request.ts";

test("a key's partition is the one that kafkajs's Java-compatible partitioner gives", () => {
  const reference = kafkajs.Partitioners.DefaultPartitioner();
  const keys = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.uint8Array({ maxLength: 40 }).map((bytes) => Buffer.from(bytes)),
  );
  const property = fc.property(keys, fc.integer({ min: 1, max: 100 }), (key, partitions) => {
    const partitionMetadata = Array(partitions).fill({ leader: 1 });
    expect(partitionOf(key, partitions)).toBe(reference({ topic: "", partitionMetadata, message: { key } }));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a Produce request is byte for byte what kafkajs writes", async () => {
  const size = { maxLength: 300, size: "max" };
  const bytes = fc.oneof(
    fc.string({ unit: "binary", ...size }),
    fc.uint8Array(size).map((array) => Buffer.from(array)),
  );
  const message = fc.record({
    key: fc.option(bytes),
    value: fc.option(bytes),
    // kafkajs sorts timestamps as text, so these are of one length.
    timestamp: fc.integer({ min: 1e12, max: 2e12 }).map(String),
    headers: fc.dictionary(fc.string(), fc.oneof(bytes, fc.array(bytes, { maxLength: 2 })), { maxKeys: 2 }),
  });
  const batch = fc.record({
    partition: fc.nat(),
    firstSequence: fc.nat(),
    messages: fc.array(message, { minLength: 1 }),
  });
  const request = fc.record({
    acks: fc.constant(-1),
    timeout: fc.nat(),
    transactionalId: fc.option(fc.string({ minLength: 1, unit: "binary" }), { nil: undefined }),
    producerId: fc.integer({ min: -1 }).map(String),
    producerEpoch: fc.nat(32_767),
    topicData: fc.array(fc.record({ topic: fc.string(), partitions: fc.array(batch, { maxLength: 3 }) }), {
      maxLength: 2,
    }),
  });
  const property = fc.asyncProperty(request, async (request) => {
    const expected = (await kafkajsProduce(request).encode()).buffer;
    expect(encodeProduce(request).toString("hex")).toBe(expected.toString("hex"));
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});
