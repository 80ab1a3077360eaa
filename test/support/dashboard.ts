import type { AnnotatedComment, Sentiment } from "../../shared/contracts/comment.ts";
import { keyOf } from "../../shared/contracts/identity.ts";
import { type OutgoingRecord, Publisher } from "../../shared/io/kafka/publisher.ts";
import { ensureTopic } from "../../shared/io/kafka/topics.ts";
import { type Namedrop, until } from "./cli.ts";
import type { Deployment } from "./deployment.ts";

/** A running dashboard, as its API's users see it. */
export class Dashboard {
  readonly command: Namedrop;
  readonly url: string;

  private constructor(command: Namedrop, url: string) {
    this.command = command;
    this.url = url;
  }

  static async start(site: Deployment, ...args: string[]) {
    const command = site.start("dashboard", "--port", "0", ...args);
    await command.logged('"listening"');
    return new Dashboard(command, /"url":"(.*?)"/.exec(command.stderr)?.[1] as string);
  }

  async get(path: string) {
    return (await fetch(`${this.url}/api/${path}`)).json() as Promise<ReturnType<typeof JSON.parse>>;
  }

  /** Waits until the status has these values. */
  reaches(expected: Record<string, unknown>, timeout?: number) {
    const holds = async () => {
      const status = await this.get("status");
      return Object.entries(expected).every(([name, value]) => status[name] === value);
    };
    return until(JSON.stringify(expected), holds, timeout);
  }

  /** Each entity's mentions and authors of all time, in the form that `recount` gives. */
  async counts() {
    const { rows } = await this.get("charts?limit=1000000");
    return Object.fromEntries(rows.map(({ entity, mentions, authors }) => [entity, { mentions, authors }]));
  }
}

/** The recount that docs/charts.md states. It shares no code with the product. */
export function recount(comments: AnnotatedComment[]) {
  const latest = new Map(comments.map((comment) => [JSON.stringify([comment.source, comment.id]), comment]));
  const found = new Map<string, string[]>();
  for (const [identity, { spam, mentions, source, author }] of latest) {
    for (const { entity } of spam ? [] : mentions) {
      if (entity === null) continue;
      if (!found.has(entity)) found.set(entity, []);
      found.get(entity)?.push(author ? JSON.stringify([source, author]) : `anonymous ${identity}`);
    }
  }
  const rows = [...found].map(([entity, authors]) => [
    entity,
    { mentions: authors.length, authors: new Set(authors).size },
  ]);
  return Object.fromEntries(rows);
}

const NAMES = {
  Adele: "artist:adele",
  Muse: "artist:muse",
  Queen: "artist:queen",
  Björk: "artist:bjork",
  Hello: "track:adele/hello",
  Hysteria: "track:muse/hysteria",
};
const FEELINGS: Record<string, Sentiment> = { love: "positive", hate: "negative" };

/** Annotates a few names of the sample catalog by rote, so that tests of counting do not depend on a model. */
export function annotated(id: string, text: string, fields: object = {}) {
  const mentions = [...text.matchAll(new RegExp(Object.keys(NAMES).join("|"), "g"))].map(({ 0: name, index }) => {
    const entity = NAMES[name];
    const sentiment = FEELINGS[text.slice(index - 5, index - 1)] ?? "neutral";
    const type = entity.split(":")[0];
    return { start: index, end: index + name.length, surface: name, entity, type, name, confidence: 1, sentiment };
  });
  return { id, text, mentions, spam: false, versions: { schema: 1 }, ...fields } as AnnotatedComment & { id: string };
}

/** The fields that a topic model adds. */
export const onTopics = (...ids: string[]) => ({
  topics: ids.map((id) => ({ id, score: 0.9 })),
  versions: { schema: 1, topics: "test" },
});

export const recordOf = (comment: AnnotatedComment & { id: string }) => ({
  key: keyOf(comment),
  value: JSON.stringify(comment),
});

/** Writes to the output topic, in a worker's place. */
export async function openOutput(site: Deployment) {
  const topic = await ensureTopic(site.kafka, site.topics.output, { partitions: 4, compact: true });
  const publisher = new Publisher(site.kafka);
  await publisher.connect();
  return {
    publish: (records: Omit<OutgoingRecord, "topic">[]) => publisher.publish(records.map((one) => ({ ...one, topic }))),
    close: () => publisher.close(),
  };
}
