import kafkajs, { type Kafka, type KafkaConfig, type SASLOptions } from "kafkajs";
import { NamedropError } from "../../contracts/errors.ts";
import type { Connection } from "../../contracts/settings.ts";
import { readCertificates, readSecret } from "../secrets.ts";
import "./codecs.ts";
import "./mends.ts";

/** Errors that trying again will not mend. */
const REFUSAL = /AUTHORIZATION_FAILED|SASL_MECHANISM|POLICY_VIOLATION|INVALID_\w+_TIMEOUT|SASLAuthentication/;

export type KafkaSettings = Connection<"kafkaBrokers">;

/** A client that is silent unless `config` gives it a log, since kafkajs's own writes to standard output. */
export function createKafka(settings: KafkaSettings, config: Partial<KafkaConfig> = {}): Kafka {
  return new kafkajs.Kafka({
    clientId: "namedrop",
    brokers: settings.kafkaBrokers,
    ssl: readCertificates(settings, "kafka") ?? settings.kafkaTls,
    sasl: saslOf(settings),
    connectionTimeout: 10_000,
    logLevel: kafkajs.logLevel.NOTHING,
    // Each retry of a first connection tries the next broker.
    retry: { retries: Math.max(4, settings.kafkaBrokers.length), initialRetryTime: 200, maxRetryTime: 2000 },
    ...config,
  });
}

function saslOf(settings: KafkaSettings): SASLOptions | undefined {
  const { kafkaSasl: mechanism, kafkaUser: username } = settings;
  const password = readSecret(settings, "kafkaPasswordFile") ?? settings.kafkaPassword;
  if (mechanism && username && password) return { mechanism, username, password } as SASLOptions;
  if (!mechanism && !username && !password) return undefined;
  const message = "to log in to Kafka, give all of --kafka-sasl, --kafka-user and --kafka-password-file";
  throw new NamedropError("BAD_SETTING", message);
}

type Failure = Error & { type?: string; broker?: string; retriable?: boolean };

/** The error beneath kafkajs's wrappers. */
export function rootCause(error: unknown): Failure {
  const { cause, errors } = error as Error & { errors?: Error[] };
  const inner = cause ?? errors?.[0];
  return inner && !(error instanceof NamedropError) ? rootCause(inner) : (error as Failure);
}

/** Says what could not be done, and why. */
export function kafkaError(action: string, error: unknown): NamedropError {
  const cause = rootCause(error);
  if (cause instanceof NamedropError) return cause;
  const { type, name, broker, message } = cause;
  return new NamedropError(
    REFUSAL.test(type ?? name) ? "KAFKA_REFUSED" : "KAFKA_FAILED",
    `Kafka${broker ? ` at ${broker}` : ""}: cannot ${action}: ${message}`,
  );
}
