import type { Entry, Id, Post } from "./entry.ts";
import type { Update } from "./update.ts";

/** A comment that claims a time further than this past its record's has a wrong clock, which orders nothing. */
export const MAX_AHEAD_MS = 86_400_000;

const NOTHING: Entry = { post: null, erased: null };

const claimOf = ({ updated, created }: Post): number => updated ?? created ?? Number.NEGATIVE_INFINITY;
const isAhead = (post: Post): boolean => claimOf(post) > post.received + MAX_AHEAD_MS;

/** A late record may be an old one sent again, so the comment itself must say that it was written afterwards. */
const outlives = (post: Post, erased: number): boolean =>
  claimOf(post) > erased && post.received > erased && !isAhead(post);

/** Where the versions' own times cannot tell, the later record wins. */
function replaces(next: Post, last: Post): boolean {
  if (next.updated === null && last.updated === null) return true;
  return isAhead(next) !== isAhead(last) || claimOf(next) >= claimOf(last);
}

function withPost(entry: Entry, post: Post): Entry {
  if (entry.erased !== null && !outlives(post, entry.erased)) return entry;
  return entry.post && !replaces(post, entry.post) ? entry : { post, erased: entry.erased };
}

function withErasure({ post, erased }: Entry, at: number): Entry {
  const latest = Math.max(at, erased ?? at);
  if (post && outlives(post, at)) return { post, erased: latest };
  return { post: null, erased: post && !isAhead(post) ? Math.max(latest, claimOf(post)) : latest };
}

/**
 * The entries that updates change. `known` holds what there is under each id and input key of the updates, and each
 * entry whose input key they erase. Applying an update a second time changes nothing.
 */
export function merge(updates: Update[], known: Map<Id, Entry>): Map<Id, Entry> {
  const changes = new Map<Id, Entry>();
  const entryOf = (id: Id): Entry => changes.get(id) ?? known.get(id) ?? NOTHING;
  for (const update of updates) {
    const last = entryOf(update.id);
    const next = update.post ? withPost(last, update.post) : withErasure(last, update.at);
    if (next !== last) changes.set(update.id, next);
  }
  // A tombstone under an input key may be on another partition than its comment, so the timestamps give their order.
  for (const id of new Set([...known.keys(), ...changes.keys()])) {
    const { post } = entryOf(id);
    const erased = post?.inputKey ? entryOf(post.inputKey).erased : null;
    if (post && erased !== null && post.received <= erased) changes.set(id, withErasure(entryOf(id), erased));
  }
  return changes;
}
