import type { Span } from "../../contracts/comment.ts";
import { MAX_NAME_LENGTH } from "../../contracts/entity.ts";
import { readAnnotated } from "../../contracts/read-annotated.ts";
import { Counter, type CounterOptions } from "../count/counter.ts";
import { type Id, idOf, type Post } from "../count/entry.ts";
import type { Ledger } from "../count/ledger.ts";
import { readUpdate, type TopicRecord } from "../count/update.ts";

/** Where one version of a comment has unknown names. The text is in the ledger alone, and leaves with the comment. */
export interface Note {
  id: Id;
  /** Of its record. */
  partition: number;
  offset: number;
  about: string | null;
  spans: (Span & { type: string })[];
}

/** Holds notes under the stamps of their versions. */
export interface NoteStore {
  write(notes: Map<Id, Note>): Promise<void>;
  read(stamps: Id[]): Promise<Map<Id, Note>>;
  scan(): AsyncIterable<Map<Id, Note>>;
  remove(stamps: Id[]): Promise<void>;
}

export class MemoryNotes implements NoteStore {
  readonly notes = new Map<Id, Note>();

  async write(notes: Map<Id, Note>): Promise<void> {
    for (const [stamp, note] of notes) this.notes.set(stamp, note);
  }

  async read(stamps: Id[]): Promise<Map<Id, Note>> {
    return new Map(stamps.flatMap((stamp) => (this.notes.has(stamp) ? [[stamp, this.notes.get(stamp) as Note]] : [])));
  }

  async *scan(): AsyncIterable<Map<Id, Note>> {
    yield this.notes;
  }

  async remove(stamps: Id[]): Promise<void> {
    for (const stamp of stamps) this.notes.delete(stamp);
  }
}

/** Names one version of a comment, as it was annotated. A note counts only while the ledger holds that version. */
export function stampOf(id: Id, { received, updated, evidence }: Post): Id {
  return idOf(JSON.stringify([id, received, updated, evidence?.text, evidence?.mentions.map(({ start }) => start)]));
}

/** As workers write it. Most records lack it, and are not parsed a second time. */
const UNKNOWN_MARK = Buffer.from('"entity":null');

function notesOf(partition: number, records: TopicRecord[]): Map<Id, Note> {
  const notes = new Map<Id, Note>();
  for (const record of records) {
    const update = record.value?.includes(UNKNOWN_MARK) ? readUpdate(record) : undefined;
    if (!update?.post?.evidence) continue;
    const { text, about, mentions } = readAnnotated(record.value as Buffer);
    const spans = mentions
      .filter(
        ({ entity, start, end }) => entity === null && end - start <= MAX_NAME_LENGTH && text.slice(start, end).trim(),
      )
      .map(({ start, end, type }) => ({ start, end, type }));
    const note = {
      id: update.id,
      partition,
      offset: record.offset,
      about: typeof about === "string" ? about : null,
      spans,
    };
    if (spans.length > 0) notes.set(stampOf(update.id, update.post), note);
  }
  return notes;
}

/** A counter that notes unknown names first, so that the ledger never holds a comment whose note is missing. */
export class NotingCounter extends Counter {
  private readonly notes: NoteStore;

  constructor(ledger: Ledger, notes: NoteStore, options?: CounterOptions) {
    super(ledger, options);
    this.notes = notes;
  }

  override async count(partition: number, since: number, records: TopicRecord[]): Promise<boolean> {
    const notes = notesOf(partition, records);
    if (notes.size > 0) await this.notes.write(notes);
    return super.count(partition, since, records);
  }
}
