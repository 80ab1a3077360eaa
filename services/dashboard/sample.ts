import type { AnnotatedComment } from "../../shared/contracts/comment.ts";
import type { Interest } from "../../shared/contracts/feeds.ts";
import { Annotator } from "../../shared/core/annotate/annotator.ts";
import { Charts } from "../../shared/core/chart/charts.ts";
import { Counter } from "../../shared/core/count/counter.ts";
import { MemoryLedger } from "../../shared/core/count/ledger.ts";
import { Feeds } from "../../shared/core/feed/feeds.ts";
import { Interests, MemoryInterests } from "../../shared/core/feed/interests.ts";
import { openCatalogs } from "../../shared/io/catalogs/open-catalogs.ts";
import { readCommentFiles } from "../../shared/io/comments/comment-files.ts";
import { packagePath } from "../../shared/io/package-path.ts";
import type { Backend } from "./route.ts";

const DAY_MS = 86_400_000;

const INTERESTS: Interest[] = [
  { name: "Tickets", query: 'tickets^2 presale "front row" -resale', days: 30 },
  { name: "Adele's critics", entity: "Adele", rollup: true, sentiment: "negative" },
];

/**
 * Annotates and counts the bundled sample in memory. Its dates are moved forward by whole days, to end within the last
 * day. Also gives the comments of `comments.jsonl`, which were written to show what is hard.
 */
export async function countSample(): Promise<{ backend: Backend; examples: AnnotatedComment[] }> {
  const catalogs = await openCatalogs({ catalog: [packagePath("sample/catalog.jsonl")], domain: [] });
  const annotator = new Annotator({ catalogs });
  const annotate = async (file: string): Promise<AnnotatedComment[]> => {
    const annotated: AnnotatedComment[] = [];
    const batches = readCommentFiles([packagePath(file)], (comment) => annotator.annotate(comment));
    for await (const batch of batches) annotated.push(...batch);
    return annotated;
  };
  const examples = await annotate("sample/comments.jsonl");
  const comments = [...(await annotate("sample/month.jsonl")), ...(await annotate("sample/talk.jsonl")), ...examples];

  const now = Date.now();
  const times = comments.map(({ createdAt }) => Date.parse(createdAt as string));
  const shift = Math.floor((now - Math.max(...times)) / DAY_MS) * DAY_MS;
  const records = comments.map((comment, offset) => {
    const moved = { ...comment, createdAt: new Date(times[offset] + shift).toISOString() };
    return { offset, timestamp: now, key: null, value: Buffer.from(JSON.stringify(moved)) };
  });
  const counter = new Counter(new MemoryLedger());
  await counter.count(0, 0, records);

  const interests = new Interests(new MemoryInterests(), () => catalogs);
  for (const interest of INTERESTS) await interests.save(interest);

  const explainer = new Annotator({ catalogs, explain: true });
  const backend: Backend = {
    charts: new Charts(counter, () => catalogs),
    feeds: new Feeds(counter.ledger, () => catalogs),
    interests,
    isReady: () => true,
    health: () => ({ state: "sample", cause: null, lag: 0 }),
    annotator: () => explainer,
  };
  return { backend, examples };
}
