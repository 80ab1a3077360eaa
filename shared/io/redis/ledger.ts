import { setImmediate as nextTurn } from "node:timers/promises";
import { NamedropError } from "../../contracts/errors.ts";
import { type Entry, type Evidence, type Id, type LinkedMention, SENTIMENTS } from "../../core/count/entry.ts";
import { type Changes, EMPTY_HEAD, type Head, type Ledger, type Step } from "../../core/count/ledger.ts";
import type { Store } from "./store.ts";

/** The version of the head, the entries and the steps. */
const FORMAT = 1;
/** A copy that falls further behind than this reads the whole ledger again. */
const STEP_SECONDS = 300;
const SCAN_COUNT = 1000;
const READ_COUNT = 10_000;

// KEYS: head, entries, step. ARGV: old revision, new revision, head, step, then each id and its entry or "".
const COMMIT = `
  if (redis.call('HGET', KEYS[1], 'revision') or '') ~= ARGV[1] then return 0 end
  redis.call('HSET', KEYS[1], 'revision', ARGV[2], 'head', ARGV[3])
  for at = 5, #ARGV, 2 do
    if ARGV[at + 1] == '' then redis.call('HDEL', KEYS[2], ARGV[at])
    else redis.call('HSET', KEYS[2], ARGV[at], ARGV[at + 1]) end
  end
  if ARGV[1] ~= '' then redis.call('SET', KEYS[3], ARGV[4], 'EX', ${STEP_SECONDS}) end
  return 1`;

/** The ledger of one topic, in Redis. */
export class RedisLedger implements Ledger {
  private readonly store: Store;
  private readonly topic?: string;
  private readonly headKey: string;
  private readonly entriesKey: string;

  /** Without a topic, it reads the counts of whichever the namespace has. */
  constructor(store: Store, topic?: string) {
    this.store = store;
    this.topic = topic;
    this.headKey = store.key("counts:head");
    this.entriesKey = store.key("counts:entries");
  }

  async head(): Promise<Head> {
    const json = await this.store.run((redis) => redis.hget(this.headKey, "head"));
    return json === null ? EMPTY_HEAD : this.checked<Head>(json);
  }

  async read(ids: Id[]): Promise<Map<Id, Entry>> {
    const entries = new Map<Id, Entry>();
    for (let from = 0; from < ids.length; from += READ_COUNT) {
      const some = ids.slice(from, from + READ_COUNT);
      const values = await this.store.run((redis) => redis.hmget(this.entriesKey, ...some));
      for (const [at, value] of values.entries()) if (value !== null) entries.set(some[at], decode(value));
    }
    return entries;
  }

  /** Redis looks up the next page while this one is read. */
  async *scan(): AsyncIterable<Map<Id, Entry>> {
    const pageAt = (cursor: string): Promise<[string, string[]]> =>
      this.store.run((redis) => redis.hscan(this.entriesKey, cursor, "COUNT", SCAN_COUNT));
    for (let page: ReturnType<typeof pageAt> | undefined = pageAt("0"); page; ) {
      const [cursor, pairs]: [string, string[]] = await page;
      page = cursor === "0" ? undefined : pageAt(cursor);
      // It may fail while nothing awaits it. This turn also lets the request go out.
      page?.catch(() => {});
      await nextTurn();
      const entries = new Map<Id, Entry>();
      for (let at = 0; at < pairs.length; at += 2) entries.set(pairs[at], decode(pairs[at + 1]));
      yield entries;
    }
  }

  async commit(revision: string, head: Head, changes: Changes): Promise<boolean> {
    const stamp = { format: FORMAT, topic: this.topic };
    const step = JSON.stringify({ ...stamp, head, changed: [...changes.keys()] });
    const keys = [this.headKey, this.entriesKey, this.stepKey(revision)];
    const args = [COMMIT, keys.length, ...keys, revision, head.revision, JSON.stringify({ ...stamp, ...head }), step];
    for (const [id, entry] of changes) args.push(id, entry ? encode(entry) : "");
    return (await this.store.run((redis) => redis.call("EVAL", args))) === 1;
  }

  async after(revision: string): Promise<Step | undefined> {
    const json = await this.store.run((redis) => redis.get(this.stepKey(revision)));
    return json === null ? undefined : this.checked<Step>(json);
  }

  /** Forgets the counts and the offsets together. */
  async clear(): Promise<void> {
    await this.store.run((redis) => redis.unlink(this.headKey, this.entriesKey));
  }

  private stepKey(revision: string): string {
    return this.store.key(`counts:after:${revision}`);
  }

  private checked<T>(json: string): T {
    const { format, topic, ...record } = JSON.parse(json);
    if (format !== FORMAT) {
      throw new NamedropError(
        "BAD_FORMAT",
        `the counts have format ${format} and this release reads ${FORMAT}: upgrade`,
      );
    }
    if (this.topic !== undefined && topic !== this.topic) {
      const advice = `use another --namespace for ${this.topic}, or replace them with --rebuild`;
      throw new NamedropError("BAD_SETTING", `this namespace holds the counts of the topic ${topic}; ${advice}`);
    }
    return record;
  }
}

// An entry is stored as JSON arrays, since the names of its fields would be half of its size.

function encode({ erased, post }: Entry): string {
  if (!post) return JSON.stringify([erased]);
  const { created, updated, received, inputKey, evidence } = post;
  const fields = [erased, received, created, updated, inputKey];
  if (!evidence) return JSON.stringify(fields);
  const { id, source, author, text, paste, topics } = evidence;
  const mentions = evidence.mentions.map(({ start, end, entity, type, name, confidence, sentiment }) => {
    return [start, end, entity, type, name, confidence, SENTIMENTS.indexOf(sentiment)];
  });
  return JSON.stringify([...fields, id, source, author, text, paste, mentions, topics]);
}

function decodeMention(fields: [number, number, string, string, string, number, number]): LinkedMention {
  const [start, end, entity, type, name, confidence, sentiment] = fields;
  return { start, end, entity, type, name, confidence, sentiment: SENTIMENTS[sentiment] };
}

function decode(json: string): Entry {
  const [erased, received, created, updated, inputKey, id, source, author, text, paste, mentions, topics] =
    JSON.parse(json);
  if (received === undefined) return { erased, post: null };
  const evidence: Evidence | null = mentions
    ? { id, source, author, text, paste, mentions: mentions.map(decodeMention), topics }
    : null;
  return { erased, post: { created, updated, received, inputKey, evidence } };
}
