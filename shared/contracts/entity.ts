import { z } from "zod";
import { validate } from "./validate.ts";

export const MAX_NAME_LENGTH = 2000;

export interface Entity {
  id: string;
  type: string;
  name: string;
  aliases?: string[] | null;
  /** The first parent is the owner. */
  parents?: string[] | null;
  /** From 0 to 1. */
  popularity?: number | null;
  attrs?: Record<string, unknown> | null;
}

const name = z.string().max(MAX_NAME_LENGTH);

export const entitySchema: z.ZodType<Entity> = z.object({
  id: z.string().min(1),
  // A type becomes a tag name in `markup`.
  type: z.string().regex(/^\p{L}[\p{L}\p{N}_-]*$/u, "expected one word, such as artist or music-video"),
  name: name.regex(/\S/, "expected a name that is not blank"),
  aliases: z.array(name).nullish(),
  parents: z.array(z.string()).nullish(),
  popularity: z.number().min(0).max(1).nullish(),
  attrs: z.record(z.string(), z.unknown()).nullish(),
});

export function parseEntity(value: unknown): Entity {
  return validate(entitySchema, value, "BAD_ENTITY");
}
