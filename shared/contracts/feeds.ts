import { z } from "zod";
import { countedComment, MAX_COMMENTS, period, scope, whole, word } from "./charts.ts";
import { PARAMETERS, type Parameter } from "./parameters.ts";

const MAX_QUERY_LENGTH = 1000;
export const MAX_INTERESTS = 1000;

const short = z.string().trim().max(MAX_QUERY_LENGTH).optional();
const described = (name: Parameter) => short.describe(PARAMETERS[name].help);

/** A filter and a query. Nothing has a default, so that a request can change part of a saved interest. */
const wishes = {
  query: short.describe('words to rank by, such as: tickets^3 "front row" -resale'),
  entity: described("entity"),
  rollup: z.union([z.boolean(), z.stringbool()], "expected true or false").optional().describe(PARAMETERS.rollup.help),
  sentiment: word(["positive", "negative", "neutral"]).optional().describe(PARAMETERS.sentiment.help),
  source: described("source"),
  topic: described("topic"),
  from: described("from"),
  to: described("to"),
  days: scope.days,
  tz: described("tz"),
};

export const WISHES = Object.keys(wishes) as (keyof typeof wishes)[];

const name = z.string("give the interest a name").trim().min(1, "give the interest a name").max(100).normalize();

export const interestSchema = z.strictObject({ name, ...wishes });
export const interestName = z.strictObject({ name });
export const interestsReply = z.object({ interests: z.array(interestSchema).describe("in order of name") });

export const feedQuery = z.strictObject({
  interest: name.optional().describe(PARAMETERS.interest.help),
  ...wishes,
  limit: whole(1, MAX_COMMENTS).default(20).describe("the most comments to give"),
});

export const wordsQuery = z.strictObject({
  entity: z.string().min(1).describe("an entity's id or name"),
  ...scope,
  sentiment: wishes.sentiment,
  limit: whole(1, 100).default(20).describe("the most words to give"),
});

const subject = z.object({ entity: z.string(), name: z.string() });

const result = z.object({
  ...countedComment.shape,
  score: z.number().nullable().describe("the cosine with the query, times the bonus for phrases; null without a query"),
  copies: z.int().describe("other matching comments with the same text"),
  words: z.array(z.object({ word: z.string(), weight: z.number() })).describe("its top words by TF-IDF"),
  hits: z.array(z.object({ start: z.int(), end: z.int() })).describe("where the query's words are in the text"),
});

export const feedReply = z.object({
  subject: subject.nullable().describe("the entity that was asked for"),
  ...period,
  total: z.int().describe("matching comments, copies included"),
  comments: z.array(result).describe("best first; newest first without a query"),
});

export const wordsReply = z.object({
  subject,
  ...period,
  sampled: z.int().describe("the comments that the words come from"),
  words: z.array(
    z.object({
      word: z.string(),
      comments: z.int().describe("of those sampled"),
      lift: z.number().describe("how many times as often as in all comments"),
    }),
  ),
});

export type Interest = z.output<typeof interestSchema>;
export type Wishes = Omit<Interest, "name">;
export type FeedQuery = z.output<typeof feedQuery>;
export type WordsQuery = z.output<typeof wordsQuery>;
export type FeedResult = z.output<typeof result>;
export type Feed = z.output<typeof feedReply>;
export type WordsReport = z.output<typeof wordsReply>;
