import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { BIN } from "../support/cli.ts";

export interface Run {
  /** Wall time. */
  seconds: number;
  peakMegabytes: number;
  stdout: string;
}

interface RunOptions {
  /** Pins the process, with all its threads, to so many cores. */
  cores?: number;
  input?: Iterable<string>;
  /** Without this, the output is thrown away. */
  keepOutput?: boolean;
  onSample?: (megabytes: number) => void;
}

export const namedrop = (...args: string[]): string[] => [process.execPath, BIN, ...args];
export const script = (path: string, ...args: string[]): string[] => [process.execPath, path, ...args];

/** A process's resident memory now (`VmRSS`) or at its highest (`VmHWM`); 0 once it has ended. */
export function megabytes(pid: number | undefined, field: "VmRSS" | "VmHWM"): number {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  return (Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1] ?? 0) * 1024) / 1e6;
}

/** Runs a command that must succeed. Needs Linux. */
export async function measure(
  command: string[],
  { cores, input, keepOutput, onSample }: RunOptions = {},
): Promise<Run> {
  const [program, ...args] = cores ? ["taskset", "--cpu-list", `0-${cores - 1}`, ...command] : command;
  const start = performance.now();
  const child = spawn(program, args, { stdio: ["pipe", keepOutput ? "pipe" : "ignore", "pipe"] });
  if (child.stdin) Readable.from(input ?? []).pipe(child.stdin);
  let peakMegabytes = 0;
  const sampler = setInterval(() => {
    peakMegabytes = Math.max(peakMegabytes, megabytes(child.pid, "VmHWM"));
    onSample?.(megabytes(child.pid, "VmRSS"));
  }, 50);
  child.on("exit", () => clearInterval(sampler));
  const outputs = [child.stdout, child.stderr].map((stream) => (stream ? text(stream) : ""));
  const [status] = await once(child, "close");
  const seconds = (performance.now() - start) / 1000;
  const [stdout, stderr] = await Promise.all(outputs);
  if (status !== 0) throw new Error(`${command.join(" ")} exited with ${status}:\n${stderr}`);
  return { seconds, peakMegabytes, stdout };
}
