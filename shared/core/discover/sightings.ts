import type { Span } from "../../contracts/comment.ts";
import { type Entry, type Id, idOf, type LinkedMention, personOf, timeOf } from "../count/entry.ts";
import { type Changes, type Head, type Ledger, MemoryLedger } from "../count/ledger.ts";
import { pasteOf } from "../count/paste.ts";
import type { Arrangement } from "../count/replica.ts";
import { type MemoryNotes, type Note, type NoteStore, stampOf } from "./notes.ts";

/** A comment that has unknown names. */
export interface Sighting {
  id: Id;
  time: number;
  source: string | null;
  person: Id;
  paste: Id | null;
  about: string | null;
  names: Use[];
  linked: LinkedMention[];
}

export interface Use extends Span {
  type: string;
  text: string;
}

type NotedEntry = Entry & { note?: Note };

const stampIn = (entries: Map<Id, Entry>, id: Id): Id | undefined => {
  const post = entries.get(id)?.post;
  return post?.evidence ? stampOf(id, post) : undefined;
};

/** A ledger whose entries come with their notes. A scan gives only those that have one. */
export function withNotes(ledger: Ledger, notes: NoteStore): Ledger {
  const join = (entries: Map<Id, Entry>, found: Map<Id, Note>): Map<Id, NotedEntry> => {
    const current = found.entries().filter(([stamp, { id }]) => stampIn(entries, id) === stamp);
    return new Map(current.map(([, note]) => [note.id, { ...(entries.get(note.id) as Entry), note }]));
  };
  return {
    head: () => ledger.head(),
    after: (revision) => ledger.after(revision),
    commit: (...step) => ledger.commit(...step),
    async read(ids) {
      const entries = await ledger.read(ids);
      return join(entries, await notes.read(ids.flatMap((id) => stampIn(entries, id) ?? [])));
    },
    async *scan() {
      for await (const some of notes.scan())
        yield join(await ledger.read(Array.from(some.values(), ({ id }) => id)), some);
    },
  };
}

/** Removes the notes of versions that were replaced, erased or expired. One whose record is yet to be counted stays. */
export async function sweepNotes(ledger: Ledger, notes: NoteStore): Promise<void> {
  for await (const some of notes.scan()) {
    const { offsets } = await ledger.head();
    const counted = [...some].filter(([, { partition, offset }]) => offset < (offsets[partition] ?? 0));
    const entries = await ledger.read(counted.map(([, { id }]) => id));
    await notes.remove(counted.filter(([stamp, { id }]) => stampIn(entries, id) !== stamp).map(([stamp]) => stamp));
  }
}

/** Keeps the text of noted comments only. */
export class NotedLedger extends MemoryLedger {
  private readonly notes: MemoryNotes;

  constructor(notes: MemoryNotes) {
    super();
    this.notes = notes;
  }

  override commit(revision: string, head: Head, changes: Changes): Promise<boolean> {
    for (const [id, entry] of changes) {
      if (entry?.post && !this.notes.notes.has(stampOf(id, entry.post))) entry.post.evidence = null;
    }
    return super.commit(revision, head, changes);
  }
}

export class Sightings implements Arrangement {
  readonly byId = new Map<Id, Sighting>();

  set(id: Id, entry: NotedEntry | null): void {
    if (!entry?.note || !entry.post?.evidence) return void this.byId.delete(id);
    const { source, author, text, mentions: linked } = entry.post.evidence;
    const { about, spans } = entry.note;
    const paste = pasteOf(
      text,
      [...linked, ...spans].sort((a, b) => a.start - b.start),
    );
    this.byId.set(id, {
      id,
      time: timeOf(entry.post),
      source,
      person: author ? personOf(source, author) : id,
      paste: paste && idOf(paste),
      about,
      // Joining makes a string of its own. A slice would keep the whole text alive.
      names: spans.map((span) => ({
        ...span,
        text: [...text.slice(span.start, span.end).trim().replace(/\s+/g, " ")].join(""),
      })),
      linked,
    });
  }
}
