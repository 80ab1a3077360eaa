import type { Kafka } from "kafkajs";
import type { AnnotatedComment, Mention } from "../../../shared/contracts/comment.ts";
import { NamedropError } from "../../../shared/contracts/errors.ts";
import type { Settings } from "../../../shared/contracts/settings.ts";
import { Annotator } from "../../../shared/core/annotate/annotator.ts";
import { compareAnnotations, type Difference } from "../../../shared/core/catalog/edit/difference.ts";
import { readPeriod } from "../../../shared/core/chart/period.ts";
import { type Annotating, split } from "../../../shared/core/compete/split.ts";
import { loadUnknown } from "../../../shared/io/domain/unknown.ts";
import { write } from "../../../shared/io/files/files.ts";
import { createKafka } from "../../../shared/io/kafka/client.ts";
import { checkSize, type OutgoingRecord, Publisher } from "../../../shared/io/kafka/publisher.ts";
import { type Replayed, replay } from "../../../shared/io/kafka/replay.ts";
import { ensureTopic, findTopic, type Topic, withAdmin } from "../../../shared/io/kafka/topics.ts";
import { liveModels } from "../../../shared/io/live/live-models.ts";
import { StoredCatalogs } from "../../../shared/io/live/stored-catalogs.ts";
import { catalogsOf } from "../../../shared/io/redis/catalogs.ts";
import { readSetup } from "../../../shared/io/redis/setup.ts";
import { withStore } from "../../../shared/io/redis/store.ts";
import { openTopicModel } from "../../../shared/io/topics/model-file.ts";
import type { REPROCESS_SETTINGS, ReprocessOptions } from "../commands/reprocess.ts";
import { printsText } from "../print/comment.ts";
import { counted, note, noteBadLine, printable, progress } from "../terminal.ts";

type ReprocessSettings = Pick<Settings, (typeof REPROCESS_SETTINGS)[number]>;

/** Reads the output topic and Redis, and writes nothing but the topic `into`. */
export async function runReprocess(settings: ReprocessSettings, options: ReprocessOptions): Promise<void> {
  const period = readPeriod({ ...options, tz: options.tz ?? "UTC" }, Date.now());
  const annotator = await currentAnnotator(settings);
  const [consuming, producing] = [createKafka(settings), createKafka(settings)];
  const topic = options.dryRun ? undefined : await openTarget(producing, settings, options);
  const publisher = new Publisher(producing);
  const print = printsText(settings.print) ? asText : asJson;
  const totals = { comments: 0, changed: 0, added: 0, removed: 0 };

  const redo = (before: AnnotatedComment, lines: string[]): AnnotatedComment => {
    const after = annotator.annotate(before);
    const difference = compareAnnotations(before, after);
    totals.comments++;
    if (!difference) return after;
    totals.changed++;
    totals.added += difference.added.length;
    totals.removed += difference.removed.length;
    if (!topic) lines.push(print(after, difference));
    return after;
  };
  const onRecords = async (records: Replayed[]): Promise<void> => {
    const lines: string[] = [];
    const output: OutgoingRecord[] = [];
    for (const { comment, place, ...record } of records) {
      try {
        const after = comment && redo(comment, lines);
        if (topic) output.push(checkSize({ ...record, topic, value: after && JSON.stringify(after) }));
      } catch (error) {
        if (!(error instanceof NamedropError)) throw error;
        noteBadLine(new NamedropError(error.code, `${place}: ${error.message}`));
      }
    }
    await (topic ? publisher.publish(output) : write(process.stdout, lines.join("")));
    if (topic || !process.stdout.isTTY) progress(`annotated ${counted(totals.comments, "comment")}`);
  };

  try {
    if (topic) await publisher.connect();
    await replay(consuming, settings.outputTopic, period, onRecords);
  } finally {
    await publisher.close();
  }
  const [comments, changed] = [counted(totals.comments, "comment"), totals.changed.toLocaleString("en")];
  const mentions = `${counted(totals.added, "mention")} added, ${totals.removed.toLocaleString("en")} removed`;
  note(
    topic
      ? `Wrote ${comments} to ${topic.name}; ${changed} changed: ${mentions}.`
      : `Of ${comments}, ${changed} would change: ${mentions}.`,
  );
}

function currentAnnotator(settings: ReprocessSettings): Promise<Annotating> {
  return withStore(settings, async (store) => {
    const setup = await readSetup(store);
    const catalogs = await new StoredCatalogs(store, settings).open(catalogsOf(setup));
    if (catalogs.length === 0)
      throw new NamedropError("NO_CATALOG", `the namespace ${settings.namespace} has no catalog`);
    const unknown = await loadUnknown(settings);
    const topics = await openTopicModel(settings.topics);
    const options = { restrictions: setup.restrictions, threshold: settings.threshold, unknown, topics };
    return split(
      liveModels(catalogs).map(({ share, catalogs }) => ({
        share,
        annotator: new Annotator({ catalogs, ...options }),
      })),
    );
  });
}

/** A topic that holds records may be another deployment's live one. */
async function openTarget(
  kafka: Kafka,
  settings: ReprocessSettings,
  { into = "", append }: ReprocessOptions,
): Promise<Topic> {
  const isUsed = await withAdmin(kafka, `open the topic ${into}`, async (admin) => {
    return (await findTopic(admin, into)) && (await admin.fetchTopicOffsets(into)).some(({ high }) => high !== "0");
  });
  if (isUsed && !append)
    throw new NamedropError("NOT_EMPTY", `the topic ${into} holds records; name another, or give --append`);
  return ensureTopic(kafka, into, { partitions: settings.partitions, compact: true });
}

const asJson = ({ source, id, text }: AnnotatedComment, difference: Difference): string =>
  `${JSON.stringify({ source, id, text, ...difference })}\n`;

function asText({ id, text }: AnnotatedComment, { removed, added, spam, topics }: Difference): string {
  const line = (sign: string, { surface, entity, sentiment }: Mention): string =>
    `  ${sign} ${surface}  ${entity}  ${sentiment}`;
  const lines = [...removed.map((mention) => line("-", mention)), ...added.map((mention) => line("+", mention))];
  if (spam !== undefined) lines.push(`  ${spam ? "+" : "-"} (spam)`);
  if (topics) lines.push(`  topics: ${topics.join(", ") || "none"}`);
  return `${printable([`${id}: ${text}`, ...lines].join("\n"))}\n\n`;
}
