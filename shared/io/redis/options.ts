import { isIP } from "node:net";
import { unescape as decode } from "node:querystring";
import type { RedisOptions } from "ioredis";
import { NamedropError } from "../../contracts/errors.ts";
import type { Connection } from "../../contracts/settings.ts";
import { readCertificates, readSecret } from "../secrets.ts";

/** A connection that owes a reply for this long is dropped. */
const SILENCE_MS = 30_000;
const SENTINEL_SILENCE_MS = 5000;

export type RedisSettings = Connection<"redisUrl">;

/** For a client that connects when asked to, and never by itself. */
export function redisOptions(settings: RedisSettings) {
  const url = new URL(settings.redisUrl);
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const db = Number(url.pathname.slice(1));
  if (!Number.isInteger(db) || url.search) {
    throw new NamedropError("BAD_SETTING", "--redis-url: only a database's number may follow the host and port");
  }
  const tls = readCertificates(settings, "redis") ?? (url.protocol === "rediss:" ? {} : undefined);
  const common = {
    db,
    username: decode(url.username),
    password: readSecret(settings, "redisPasswordFile") ?? decode(url.password),
    lazyConnect: true,
    retryStrategy: () => null,
    socketTimeout: SILENCE_MS,
    // A master that has become a replica is left, so that the next connection finds the new one.
    reconnectOnError: ({ message }) => message.includes("READONLY"),
  } satisfies RedisOptions;

  if (!settings.redisSentinels) {
    // Node names the server in the handshake only if told to, and hosted Redis is routed by that name.
    return {
      ...common,
      host,
      port: Number(url.port || 6379),
      tls: tls && { ...tls, servername: isIP(host) ? "" : host },
    };
  }
  return {
    ...common,
    name: host,
    sentinels: settings.redisSentinels
      .map((address) => address.split(":"))
      .map(([host, port]) => ({ host, port: +port })),
    sentinelPassword: readSecret(settings, "redisSentinelPasswordFile"),
    sentinelRetryStrategy: () => null,
    sentinelCommandTimeout: SENTINEL_SILENCE_MS,
    failoverDetector: true,
    tls,
    sentinelTLS: tls,
    enableTLSForSentinelMode: true,
  };
}
