import type { CountedComment } from "../../contracts/charts.ts";
import { type Id, timeOf } from "./entry.ts";
import type { Ledger } from "./ledger.ts";

/** Text is in the ledger alone, so a comment that another copy has just erased is undefined. */
export async function readComments(ledger: Ledger, ids: Id[]): Promise<(CountedComment | undefined)[]> {
  const entries = await ledger.read(ids);
  return ids.map((key) => {
    const post = entries.get(key)?.post;
    if (!post?.evidence) return undefined;
    const { id, source, author, text, mentions, topics } = post.evidence;
    const time = new Date(timeOf(post)).toISOString();
    return { id, source, author, time, undated: post.created === null, text, mentions, topics };
  });
}
