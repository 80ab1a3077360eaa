import type { Id } from "../count/entry.ts";
import type { Ledger } from "../count/ledger.ts";
import type { Book } from "./book.ts";

const AT_ONCE = 1000;

/** Those of these comments that were ever erased. The ledger alone decides that. */
export async function erasedAmong(ledger: Ledger, keys: Id[]): Promise<Set<Id>> {
  const found = new Set<Id>();
  for (let at = 0; at < keys.length; at += AT_ONCE) {
    for (const [key, { erased }] of await ledger.read(keys.slice(at, at + AT_ONCE)))
      if (erased !== null) found.add(key);
  }
  return found;
}

/**
 * Drops the cases of erased comments. It looks up the cases that are new, and those that the ledger has changed since
 * the revision that the last call returned.
 */
export async function dropErased(book: Book, ledger: Ledger, since?: string): Promise<string> {
  const { revision } = await ledger.head();
  const suspects = new Set(book.unchecked);
  for (let at = since; at !== revision; ) {
    const step = at === undefined ? undefined : await ledger.after(at);
    for (const key of step?.changed ?? book.cases.keys()) if (book.cases.has(key)) suspects.add(key);
    at = step?.head.revision ?? revision;
  }
  for (const key of await erasedAmong(ledger, [...suspects])) if (book.cases.has(key)) book.put(key, undefined);
  book.unchecked.clear();
  return revision;
}
