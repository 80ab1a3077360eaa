import { z } from "zod";
import { SCHEMA_VERSION } from "./comment.ts";

const MAX_JUDGED_LENGTH = 40_000;
const MAX_MARKS = 1000;

const name = z.union([z.string(), z.number()]);

const mark = z.looseObject({
  start: z.int().min(0).describe("In UTF-16 code units of the text."),
  end: z.int().min(1).describe("Exclusive."),
  surface: z.string().optional().describe("If given, it must be the text of the span."),
  entity: z
    .string()
    .min(1)
    .nullish()
    .describe("None: a name that the catalog lacks if right, no mention at all if wrong."),
  type: z.string().min(1).optional().describe("Needed for a right mention that is not in the catalog."),
  verdict: z.enum(["right", "wrong", "unsure"]).describe("A missed mention is a right one."),
});

/** What someone says of one comment's mentions. */
export const verdictSchema = z.strictObject({
  schema: z.literal(SCHEMA_VERSION, `this release reads schema ${SCHEMA_VERSION}; for a later one, upgrade`),
  comment: z
    .looseObject({
      id: name,
      source: name.nullish(),
      text: z.string().max(MAX_JUDGED_LENGTH),
      versions: z.looseObject({ model: z.string(), threshold: z.number().min(0).max(1) }).nullish(),
    })
    .describe("The comment that was judged, as it was sent or annotated."),
  marks: z.array(mark).max(MAX_MARKS),
  complete: z.boolean().optional().describe("The whole text was read, and the marks hold every mention."),
  chance: z.number().min(1e-9).max(1).optional().describe("The chance that it had, if the sender drew it at random."),
  judgedAt: z.iso.datetime({ offset: true }).optional().describe("Of two verdicts, the later holds."),
});

export type VerdictMessage = z.output<typeof verdictSchema>;
export type Mark = Pick<z.output<typeof mark>, "start" | "end" | "type" | "verdict"> & { entity: string | null };
