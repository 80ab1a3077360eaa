import { setTimeout as sleep } from "node:timers/promises";
import type { EachBatchPayload } from "kafkajs";
import type { NamedropError } from "../../shared/contracts/errors.ts";
import { kafkaError } from "../../shared/io/kafka/client.ts";
import type { Claim } from "./claim.ts";
import type { KeyForms } from "./key-forms.ts";
import type { IncomingRecord } from "./route.ts";
import type { Slice } from "./slice.ts";

/** The least time from one batch of a partition to the next, so that a trickle is not a transaction a record. */
const PACE_MS = 50;
const RETRY_MS = 250;

export interface Steps {
  claim(partition: number): Promise<Claim>;
  slice(records: IncomingRecord[], partition: number, keyForms: KeyForms): Promise<Slice>;
  onDelivered(slice: Slice): void;
  onRetry(cause: NamedropError): void;
}

/**
 * Takes batches of several partitions at once. They are annotated in turn, so that one partition's round trips to Kafka
 * overlap the next one's work. An offset is resolved only once it is committed, so after any failure the consumer
 * fetches from no later than where the output ends, and a new claim says how much of that to skip.
 */
export class Pipeline {
  private readonly steps: Steps;
  private readonly signal: AbortSignal;
  /** The claims of this assignment that no batch is using. */
  private idle = new Map<number, Claim>();
  private turn: Promise<unknown> = Promise.resolve();

  constructor(steps: Steps, signal: AbortSignal) {
    this.steps = steps;
    this.signal = signal;
  }

  async process(payload: EachBatchPayload): Promise<void> {
    const { partition, messages, highWatermark } = payload.batch;
    const paced = performance.now() + PACE_MS;
    for (let records = messages; records.length > 0 && !this.signal.aborted; ) {
      // kafkajs heartbeats only when asked to. This throws if the partition may be another's, who is then not fenced.
      await payload.heartbeat();
      try {
        const next = await this.advance(records, payload);
        const done = records.findLast(({ offset }) => Number(offset) < next);
        if (done) payload.resolveOffset(done.offset);
        records = records.filter(({ offset }) => Number(offset) >= next);
      } catch (error) {
        const cause = kafkaError(`deliver partition ${partition}`, error);
        if (cause.code !== "KAFKA_FAILED") throw cause;
        this.steps.onRetry(cause);
        await sleep(RETRY_MS);
      }
    }
    const caughtUp = Number(payload.batch.lastOffset()) + 1 >= Number(highWatermark);
    if (caughtUp && performance.now() < paced) await sleep(paced - performance.now());
  }

  /** Gives up the claims, when partitions are assigned anew or the worker stops. */
  async release(): Promise<void> {
    const claims = [...this.idle.values()];
    this.idle = new Map();
    await Promise.all(claims.map((claim) => claim.close()));
  }

  /** Delivers one slice, or finds that the first records are delivered already. Returns the offset to go on from. */
  private async advance(records: IncomingRecord[], payload: EachBatchPayload): Promise<number> {
    const { partition } = payload.batch;
    const { idle } = this;
    const first = Number(records[0].offset);
    let claim = idle.get(partition);
    idle.delete(partition);
    // The consumer has gone back, as when the topic was made anew. Only the group's offset can say what to skip.
    if (claim && first < claim.next) {
      await claim.close();
      claim = undefined;
    }
    claim ??= await this.steps.claim(partition);
    try {
      if (first >= claim.next) {
        const { keyForms } = claim;
        const slice = await this.inTurn(() => this.steps.slice(records, partition, keyForms));
        await claim.deliver(slice.output, Number(slice.input[slice.input.length - 1].offset) + 1, payload);
        this.steps.onDelivered(slice);
      }
    } catch (error) {
      await claim.close();
      throw error;
    }
    if (idle === this.idle) idle.set(partition, claim);
    else await claim.close();
    return claim.next;
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.turn.then(work);
    this.turn = result.catch(() => {});
    return result;
  }
}
