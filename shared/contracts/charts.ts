import { z } from "zod";
import { PARAMETERS, RANKINGS } from "./parameters.ts";

export const MAX_ROWS = 1_000_000;
export const MAX_COMMENTS = 200;
const MAX_EXPLAINED_LENGTH = 20_000;

export const STEPS = ["hour", "day", "week", "month", "year"] as const;

export const word = <const T extends readonly string[]>(words: T) =>
  z.preprocess((given) => String(given).toLowerCase(), z.enum(words));
export const whole = (least: number, most: number) =>
  z.coerce.number(`expected a whole number from ${least} to ${most}`).int().min(least).max(most);
const toggle = z.stringbool("expected true or false").default(false);

export const scope = {
  from: z.string().optional().describe(PARAMETERS.from.help),
  to: z.string().optional().describe(PARAMETERS.to.help),
  days: whole(1, 36_500).optional().describe(PARAMETERS.days.help),
  tz: z.string().default("UTC").describe(PARAMETERS.tz.help),
  source: z.string().optional().describe(PARAMETERS.source.help),
  topic: z.string().optional().describe(PARAMETERS.topic.help),
  rollup: toggle.describe(PARAMETERS.rollup.help),
};
const entity = z.string().describe("an entity's id");
const type = z.string().optional().describe(PARAMETERS.type.help);
const where = z.string().optional().describe(PARAMETERS.where.help);
const step = word(STEPS).optional().describe("the length of each point in time; chosen to fit unless given");

export const chartQuery = z.strictObject({
  type,
  by: word(RANKINGS).default("people").describe(PARAMETERS.by.help),
  limit: whole(1, MAX_ROWS).default(50).describe(PARAMETERS.limit.help),
  ...scope,
  where,
  breakdown: word(["topic"]).optional().describe(PARAMETERS.breakdown.help),
  trend: toggle.describe("add each row's people over time"),
  step,
});
export const entityQuery = z.strictObject({ entity, ...scope, step });
export const commentsQuery = z.strictObject({
  entity,
  ...scope,
  limit: whole(1, MAX_COMMENTS).default(20).describe("the most comments to give"),
  offset: whole(0, Number.MAX_SAFE_INTEGER).default(0).describe("how many to skip"),
});
export const mentionsQuery = z.strictObject({ entity: entity.optional(), type, ...scope, where });
export const explainBody = z.object({
  text: z.string().max(MAX_EXPLAINED_LENGTH),
  about: z.string().optional(),
  source: z.string().optional(),
  createdAt: z.string().optional(),
});

const instant = z.string().describe("ISO 8601");
export const period = { from: instant.nullable(), to: instant.nullable().describe("exclusive"), tz: z.string() };
export const named = z.object({ entity: z.string(), name: z.string(), type: z.string() });

const counts = z.object({
  people: z.int().describe("authors, leaving out copies of a pasted text"),
  authors: z.int().describe("distinct authors; a comment without one is its own"),
  mentions: z.int(),
  positive: z.int().describe("mentions"),
  negative: z.int().describe("mentions"),
  sentiment: z.int().describe("people who praised it, less people who criticised it"),
  anonymous: z.int().describe("of the people, those who are a comment without an author"),
  undated: z.int().describe("of the mentions, those dated by their record's timestamp"),
});
const topicCounts = z.object({ topic: z.string(), ...counts.shape });
const byTopic = z.array(topicCounts).describe("most people first; a comment counts under each of its topics");
const vote = z.object({ source: z.string(), rank: z.int(), people: z.int(), points: z.number() });

const row = z.object({
  rank: z.int().describe("shared by rows with equal scores"),
  ...named.shape,
  owner: named.nullable(),
  score: z.number().describe("what the chart is ranked by"),
  ...counts.shape,
  previousRank: z.int().nullable().describe("in the period before; null if it had none, or there is no such period"),
  change: z.int().nullable().describe("places gained since then; in a rising chart, places by people"),
  previousPeople: z.int().nullable(),
  votes: z.array(vote).optional().describe("in a combined chart"),
  topics: byTopic.optional(),
  trend: z.array(z.int()).optional().describe("people from each of the times on"),
});

export const chartReply = z.object({
  by: z.enum(RANKINGS),
  ...period,
  previousFrom: instant.nullable().describe("where the period before begins"),
  totals: z
    .object({ entities: z.int(), mentions: z.int(), anonymousShare: z.number(), undatedShare: z.number() })
    .describe("of all entities in the period, whatever the limit"),
  times: z.array(instant).optional(),
  rows: z.array(row),
});

export const entityReply = z.object({
  ...named.shape,
  owner: named.nullable(),
  ...period,
  ...counts.shape,
  step: z.enum(STEPS),
  history: z.array(z.object({ time: instant, ...counts.shape })),
  sources: z.array(z.object({ source: z.string(), people: z.int() })),
  topics: byTopic,
});

const mention = z.object({
  start: z.int(),
  end: z.int(),
  ...named.shape,
  confidence: z.number(),
  sentiment: z.enum(["positive", "negative", "neutral"]),
});
export const countedComment = z.object({
  id: z.string(),
  source: z.string().nullable(),
  author: z.string().nullable(),
  time: instant,
  undated: z.boolean(),
  text: z.string(),
  mentions: z.array(mention),
  topics: z.array(z.string()).describe("best first"),
});
export const commentsReply = z.object({ total: z.int(), comments: z.array(countedComment).describe("newest first") });

export const statusReply = z.object({
  state: z.enum(["sample", "starting", "live", "behind", "quiet", "stalled"]),
  cause: z.string().nullable().describe("why it is stalled"),
  lag: z.int().describe("offsets of the topic that are still to be read"),
  revision: z.string().describe("changes when the counts do"),
  countedAt: instant.nullable(),
  comments: z.int(),
  mentioning: z.int().describe("comments that add to a chart"),
  spam: z.int(),
  erased: z.int(),
  expired: z.int().describe("comments dropped by retention"),
  skipped: z.int().describe("records that were no annotated comment"),
  latest: instant.nullable().describe("the time of the newest mention that is not in the future"),
  types: z.array(z.string()),
  sources: z.array(z.string()),
  topics: z.array(z.string()),
});

export const errorReply = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

export type ChartQuery = z.output<typeof chartQuery>;
export type EntityQuery = z.output<typeof entityQuery>;
export type CommentsQuery = z.output<typeof commentsQuery>;
export type MentionsQuery = z.output<typeof mentionsQuery>;
export type Step = (typeof STEPS)[number];
export type Named = z.output<typeof named>;
export type Counts = z.output<typeof counts>;
export type TopicCounts = z.output<typeof topicCounts>;
export type Vote = z.output<typeof vote>;
export type ChartRow = z.output<typeof row>;
export type Chart = z.output<typeof chartReply>;
export type EntityReport = z.output<typeof entityReply>;
export type CountedComment = z.output<typeof countedComment>;
export type CommentPage = z.output<typeof commentsReply>;
export type Status = z.output<typeof statusReply>;
