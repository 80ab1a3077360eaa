import { NamedropError } from "../../contracts/errors.ts";
import type { Id } from "../../core/count/entry.ts";
import type { Note, NoteStore } from "../../core/discover/notes.ts";
import type { Store } from "./store.ts";

const FORMAT = 1;
const AT_ONCE = 1000;

function encode({ id, partition, offset, about, spans }: Note): string {
  return JSON.stringify([
    FORMAT,
    id,
    partition,
    offset,
    about,
    spans.map(({ start, end, type }) => [start, end, type]),
  ]);
}

function decode(json: string): Note {
  const [format, id, partition, offset, about, spans] = JSON.parse(json);
  if (format !== FORMAT) {
    throw new NamedropError(
      "BAD_FORMAT",
      `the unknown names have format ${format} and this release reads ${FORMAT}: upgrade`,
    );
  }
  return {
    id,
    partition,
    offset,
    about,
    spans: spans.map(([start, end, type]: [number, number, string]) => ({ start, end, type })),
  };
}

/** The notes of unknown names, in one hash. */
export class RedisNotes implements NoteStore {
  private readonly store: Store;
  private readonly key: string;

  constructor(store: Store) {
    this.store = store;
    this.key = store.key("counts:unknown");
  }

  async write(notes: Map<Id, Note>): Promise<void> {
    await this.store.run((redis) =>
      redis.hset(this.key, ...[...notes].flatMap(([stamp, note]) => [stamp, encode(note)])),
    );
  }

  async read(stamps: Id[]): Promise<Map<Id, Note>> {
    const values = stamps.length > 0 ? await this.store.run((redis) => redis.hmget(this.key, ...stamps)) : [];
    return new Map(values.flatMap((value, at) => (value === null ? [] : [[stamps[at], decode(value)]])));
  }

  async *scan(): AsyncIterable<Map<Id, Note>> {
    let cursor = "0";
    do {
      const [next, pairs] = await this.store.run((redis) => redis.hscan(this.key, cursor, "COUNT", AT_ONCE));
      yield new Map(Array.from({ length: pairs.length / 2 }, (_, at) => [pairs[2 * at], decode(pairs[2 * at + 1])]));
      cursor = next;
    } while (cursor !== "0");
  }

  async remove(stamps: Id[]): Promise<void> {
    if (stamps.length > 0) await this.store.run((redis) => redis.hdel(this.key, ...stamps));
  }

  async clear(): Promise<void> {
    await this.store.run((redis) => redis.unlink(this.key));
  }
}
