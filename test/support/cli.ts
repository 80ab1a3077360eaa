import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const ROOT = join(import.meta.dirname, "../..");
export const SAMPLE = { catalog: join(ROOT, "sample/catalog.jsonl"), comments: join(ROOT, "sample/comments.jsonl") };

export const BIN = join(ROOT, "dist/services/cli/main.js");

export const toLines = (values: unknown[]) => values.map((value) => `${JSON.stringify(value)}\n`).join("");
export const linesOf = (text: string) => text.split("\n").filter(Boolean);
export const parseLines = (text: string) => linesOf(text).map((line) => JSON.parse(line));

export async function until(what: string, holds: () => unknown, timeout = 150_000) {
  for (const deadline = Date.now() + timeout; !(await holds()); await sleep(50)) {
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${what}`);
  }
}

/** The built `namedrop` command, running with no `NAMEDROP_` variables but the given ones. */
export class Namedrop {
  stdout = "";
  stderr = "";
  readonly child: ChildProcessWithoutNullStreams;
  readonly status: Promise<number | null>;

  constructor(args: string[], variables: object = {}) {
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("NAMEDROP_"));
    this.child = spawn(process.execPath, [BIN, ...args], { env: { ...Object.fromEntries(inherited), ...variables } });
    for (const name of ["stdout", "stderr"] as const) {
      this.child[name].setEncoding("utf8").on("data", (text) => {
        this[name] += text;
      });
    }
    // A command that fails early does not read its input.
    this.child.stdin.on("error", () => {});
    this.status = once(this.child, "close").then(([status]) => status);
  }

  /** Waits until standard error has held a text so many times. */
  logged(text: string, times = 1) {
    return until(`"${text}"`, () => {
      if (this.stderr.split(text).length > times) return true;
      if (this.child.exitCode !== null) throw new Error(`exited before "${text}":\n${this.stderr}`);
    });
  }

  stop(signal: NodeJS.Signals = "SIGTERM") {
    this.child.kill(signal);
    return this.status;
  }
}

export async function namedrop(args: string[], input: string | Buffer = "", variables: object = {}) {
  const command = new Namedrop(args, variables);
  command.child.stdin.end(input);
  return { status: await command.status, stdout: command.stdout, stderr: command.stderr };
}

/** Runs a command that must succeed, and returns its output. */
export async function output(...args: Parameters<typeof namedrop>) {
  const { status, stdout, stderr } = await namedrop(...args);
  if (status !== 0) throw new Error(`namedrop ${args[0].join(" ")} exited with ${status}:\n${stderr}`);
  return stdout;
}
