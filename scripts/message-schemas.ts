import { z } from "zod";
import { type AnnotatedComment, type Mention, SCHEMA_VERSION } from "../shared/contracts/comment.ts";
import { entitySchema } from "../shared/contracts/entity.ts";
import { verdictSchema } from "../shared/contracts/verdict.ts";

const FIELDS = {
  id: "With source, the comment's identity.",
  source: "The forum or platform.",
  about: "The id or name of the entity on whose page the comment stands.",
  author: "Who wrote it.",
  thread: "The title of the thread.",
  createdAt: "When it was written.",
  updatedAt: "When it was edited.",
};

function optionalFields<Schema extends z.ZodType>(schema: Schema): Record<keyof typeof FIELDS, Schema> {
  const entries = Object.entries(FIELDS).map(([name, description]) => [name, schema.describe(description)]);
  return Object.fromEntries(entries);
}

const share = z.number().min(0).max(1);

const comment = z.looseObject({ text: z.string(), ...optionalFields(z.union([z.string(), z.number()]).nullish()) });

const mention = z.looseObject({
  start: z.int().min(0).describe("In UTF-16 code units of the text."),
  end: z.int().min(1).describe("Exclusive."),
  surface: z.string(),
  entity: z.string().nullable().describe("Null for a name that is not in the catalog."),
  type: z.string(),
  name: z.string(),
  confidence: share,
  sentiment: z.enum(["positive", "negative", "neutral"]),
}) satisfies z.ZodType<Mention>;

const annotated = z.looseObject({
  text: z.string(),
  ...optionalFields(z.string().optional()),
  mentions: z.array(mention).describe("Sorted, and never overlapping."),
  markup: z.string().describe("The text, escaped, with a tag around each mention."),
  spam: z.boolean(),
  spamScore: share,
  versions: z
    .looseObject({
      schema: z.literal(SCHEMA_VERSION),
      catalog: z.string(),
      model: z.string(),
      domain: z.string(),
      restrictions: z.string(),
      threshold: share,
      tagger: z.string().optional().describe("The tagger of unknown names, if one was used."),
      topics: z.string().optional().describe("The topic model, if one was used."),
    })
    .describe("Names everything that shapes the annotation."),
}) satisfies z.ZodType<AnnotatedComment>;

const topics = z.array(z.looseObject({ id: z.string(), score: share })).describe("Best first.");
const { $schema: _, ...topicsSchema } = z.toJSONSchema(topics, { io: "input" });

/** Without `versions.topics`, a `topics` field is the forum's own and may have any shape. */
const topicsRule = {
  anyOf: [
    { properties: { versions: { type: "object", properties: { topics: false } } } },
    { properties: { topics: topicsSchema }, required: ["topics"] },
  ],
};

/** The JSON Schema of each message, by its file's name in `schemas/`. */
export function messageSchemas(): Record<string, object> {
  const schemas = {
    entity: entitySchema,
    comment,
    "annotated-comment": annotated.meta(topicsRule),
    verdict: verdictSchema,
  };
  return Object.fromEntries(
    Object.entries(schemas).map(([name, schema]) => {
      const json = z.toJSONSchema(schema.meta({ title: `namedrop ${name.replace("-", " ")}` }), { io: "input" });
      return [`${name}.json`, json];
    }),
  );
}
