import type { AnnotatedComment, Comment } from "../../contracts/comment.ts";
import { keyOf } from "../../contracts/identity.ts";
import type { Annotator } from "../annotate/annotator.ts";
import { highHash, lowHash, mix } from "../text/hash.ts";

export type Annotating = Pick<Annotator, "annotate" | "unknownPages">;

/** The one whose share holds the hash of a comment's identity. */
export function chooseFor<T extends { share: number }>({ source, id = "" }: Comment, models: readonly T[]): T {
  const key = keyOf({ source, id });
  let point = (mix(highHash(key), lowHash(key)) >>> 0) % 100;
  let at = 0;
  for (; point >= models[at].share; at++) point -= models[at].share;
  return models[at];
}

/** Gives each comment to one annotator. If one has all the shares, it is that annotator itself. */
export function split(models: readonly { share: number; annotator: Annotating }[]): Annotating {
  const sole = models.find(({ share }) => share === 100);
  if (sole) return sole.annotator;
  return {
    annotate: (comment): AnnotatedComment => chooseFor(comment, models).annotator.annotate(comment),
    get unknownPages(): number {
      return models.reduce((sum, { annotator }) => sum + annotator.unknownPages, 0);
    },
  };
}
