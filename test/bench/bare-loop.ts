// Copies the input topic to the output topic with kafkajs as it comes, and nothing of namedrop's.
// It has the worker's guarantee and concurrency, and no recovery from faults.
import kafkajs, { type EachBatchHandler, type Producer } from "kafkajs";

const [broker, input, topic, groupId, delivery] = process.argv.slice(2);
const transactional = delivery === "exactly-once";
// Back-to-back transactions are told to wait, and kafkajs's first wait is 300 ms unless set.
const retry = { initialRetryTime: 5, retries: 12 };
const kafka = new kafkajs.Kafka({
  brokers: [broker],
  logLevel: kafkajs.logLevel.NOTHING,
  connectionTimeout: 10_000,
  retry,
});
const producers: Producer[] = [];

const eachBatch: EachBatchHandler = async ({ batch, commitOffsetsIfNecessary }) => {
  const { partition } = batch;
  if (!producers[partition]) {
    producers[partition] = kafka.producer({ transactionalId: transactional ? `${groupId}/${partition}` : undefined });
    await producers[partition].connect();
  }
  const messages = batch.messages.map(({ key, value, timestamp }) => ({ key, value, timestamp }));
  const topics = [{ topic: input, partitions: [{ partition, offset: String(Number(batch.lastOffset()) + 1) }] }];
  if (transactional) {
    const transaction = await producers[partition].transaction();
    await transaction.send({ topic, messages });
    await transaction.sendOffsets({ consumerGroupId: groupId, topics });
    await transaction.commit();
  } else {
    await producers[partition].send({ topic, messages });
    await commitOffsetsIfNecessary({ topics });
  }
};

const consumer = kafka.consumer({ groupId, maxWaitTimeInMs: 500 });
consumer.on(consumer.events.CRASH, ({ payload }) => console.error(`The bare loop failed: ${payload.error.message}`));
await consumer.connect();
await consumer.subscribe({ topics: [input], fromBeginning: true });
await consumer.run({ autoCommit: false, partitionsConsumedConcurrently: 64, eachBatch });
console.log("joined the group");
