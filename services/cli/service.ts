import type { Logger } from "pino";
import { stopSignal } from "./command.ts";

/** Runs a service until it is stopped. Its failure goes to its log, and into the exit status. */
export async function runService(
  level: string,
  run: (log: Logger, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const signal = stopSignal();
  const { createLog } = await import("../../shared/io/log.ts");
  const log = createLog(level);
  try {
    await run(log, signal);
  } catch (error) {
    const { name, code, message, stack } = error as NodeJS.ErrnoException;
    log.fatal(name === "NamedropError" ? { code } : { code: "INTERNAL", stack }, message);
    process.exitCode = 1;
  }
}
