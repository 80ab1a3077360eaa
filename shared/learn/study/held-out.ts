import type { LabelledComment } from "../../contracts/comment.ts";
import { Annotator } from "../../core/annotate/annotator.ts";
import { makeModel, type Weights } from "../../core/disambiguate/model.ts";
import { type Trial, tryComments } from "../evaluate/trial.ts";
import { fitCascade } from "../train/cascade.ts";
import type { Course, TrainingData } from "../train/course.ts";
import { FOLDS } from "../train/lessons.ts";

export interface HeldOut {
  /** Each training comment, by a model fitted without its page. */
  folds: Trial[];
  /** By the model fitted on all the training comments. */
  dev: Trial[];
}

/** Fits a course, and tries its models on comments that they did not learn from, down to the least confidence. */
export async function tryHeldOut(data: TrainingData, course: Course, dev: LabelledComment[]): Promise<HeldOut> {
  const { compiled, domain } = data;
  const models = await fitCascade(course.lessons, course);
  const tryModel = (weights: Weights, comments: LabelledComment[]): Trial[] => {
    const catalogs = [{ name: domain.name, compiled, domain: { ...domain, model: makeModel(weights, {}) } }];
    return tryComments(comments, (threshold) => new Annotator({ catalogs, threshold }), 0);
  };
  const commentsOf = (fold: number): LabelledComment[] =>
    course.main.filter((lesson) => lesson.fold === fold).map(({ comment }) => comment);
  return {
    folds: models.slice(0, FOLDS).flatMap((weights, fold) => tryModel(weights, commentsOf(fold))),
    dev: tryModel(models[FOLDS], dev),
  };
}
