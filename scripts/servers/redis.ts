import { writeFileSync } from "node:fs";
import { Redis } from "ioredis";
import { ensure, REDIS } from "./prerequisites.ts";
import { HOST, Server } from "./server.ts";

export interface RedisOptions {
  sentinel?: boolean;
  /** More lines of configuration. They may use a second free port, for TLS. */
  settings?: (sparePort: number) => string[];
}

/** A Redis that keeps its data on disk and never evicts, or a Sentinel. */
export class RedisServer extends Server {
  private readonly options: RedisOptions;

  constructor(folder: string, options: RedisOptions = {}) {
    super(folder);
    this.options = options;
  }

  get address(): string {
    return `redis://${HOST}:${this.ports[0]}`;
  }

  get sparePort(): number {
    return this.ports[1];
  }

  protected async prepare(): Promise<string[]> {
    ensure(REDIS);
    const { sentinel, settings } = this.options;
    const [port, spare] = await this.pickPorts(2);
    const lines = [
      `bind ${HOST}`,
      `port ${port}`,
      `dir ${JSON.stringify(this.folder)}`,
      "set-proc-title no",
      ...(sentinel ? [] : ["appendonly yes", "maxmemory-policy noeviction"]),
      ...(settings?.(spare) ?? []),
    ];
    writeFileSync(this.path("redis.conf"), lines.join("\n"));
    return ["redis-server", this.path("redis.conf"), ...(sentinel ? ["--sentinel"] : [])];
  }

  protected async answers(): Promise<boolean> {
    const redis = new Redis(this.address, { retryStrategy: () => null, protocol: 2, enableReadyCheck: false });
    const reply: string = await redis
      .on("error", () => {})
      .ping()
      .catch((error) => error.message);
    redis.disconnect();
    return /^(PONG|NOAUTH)/.test(reply);
  }
}
