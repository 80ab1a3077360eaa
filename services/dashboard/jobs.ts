import { setTimeout as sleep } from "node:timers/promises";
import { NamedropError } from "../../shared/contracts/errors.ts";

const PAUSE_MS = 1000;
const PASSING = ["REDIS_FAILED", "KAFKA_FAILED"];

/** Whether an error mends itself, with nothing to do but wait. */
export const passes = (error: unknown): error is NamedropError =>
  error instanceof NamedropError && PASSING.includes(error.code);

/** Waits for all the jobs. The first to end, or to fail, tells the others to. */
export async function together(jobs: Promise<unknown>[], ended: AbortController): Promise<void> {
  const results = await Promise.allSettled(jobs.map((job) => job.finally(() => ended.abort())));
  for (const result of results) if (result.status === "rejected") throw result.reason;
}

/** Runs a job again a second after it ends, until the signal is given. `complain` hears of each new cause of failure. */
export async function repeat(
  job: () => Promise<void>,
  signal: AbortSignal,
  complain: (cause: string) => void,
): Promise<void> {
  for (let trouble = ""; !signal.aborted; await sleep(PAUSE_MS, undefined, { signal }).catch(() => {})) {
    try {
      await job();
      trouble = "";
    } catch (error) {
      if (!(error instanceof NamedropError)) throw error;
      if (error.message !== trouble) complain(error.message);
      trouble = error.message;
    }
  }
}
