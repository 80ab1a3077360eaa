import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type KafkaOptions, KafkaServer } from "./kafka.ts";
import { RedisServer } from "./redis.ts";

export interface Addresses {
  NAMEDROP_KAFKA_BROKERS: string;
  NAMEDROP_REDIS_URL: string;
}

/** A Kafka and a Redis that keep their data under one folder. */
export class Servers {
  readonly kafka: KafkaServer;
  readonly redis: RedisServer;

  constructor(folder: string, options?: KafkaOptions) {
    this.kafka = new KafkaServer(join(folder, "kafka"), options);
    this.redis = new RedisServer(join(folder, "redis"));
  }

  async up(): Promise<Addresses> {
    await this.redis.start();
    await this.kafka.start();
    return { NAMEDROP_KAFKA_BROKERS: this.kafka.address, NAMEDROP_REDIS_URL: this.redis.address };
  }

  async down(signal?: NodeJS.Signals): Promise<void> {
    await Promise.all([this.kafka.stop(signal), this.redis.stop(signal)]);
  }
}

/** Starts servers that nobody else uses. `discard` stops them and deletes their data, as does an interrupt. */
export async function startPrivateServers(
  options?: KafkaOptions,
): Promise<{ addresses: Addresses; discard: () => Promise<void> }> {
  const folder = mkdtempSync(join(tmpdir(), "namedrop-servers-"));
  const servers = new Servers(folder, options);
  const discard = async (): Promise<void> => {
    await servers.down("SIGKILL");
    rmSync(folder, { recursive: true, force: true });
  };
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => discard().finally(() => process.exit(1)));
  try {
    return { addresses: await servers.up(), discard };
  } catch (error) {
    await discard();
    throw error;
  }
}
