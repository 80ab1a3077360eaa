import { NamedropError } from "../../../shared/contracts/errors.ts";
import { readAnnotated } from "../../../shared/contracts/read-annotated.ts";
import { readComment } from "../../../shared/contracts/read-comment.ts";
import type { Readings } from "../../../shared/core/compete/book.ts";
import { type Arrival, admit, isCandidate, noteArrivals } from "../../../shared/core/compete/queue.ts";
import { caseKey } from "../../../shared/core/compete/verdicts.ts";
import type { TopicRecord } from "../../../shared/core/count/update.ts";
import type { Desk } from "./desk.ts";

/** Nothing for a deletion, and for a record that no worker wrote. */
function arrivalOf({ value, timestamp }: TopicRecord): Arrival | undefined {
  if (value === null) return undefined;
  try {
    const comment = readComment(readAnnotated(value)) as Arrival["comment"];
    const { model, threshold } = comment.versions;
    const isWhole = comment.id !== undefined && typeof model === "string" && typeof threshold === "number";
    return isWhole ? { key: caseKey(comment), comment, time: timestamp } : undefined;
  } catch (error) {
    if (error instanceof NamedropError) return undefined;
    throw error;
  }
}

/** Offers records that the ledger has counted to the review queue, unless this or another dashboard has done so. */
export async function offer(desk: Desk, place: string, records: TopicRecord[]): Promise<void> {
  await desk.live.tried;
  const read = (comment: Arrival["comment"]): Readings =>
    desk.live.catalogs ? desk.panel.read(comment) : { [comment.versions.model]: comment.mentions };
  await desk.book.use(async (book) => {
    const last = book.head.places[place] ?? { offset: 0, time: 0 };
    // A topic that was made anew repeats the offsets, but not the timestamps.
    const fresh = records.filter(({ offset, timestamp }) => offset >= last.offset || timestamp > last.time);
    if (fresh.length === 0) return;
    const time = Math.max(last.time, ...fresh.map(({ timestamp }) => timestamp));
    book.editHead().places[place] = { offset: fresh[fresh.length - 1].offset + 1, time };

    const now = Date.now();
    const arrivals = fresh.flatMap((record) => arrivalOf(record) ?? []);
    noteArrivals(book, arrivals, now);
    const latest = new Map(arrivals.map((arrival) => [arrival.key, arrival]));
    const candidates = [...latest.values()].filter((arrival) => isCandidate(book, arrival, now));
    const entries = await desk.ledger.read(candidates.map(({ key }) => key));
    const current = candidates.filter(({ key, time }) => {
      const entry = entries.get(key);
      return entry?.erased === null && entry.post?.received === time;
    });
    admit(book, current, read, now);
  });
}
