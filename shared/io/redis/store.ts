import { Redis } from "ioredis";
import { NamedropError } from "../../contracts/errors.ts";
import type { Settings } from "../../contracts/settings.ts";
import { type RedisSettings, redisOptions } from "./options.ts";

/** The version of the records in Redis. */
const FORMAT = 1;

export type StoreSettings = RedisSettings & Pick<Settings, "namespace">;

/** One namespace of Redis. A lost connection fails the commands in flight, and the next one opens another. */
export class Store {
  private readonly redis: Redis;
  private readonly settings: StoreSettings;
  private connectionError?: Error;
  private connecting?: Promise<void>;
  private closed = false;

  constructor(settings: StoreSettings) {
    this.settings = settings;
    this.redis = new Redis(redisOptions(settings)).on("error", (error) => {
      this.connectionError = error;
    });
  }

  key(name: string): string {
    return `${this.settings.namespace}:${name}`;
  }

  async run<T>(commands: (redis: Redis) => Promise<T>): Promise<T> {
    try {
      if (this.redis.status !== "ready") {
        this.connecting ??= this.connect().finally(() => {
          this.connecting = undefined;
        });
      }
      await this.connecting;
      return await commands(this.redis);
    } catch (error) {
      if (error instanceof NamedropError) throw error;
      // Only the host is named, since the URL may hold a password.
      const { host } = new URL(this.settings.redisUrl);
      const cause: NodeJS.ErrnoException = this.connectionError ?? (error as Error);
      // Redis repeats the arguments of a command that it does not know, and one of them may be the password.
      const message = cause.message?.replace(/, with args beginning with.*/s, "") || cause.code;
      throw new NamedropError("REDIS_FAILED", `Redis at ${host}: ${message}`);
    }
  }

  /** The records of a hash, by name. */
  async records<T extends { name: string }>(key: string): Promise<T[]> {
    const values = await this.run((redis) => redis.hvals(key));
    return values.map((value) => decodeRecord<T>(value, key)).sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** Is final: work that is still under way fails, and does not reconnect. */
  close(): void {
    this.closed = true;
    if (this.redis.status !== "end") this.redis.disconnect();
  }

  private async connect(): Promise<void> {
    if (this.closed) throw new Error("the store is closed");
    this.connectionError = undefined;
    await this.redis.connect();
    // When its database cannot be selected, ioredis reports that and goes on in database 0.
    if (this.connectionError) {
      this.redis.disconnect();
      throw this.connectionError;
    }
  }
}

export async function withStore<T>(settings: StoreSettings, work: (store: Store) => Promise<T>): Promise<T> {
  const store = new Store(settings);
  try {
    return await work(store);
  } finally {
    store.close();
  }
}

export const encodeRecord = (record: { name: string }): string => JSON.stringify({ format: FORMAT, ...record });

function decodeRecord<T>(json: string, key: string): T {
  const { format, ...record } = JSON.parse(json);
  if (format === FORMAT) return record;
  throw new NamedropError(
    "BAD_FORMAT",
    `${key} in Redis has format ${format} and this release reads ${FORMAT}: upgrade`,
  );
}
