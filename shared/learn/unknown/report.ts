import type { LabelledComment } from "../../contracts/comment.ts";
import { compare, type Found, percent, type Score, score } from "../evaluate/score.ts";

/** Figures are in per cent, by overlap and type. */
export interface UnknownReport {
  /** Named scoring of the linked mentions alone, and of all. */
  without: Score;
  with: Score;
  /** How many labels have no entity; the share that any mention finds, and that a mention without an entity does. */
  lacking: number;
  found: number;
  foundAsUnknown: number;
  /** How many mentions have no entity, and the share that are labelled names. */
  added: number;
  addedRight: number;
}

export function summariseUnknown(
  comments: readonly LabelledComment[],
  find: (comment: LabelledComment) => Found[],
): UnknownReport {
  const trials = comments.map((comment) => ({ comment, found: find(comment) }));
  const isUnknown = ({ entity }: { entity: string | null }): boolean => entity === null;
  const outcomes = (test: (found: Found) => boolean): ReturnType<typeof compare>[] =>
    trials.map(({ comment, found }) => compare(comment, found.filter(test), "named"));
  const count = (some: ReturnType<typeof outcomes>, kind: "right" | "wrong" | "missed"): number =>
    some.flatMap((outcome) => outcome[kind].filter(isUnknown)).length;
  const all = outcomes(() => true);
  const lacking = trials.flatMap(({ comment }) => comment.mentions.filter(isUnknown)).length;
  const added = count(all, "right") + count(all, "wrong");
  return {
    without: score(outcomes((found) => !isUnknown(found))),
    with: score(all),
    lacking,
    found: percent(lacking - count(all, "missed"), lacking),
    foundAsUnknown: percent(lacking - count(outcomes(isUnknown), "missed"), lacking),
    added,
    addedRight: percent(count(all, "right"), added),
  };
}

export function unknownText(report: UnknownReport): string {
  const { lacking, found, foundAsUnknown, added, addedRight } = report;
  return [
    `Named F1: ${report.with.f1.toFixed(1)} with unknown names, ${report.without.f1.toFixed(1)} without`,
    `Of ${lacking} names that the catalog lacks: ${found.toFixed(1)}% found, ${foundAsUnknown.toFixed(1)}% as unknown`,
    `Of ${added} mentions without an entity: ${addedRight.toFixed(1)}% right`,
  ].join("\n");
}
