import { spawn, spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ensure, PS } from "./prerequisites.ts";

export const HOST = "127.0.0.1";

const START_MS = 180_000;
const STOP_MS = 30_000;
const POLL_MS = 100;

/** Below the ports that the system hands to clients, one of which could take a server's while it is down. */
const somePort = (): number => randomInt(10_000, 32_000);

/** Listens on a port if it is free, else on another. */
async function reserve(wanted = somePort()): Promise<ReturnType<typeof createServer>> {
  const listener = createServer().listen(wanted, HOST);
  try {
    await once(listener, "listening");
    return listener;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
    return reserve();
  }
}

/** A server process that keeps its data, log, ports and process id in one folder, and outlives whoever starts it. */
export abstract class Server {
  readonly folder: string;

  constructor(folder: string) {
    this.folder = resolve(folder);
  }

  /** What a client connects to. */
  abstract get address(): string;

  /** Writes the configuration, and returns the command line, which must name the folder. */
  protected abstract prepare(): Promise<string[]>;

  protected abstract answers(): Promise<boolean>;

  /** Returns when the server answers. One that is already running is left as it is. */
  async start(): Promise<this> {
    ensure(PS);
    if (this.pid() === undefined) await this.launch();
    for (const deadline = Date.now() + START_MS; ; await sleep(POLL_MS)) {
      if (this.pid() !== undefined && (await this.answers())) return this;
      if (this.pid() === undefined || Date.now() > deadline) {
        await this.stop("SIGKILL");
        const log = readFileSync(this.path("log"), "utf8").slice(-2000);
        throw new Error(`The server in ${this.folder} did not start. Its log ends:\n${log}`);
      }
    }
  }

  /** Returns when the process has ended. Its data stays, for the next `start`. */
  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    const pid = this.pid();
    if (pid !== undefined) process.kill(pid, signal);
    for (const deadline = Date.now() + STOP_MS; this.pid() !== undefined; await sleep(POLL_MS)) {
      if (Date.now() > deadline) return this.stop("SIGKILL");
    }
    rmSync(this.path("pid"), { force: true });
  }

  protected path(name: string): string {
    return join(this.folder, name);
  }

  protected get ports(): number[] {
    return existsSync(this.path("ports")) ? JSON.parse(readFileSync(this.path("ports"), "utf8")) : [];
  }

  /** Picks free ports, those of the last run where it can, so that clients find a restarted server. */
  protected async pickPorts(count: number): Promise<number[]> {
    const listeners = await Promise.all(Array.from({ length: count }, (_, n) => reserve(this.ports[n])));
    const ports = listeners.map((listener) => (listener.address() as AddressInfo).port);
    await Promise.all(listeners.map((listener) => once(listener.close(), "close")));
    mkdirSync(this.folder, { recursive: true });
    writeFileSync(this.path("ports"), JSON.stringify(ports));
    return ports;
  }

  private async launch(): Promise<void> {
    mkdirSync(this.folder, { recursive: true });
    const [program, ...args] = await this.prepare();
    const log = openSync(this.path("log"), "w");
    const child = spawn(program, args, { detached: true, stdio: ["ignore", log, log] });
    await once(child, "spawn");
    writeFileSync(this.path("pid"), String(child.pid));
    child.unref();
    closeSync(log);
  }

  /** The running process's id. Ids are reused, so one whose command line lacks the folder is a stranger's. */
  private pid(): number | undefined {
    if (!existsSync(this.path("pid"))) return undefined;
    const pid = readFileSync(this.path("pid"), "utf8");
    const { stdout, error } = spawnSync("ps", ["-ww", "-o", "args=", "-p", pid], { encoding: "utf8" });
    if (error) throw error;
    return stdout.includes(this.folder) ? Number(pid) : undefined;
  }
}
