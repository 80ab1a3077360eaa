import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { NamedropError } from "../../shared/contracts/errors.ts";
import type { Backend } from "./route.ts";

const PAUSE_MS = 1000;

/** Keeps the feeds' index near the ledger, so that a request finds little to do. Counting and charts come first. */
export async function keepIndexed(
  { feeds, isReady, health }: Backend,
  log: Logger,
  signal: AbortSignal,
): Promise<void> {
  let isFirst = true;
  for (; !signal.aborted; await sleep(PAUSE_MS)) {
    if (!isReady() || ["starting", "behind"].includes(health().state)) continue;
    try {
      await feeds.sync();
      if (isFirst) log.info("indexed the comments for feeds");
      isFirst = false;
      await feeds.tidy();
    } catch (error) {
      // The stream reads the same ledger, and reports what is wrong with it.
      if (error instanceof NamedropError) continue;
      log.error({ code: "INTERNAL", stack: (error as Error).stack }, "indexing failed");
    }
  }
}
