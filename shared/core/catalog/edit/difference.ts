import type { AnnotatedComment, Mention } from "../../../contracts/comment.ts";
import { topicsOf } from "../../../contracts/read-annotated.ts";

export interface Difference {
  removed: Mention[];
  added: Mention[];
  /** The new verdict, if it differs. */
  spam?: boolean;
  /** The new topics, if they differ. */
  topics?: string[];
}

const keyOf = ({ start, end, sentiment, entity }: Mention): string => `${start} ${end} ${sentiment} ${entity}`;

function without(mentions: Mention[], others: Mention[]): Mention[] {
  const keys = new Set(others.map(keyOf));
  return mentions.filter((mention) => !keys.has(keyOf(mention)));
}

/** How two annotations of one comment differ in what gets counted, if they do. Confidence is no part of that. */
export function compareAnnotations(before: AnnotatedComment, after: AnnotatedComment): Difference | undefined {
  const [removed, added] = [without(before.mentions, after.mentions), without(after.mentions, before.mentions)];
  const spam = before.spam === after.spam ? undefined : after.spam;
  const [had, has] = [before, after].map((comment) => new Set(topicsOf(comment).map(({ id }) => id)));
  const topics = had.symmetricDifference(has).size > 0 ? [...has] : undefined;
  return removed.length + added.length > 0 || spam !== undefined || topics
    ? { removed, added, spam, topics }
    : undefined;
}
