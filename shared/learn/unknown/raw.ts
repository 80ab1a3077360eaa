import type { Comment, LabelledComment } from "../../contracts/comment.ts";
import type { Annotator } from "../../core/annotate/annotator.ts";

const MOST_COMMENTS = 12_000;
const MOST_CHARACTERS = 200;
const MOST_FOR_AN_ENTITY = 10;
const SURE = 0.7;

/** Labels the short comments that have mentions and that the cascade is sure of. The famous get no more than a few. */
export function labelRaw(comments: readonly Comment[], annotator: Annotator): LabelledComment[] {
  const labelled: LabelledComment[] = [];
  const seen = new Map<string | null, number>();
  for (const comment of comments) {
    if (labelled.length >= MOST_COMMENTS) break;
    if (comment.text.length > MOST_CHARACTERS) continue;
    const { mentions } = annotator.annotate(comment);
    if (mentions.some(({ confidence }) => confidence < SURE)) continue;
    if (mentions.every(({ entity }) => (seen.get(entity) ?? 0) >= MOST_FOR_AN_ENTITY)) continue;
    for (const { entity } of mentions) seen.set(entity, (seen.get(entity) ?? 0) + 1);
    labelled.push({ ...comment, ignore: undefined, mentions });
  }
  return labelled;
}
