import { z } from "zod";
import { NamedropError } from "./errors.ts";

export interface Setting {
  help: string;
  /** What the value is called in `--help`. A setting without one is a switch. */
  value?: string;
  /** The default, as a user would type it. */
  default?: string;
  /** Given for a flag that repeats: what separates the values in its variable. */
  separator?: string;
  schema: z.ZodType;
}

const text = z.string().min(1, "expected a value");
const toggle = z.stringbool("expected true or false").default(false);
const topic = z.string().regex(/^[\w.-]{1,249}$/, "expected letters, digits, dots, underscores and hyphens");
const choice = <const T extends readonly string[]>(words: T) => z.string().toLowerCase().pipe(z.enum(words));
const count = (least: number) => z.coerce.number("expected a number").int("expected a whole number").min(least);

const brokers = z
  .string()
  .transform((list) => list.split(",").map((broker) => broker.trim()))
  .pipe(z.array(z.string().regex(/^[^\s:/]+:\d{1,5}$/, "expected host:port, or several with commas between")));

const threshold = z.union(
  [choice(["precise", "balanced", "thorough"]), text.transform(Number).pipe(z.number().min(0).max(1))],
  "expected a number from 0 to 1, precise, balanced or thorough",
);

/** Every setting. `inputTopic` is the flag `--input-topic` and the variable `NAMEDROP_INPUT_TOPIC`. */
export const SETTINGS = {
  kafkaBrokers: { help: "Kafka's brokers", value: "host:port,...", default: "127.0.0.1:9092", schema: brokers },
  inputTopic: { help: "the topic of comments", value: "topic", default: "comments", schema: topic },
  outputTopic: { help: "the topic of annotated comments", value: "topic", default: "mentions", schema: topic },
  deadLetterTopic: { help: "the topic of bad records", value: "topic", default: "comments.dead", schema: topic },
  partitions: { help: "partitions of a topic that namedrop creates", value: "n", default: "6", schema: count(1) },
  group: { help: "the workers' consumer group", value: "name", default: "namedrop", schema: text },
  sessionTimeout: {
    help: "how long a silent worker keeps its partitions",
    value: "seconds",
    default: "30",
    schema: count(6),
  },
  redisUrl: {
    help: "where Redis is",
    value: "url",
    default: "redis://127.0.0.1:6379",
    schema: z.url({ protocol: /^rediss?$/, error: "expected a URL such as redis://127.0.0.1:6379" }),
  },
  namespace: { help: "the prefix of Redis keys", value: "prefix", default: "namedrop", schema: text },
  catalog: {
    help: "a catalog, as JSON Lines or compiled",
    value: "file",
    separator: ",",
    schema: z.array(text).default([]),
  },
  domain: {
    help: "a bundled domain's name, or a domain folder; music unless given",
    value: "name|dir",
    separator: ",",
    schema: z.array(text).default([]),
  },
  model: { help: "a model to use in place of the domain's", value: "file", schema: text.optional() },
  usage: { help: "usage counts from `catalog learn`, added to the domain's", value: "file", schema: text.optional() },
  threshold: {
    help: "the least confidence of a mention: 0 to 1, precise, balanced or thorough",
    value: "p",
    default: "balanced",
    schema: threshold,
  },
  restrict: {
    help: "a restriction that every mention must meet",
    value: "expression",
    separator: "\n",
    schema: z.array(text).default([]),
  },
  naive: { help: "give every spot, with no SVM", schema: toggle },
  explain: { help: "add the reasons for each decision", schema: toggle },
  print: {
    help: "json, text, or auto: text on a terminal, else json",
    value: "form",
    default: "auto",
    schema: choice(["auto", "json", "text"]),
  },
  healthFile: { help: "a file that the worker writes at each heartbeat", value: "file", schema: text.optional() },
  logLevel: {
    help: "debug, info, warn or error",
    value: "level",
    default: "info",
    schema: choice(["debug", "info", "warn", "error"]),
  },
} as const satisfies Record<string, Setting>;

export type SettingName = keyof typeof SETTINGS;
export type Settings = { [Name in SettingName]: z.output<(typeof SETTINGS)[Name]["schema"]> };

export const flagOf = (name: SettingName): string => `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`;
export const variableOf = (name: SettingName): string => `NAMEDROP_${name.replace(/[A-Z]/g, "_$&").toUpperCase()}`;

/** Reads settings from their flags, else their variables, else their defaults. An empty variable counts as unset. */
export function readSettings<Name extends SettingName>(
  names: readonly Name[],
  flags: Record<string, unknown>,
  variables: Record<string, string | undefined>,
): Pick<Settings, Name> {
  const read = (name: Name): unknown => {
    const { schema, separator, default: fallback }: Setting = SETTINGS[name];
    const flag = flags[name] === true ? "true" : flags[name];
    const variable = variables[variableOf(name)]?.trim() || undefined;
    const listed = separator ? variable?.split(separator).map((item) => item.trim()) : variable;
    const result = schema.safeParse(flag ?? listed ?? fallback);
    if (result.success) return result.data;
    // The value itself is left out, since it may hold a password.
    const origin = flag === undefined ? variableOf(name) : flagOf(name);
    throw new NamedropError("BAD_SETTING", `${origin}: ${result.error.issues[0].message}`);
  };
  return Object.fromEntries(names.map((name) => [name, read(name)])) as Pick<Settings, Name>;
}
