import { z } from "zod";
import type { LabelledComment } from "../../contracts/comment.ts";
import { NamedropError } from "../../contracts/errors.ts";
import { readComment } from "../../contracts/read-comment.ts";
import { validate } from "../../contracts/validate.ts";
import { readAllJsonLines } from "../../io/files/jsonl.ts";

const span = z.looseObject({ start: z.int().min(0), end: z.int(), surface: z.string().optional() });
const labels = z.object({
  mentions: z.array(span.extend({ type: z.string(), entity: z.string().nullable().default(null) })),
  ignore: z.array(span).nullish(),
  wrong: z.array(span.extend({ entity: z.string() })).nullish(),
});

export function readLabelled(value: unknown): LabelledComment {
  const comment = readComment(value);
  const { mentions, ignore, wrong } = validate(labels, comment, "BAD_LABELS");
  for (const { start, end, surface } of [...mentions, ...(ignore ?? []), ...(wrong ?? [])]) {
    const marked = comment.text.slice(start, end);
    if (end <= start || end > comment.text.length || (surface ?? marked) !== marked) {
      throw new NamedropError(
        "BAD_LABELS",
        `the span ${start} to ${end} does not fit the text; offsets count UTF-16 code units`,
      );
    }
  }
  return { ...comment, mentions, ignore: ignore ?? undefined, wrong: wrong ?? undefined };
}

export async function readLabelledFiles(paths: string[]): Promise<LabelledComment[]> {
  return (await Promise.all(paths.map((path) => readAllJsonLines(path, readLabelled)))).flat();
}
