import type { Comment, LabelledComment, Span } from "../../contracts/comment.ts";
import type { Entity } from "../../contracts/entity.ts";
import { Annotator } from "../../core/annotate/annotator.ts";
import { buildCatalog } from "../../core/catalog/builder.ts";
import { compileCatalog } from "../../core/catalog/compile.ts";
import type { Domain } from "../../core/domain/domain.ts";
import { compare, type Found, type Outcome, score } from "../evaluate/score.ts";
import { falseAlarms } from "../evaluate/trial.ts";
import type { FieldData } from "./data.ts";
import { labelledNames, listOf, lowerCased } from "./names.ts";

type Compare = (comment: LabelledComment, found: readonly Found[]) => Outcome;

/** A mention is right when it starts and ends where a label does. */
export const compareSpans: Compare = (comment, found) => {
  const among = (spans: readonly Span[], { start, end }: Span): boolean =>
    spans.some((span) => span.start === start && span.end === end);
  return {
    comment,
    right: found.filter((mention) => among(comment.mentions, mention)),
    wrong: found.filter((mention) => !among(comment.mentions, mention)),
    missed: comment.mentions.filter((label) => !among(found, label)),
  };
};

export interface Exam {
  title: string;
  entities: Entity[];
  comments: LabelledComment[];
  by: Compare;
  /** Comments on other subjects. */
  other?: Comment[];
}

/** The comments that no shipped model learns from, with their catalogs. */
export function exams({ fashion, redial, wnut, other }: FieldData): Record<"fashion" | "redial" | "wnut", Exam[]> {
  const brands = listOf([...labelledNames(fashion.train), ...fashion.gazetteer], "brand");
  const names = listOf(labelledNames([...wnut.train, ...wnut.test]), "entity");
  const films = { entities: redial.films, comments: redial.test, other: other.heldOut };
  return {
    fashion: [
      {
        title: "reddit-fashion eval, exact span",
        entities: brands,
        comments: fashion.test,
        by: compareSpans,
        other: other.heldOut,
      },
    ],
    redial: [
      { title: "redial, linked", ...films, by: compare },
      { title: "redial, exact span", ...films, by: compareSpans, other: undefined },
    ],
    wnut: [{ title: "wnut17 test, exact span", entities: names, comments: wnut.test, by: compareSpans }],
  };
}

/** Scores a domain, and plain matching beside it, on the comments as written and lower-cased. */
export async function sit(domain: Domain, { title, entities, comments, by, other }: Exam): Promise<string> {
  const catalogs = [{ name: domain.name, compiled: await compileCatalog(buildCatalog(entities), domain), domain }];
  const lines = [false, true].flatMap((naive) => {
    const annotator = new Annotator({ catalogs, naive });
    const figures = (set: LabelledComment[]): string => {
      const { precision, recall, f1 } = score(set.map((comment) => by(comment, annotator.annotate(comment).mentions)));
      return `F1 ${f1} (precision ${precision}, recall ${recall})`;
    };
    const alarms = other ? `; a mention in ${falseAlarms(annotator, other)}% of other comments` : "";
    return `  ${naive ? "every exact match" : domain.name}: ${figures(comments)}; lower-cased ${figures(comments.map(lowerCased))}${alarms}`;
  });
  return [`${title}: ${labelledNames(comments).length} mentions, ${entities.length} entities`, ...lines].join("\n");
}
