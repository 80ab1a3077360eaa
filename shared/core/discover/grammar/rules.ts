import { z } from "zod";
import { checkFormat, validate } from "../../../contracts/validate.ts";
import { words } from "../../domain/rules.ts";

const FORMAT = 1;

/** The contents of `grammar.json`. */
const schema = z
  .strictObject({
    format: z.literal(FORMAT),
    about: z.string().optional(),
    /** The type of the names that the grammar describes. */
    type: z.string().min(1),
    classes: z.record(z.string().regex(/^\S+$/), words),
    /** The classes of which a name needs one. */
    heads: z.array(z.string()).min(1),
    /** The class that any word may take. */
    open: z.string().regex(/^\S+$/),
    /** The ending that makes a head plural. */
    plural: z.string().optional(),
    /** The type of what is left of a name when only its open class is kept. */
    derives: z.string().min(1).optional(),
    /** The lists, from the most trusted down. */
    trust: z.array(z.string()).default([]),
    /** Words that stand around names. */
    outside: words.default([]),
    /** Names to induce patterns from, besides those of the list. */
    examples: z.array(z.string()).default([]),
    /**
     * Given if the names are notes that follow titles. A note needs no brackets if it has a word of `bare`, or one of
     * `qualified` after another of its words.
     */
    notes: z.object({ bare: words.default([]), qualified: words.default([]) }).optional(),
  })
  .superRefine(({ classes, heads }, context) => {
    for (const name of heads) {
      if (!Object.hasOwn(classes, name)) context.addIssue(`"${name}" is not one of the classes`);
    }
  });
export type GrammarRules = z.output<typeof schema>;

export function readGrammarRules(json: unknown): GrammarRules {
  checkFormat(json, "the grammar", FORMAT);
  return validate(schema, json, "BAD_DOMAIN");
}
