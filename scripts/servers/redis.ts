import { Redis } from "ioredis";
import { ensure, REDIS } from "./prerequisites.ts";
import { HOST, Server } from "./server.ts";

/** A Redis that keeps its data on disk and never evicts. */
export class RedisServer extends Server {
  get address(): string {
    return `redis://${HOST}:${this.ports[0]}`;
  }

  protected async prepare(): Promise<string[]> {
    ensure(REDIS);
    const [port] = await this.pickPorts(1);
    const settings = {
      bind: HOST,
      port,
      dir: this.folder,
      appendonly: "yes",
      "maxmemory-policy": "noeviction",
      "set-proc-title": "no",
    };
    return ["redis-server", ...Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)])];
  }

  protected async answers(): Promise<boolean> {
    const redis = new Redis(this.address, { retryStrategy: () => null }).on("error", () => {});
    const reply = await redis.ping().catch(() => undefined);
    redis.disconnect();
    return reply === "PONG";
  }
}
