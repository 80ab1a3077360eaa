import { setImmediate as nextTurn } from "node:timers/promises";
import type { Comment } from "../../shared/contracts/comment.ts";
import { NamedropError } from "../../shared/contracts/errors.ts";
import { identityOf, keyOf } from "../../shared/contracts/identity.ts";
import type { Annotating } from "../../shared/core/compete/split.ts";
import type { OutgoingRecord } from "../../shared/io/kafka/publisher.ts";
import type { KeyForms } from "./key-forms.ts";
import { deadLetter, type IncomingRecord, type Route, routeRecord } from "./route.ts";

/** The most work in one delivery. */
const SLICE_MS = 500;
/** How long the work runs before other partitions' replies from Kafka are let in. */
const TURN_MS = 2;

/** Consecutive records of one partition, and what came of them. */
export interface Slice {
  input: IncomingRecord[];
  output: OutgoingRecord[];
  counts: Record<"comments" | "deletions" | "skipped" | "spam" | "mentions" | "unknownPages", number>;
}

/** Works on records from the first on, until they or the time run out. */
export async function makeSlice(
  records: IncomingRecord[],
  place: Omit<Route, "annotator">,
  annotator: Annotating,
  keyForms: KeyForms,
): Promise<Slice> {
  const counts = { comments: 0, deletions: 0, skipped: 0, spam: 0, mentions: 0, unknownPages: -annotator.unknownPages };
  let last = { spam: false, mentions: [] as unknown[] };
  const route: Route = {
    ...place,
    onSkipped: () => counts.skipped++,
    annotator: { annotate: (comment: Comment) => (last = annotator.annotate(comment)) },
  };
  const output: OutgoingRecord[] = [];
  const add = (record: IncomingRecord, result: OutgoingRecord): void => {
    output.push(result);
    if (result.topic !== route.output) return;
    if (result.value === null) {
      counts.deletions++;
      if (record.value === null) output.push(...furtherDeletions(record, result, route, keyForms));
      return;
    }
    counts.comments++;
    counts.spam += Number(last.spam);
    counts.mentions += last.mentions.length;
    if (record.key && result.headers)
      keyForms.learn(identityOf(record.key).id, identityOf(Buffer.from(result.key ?? "")));
  };

  let at = 0;
  for (const end = performance.now() + SLICE_MS; at < records.length && performance.now() < end; await nextTurn()) {
    const pause = performance.now() + TURN_MS;
    do for (const result of routeRecord(records[at], route)) add(records[at], result);
    while (++at < records.length && performance.now() < pause);
  }
  counts.unknownPages += annotator.unknownPages;
  return { input: records.slice(0, at), output, counts };
}

/** A deletion whose key is in its producer's own form also goes to the keys that we gave its comment. */
function* furtherDeletions(
  record: IncomingRecord,
  deletion: OutgoingRecord,
  route: Route,
  keyForms: KeyForms,
): Generator<OutgoingRecord> {
  const inputKey = record.key as Buffer;
  const { source, id } = identityOf(inputKey);
  if (source !== undefined) return;
  for (const identity of keyForms.identities(id)) {
    const key = keyOf(identity);
    if (key !== deletion.key) yield { ...deletion, key, headers: { "input-key": inputKey } };
  }
  if (keyForms.incomplete) {
    const message = 'some keys in this partition do not show their comment\'s id; delete by the key ["source","id"]';
    yield deadLetter(record, route, new NamedropError("BAD_DELETION", message));
  }
}
