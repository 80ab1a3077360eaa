// Mends faults of kafkajs 2.2.4, which has had no release since. package.json pins that version.
import { createRequire } from "node:module";
import type { KafkaMessage } from "kafkajs";

const require = createRequire(import.meta.url);

// Every idle connection re-arms a timer with a negative delay, a thousand times a second.
const queue = require("kafkajs/src/network/requestQueue").prototype;
const scheduleCheck = queue.scheduleCheckPendingRequests;
queue.scheduleCheckPendingRequests = function (this: { pending: unknown[] }): void {
  if (this.pending.length > 0) scheduleCheck.call(this);
};

type FetchedRecord = KafkaMessage & {
  isControlRecord: boolean;
  batchContext?: { producerId: string; inTransaction: boolean };
};

interface FetchedPartition {
  messages: FetchedRecord[];
  abortedTransactions?: { producerId: string; firstOffset: string }[];
}

/** Marks the records of aborted transactions as control records, which kafkajs passes over. */
function hideAborted(partition: FetchedPartition): void {
  const waiting = (partition.abortedTransactions ?? []).sort((a, b) => Number(b.firstOffset) - Number(a.firstOffset));
  partition.abortedTransactions = [];
  if (waiting.length === 0) return;
  const aborted = new Set<string>();
  for (const record of partition.messages) {
    while (waiting.length > 0 && Number(waiting[waiting.length - 1].firstOffset) <= Number(record.offset)) {
      aborted.add(waiting[waiting.length - 1].producerId);
      waiting.pop();
    }
    if (!record.batchContext?.inTransaction) continue;
    if (record.isControlRecord) aborted.delete(record.batchContext.producerId);
    else record.isControlRecord = aborted.has(record.batchContext.producerId);
  }
}

// Where the transactions of several producers overlap, as the workers' do, aborted records get through: kafkajs takes
// the broker's list of them to be sorted, and starts no more than one at each record.
const broker = require("kafkajs/src/broker").prototype;
const fetch = broker.fetch;
broker.fetch = async function (request: unknown): Promise<unknown> {
  const reply: { responses: { partitions: FetchedPartition[] }[] } = await fetch.call(this, request);
  for (const { partitions } of reply.responses) partitions.forEach(hideAborted);
  return reply;
};

// When every broker refuses a request, the cause is dropped, so a missing right reads "Failed to find group coordinator".
const pool = require("kafkajs/src/cluster/brokerPool").prototype;
const withBroker = pool.withBroker;
pool.withBroker = async function (ask: (broker: unknown) => Promise<unknown>): Promise<unknown> {
  let refusal: unknown;
  const reply = await withBroker.call(this, (broker: unknown) =>
    ask(broker).catch((error) => {
      refusal = error;
      throw error;
    }),
  );
  if (reply === null) throw refusal;
  return reply;
};
