import type { AnnotatedComment, Comment } from "../../shared/contracts/comment.ts";
import { NamedropError } from "../../shared/contracts/errors.ts";
import { type Identity, keyOf } from "../../shared/contracts/identity.ts";
import type { Settings } from "../../shared/contracts/settings.ts";
import { Annotator } from "../../shared/core/annotate/annotator.ts";
import type { TopicRecord } from "../../shared/core/count/update.ts";
import { Discovery, type Known } from "../../shared/core/discover/discovery.ts";
import { MemoryNotes, NotingCounter } from "../../shared/core/discover/notes.ts";
import { NotedLedger } from "../../shared/core/discover/sightings.ts";
import { type OpenCatalog, openCatalogs } from "../../shared/io/catalogs/open-catalogs.ts";
import { readCommentFiles } from "../../shared/io/comments/comment-files.ts";
import { CommentReader } from "../../shared/io/comments/comment-reader.ts";
import { loadDomain } from "../../shared/io/domain/domains.ts";
import { loadUnknown } from "../../shared/io/domain/unknown.ts";
import type { StoreSettings } from "../../shared/io/redis/store.ts";
import { Skips } from "./skips.ts";
import { catalogReport, counted, note, noteBadLine, noteIfTyping, progress } from "./terminal.ts";

type FileSettings = Pick<
  Settings,
  "catalog" | "domain" | "model" | "usage" | "threshold" | "tagger" | "format" | "dateOrder"
>;
type StreamSettings = FileSettings & StoreSettings & Pick<Settings, "kafkaBrokers" | "outputTopic">;

interface Reading {
  discovery: Discovery;
  known: Known;
}

/** Counts in memory what the dashboard would count into Redis. */
async function countAll(
  feed: (count: (partition: number, records: TopicRecord[]) => Promise<void>) => Promise<void>,
): Promise<Discovery> {
  const notes = new MemoryNotes();
  const counter = new NotingCounter(new NotedLedger(notes), notes);
  await feed(async (partition, records) => {
    await counter.count(partition, 0, records);
    progress(`read ${counted(counter.tally.totals.comments, "comment")}`);
  });
  const { skipped } = counter.head;
  if (skipped > 0) note(`warning: skipped ${counted(skipped, "record")} that no worker could have written`);
  return new Discovery(counter.ledger, notes);
}

async function knownFromFiles(settings: FileSettings): Promise<Known<OpenCatalog[]>> {
  const catalogs = await openCatalogs(settings, catalogReport);
  return { catalogs, domain: catalogs[0]?.domain ?? (await loadDomain(settings.domain[0], settings)), corrections: [] };
}

/** Comments are annotated, unless they have been searched for unknown names, or there is no catalog to do it with. */
export async function readFiles(files: string[], settings: FileSettings): Promise<Reading> {
  const known = await knownFromFiles(settings);
  const { catalogs } = known;
  const unknown = await loadUnknown({ ...settings, unknown: true });
  const annotator =
    catalogs.length > 0 ? new Annotator({ catalogs, threshold: settings.threshold, unknown }) : undefined;
  let isRaw = false;
  const annotate = (comment: Comment): Comment => {
    const { versions, mentions } = comment as Partial<AnnotatedComment>;
    const isAnnotated = versions?.schema !== undefined && Array.isArray(mentions);
    if (isAnnotated && (versions.tagger || mentions.some((each) => each?.entity === null))) return comment;
    isRaw ||= !isAnnotated;
    return annotator?.annotate(comment) ?? comment;
  };

  const timestamp = Date.now();
  let offset = 0;
  const record = (identity: Identity, comment?: Comment): TopicRecord => {
    const value = comment ? Buffer.from(JSON.stringify(annotate(comment))) : null;
    return { offset: offset++, timestamp, key: Buffer.from(keyOf(identity)), value };
  };
  const skips = new Skips();
  noteIfTyping(files);
  const discovery = await countAll(async (count) => {
    const batches = readCommentFiles(files, (comment) => record(comment, comment), {
      reader: new CommentReader(settings),
      onBadLine: noteBadLine,
      onSkipped(skipped) {
        const identity = skips.add(skipped);
        return identity && record(identity);
      },
    });
    for await (const records of batches) {
      if (isRaw && !annotator)
        throw new NamedropError("NO_CATALOG", "the comments are not annotated; give --catalog FILE");
      await count(0, records);
    }
  });
  skips.report();
  return { discovery, known };
}

/** The catalogs and decisions are those in Redis, unless files are given. */
export async function readStream(settings: StreamSettings): Promise<Reading> {
  const { createKafka } = await import("../../shared/io/kafka/client.ts");
  const { follow, recordOf } = await import("../../shared/io/kafka/follow.ts");
  const { knownIn } = await import("../../shared/io/live/known.ts");
  const { withEditor } = await import("./live/editor.ts");

  const known = await (settings.catalog.length > 0
    ? knownFromFiles(settings)
    : withEditor(settings, ({ setup, stored }) => knownIn(setup, stored)));
  const discovery = await countAll((count) =>
    follow(
      createKafka(settings),
      settings.outputTopic,
      (messages, partition) => count(partition, messages.map(recordOf)),
      { untilEnd: true },
    ),
  );
  return { discovery, known };
}
