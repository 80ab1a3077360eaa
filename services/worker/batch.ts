import type { EachBatchPayload } from "kafkajs";
import type { OutgoingRecord } from "../../shared/io/kafka/publisher.ts";
import type { Deliver } from "./delivery.ts";
import { type Route, routeRecord } from "./route.ts";

const SLICE_MS = 500;

/**
 * Works through one partition's batch, in slices of time. kafkajs heartbeats only when asked to, and a heartbeat
 * throws if the group is rebalancing, so each comes after a delivery: the next owner then repeats nothing.
 */
export async function processBatch(payload: EachBatchPayload, route: Route, deliver: Deliver): Promise<void> {
  const { messages } = payload.batch;
  for (let at = 0; at < messages.length; ) {
    const records: OutgoingRecord[] = [];
    const deadline = performance.now() + SLICE_MS;
    do records.push(routeRecord(messages[at++], route));
    while (at < messages.length && performance.now() < deadline);
    await deliver(records, payload, messages[at - 1].offset);
    await payload.heartbeat();
  }
}
