import { Annotator } from "../../core/annotate/annotator.ts";
import { type Model, makeModel, type Weights } from "../../core/disambiguate/model.ts";
import { type Report, summarise } from "../evaluate/report.ts";
import { tryComments } from "../evaluate/trial.ts";
import { fitCascade } from "./cascade.ts";
import { type Course, prepareCourse, type TrainingData } from "./course.ts";
import { FOLDS } from "./lessons.ts";

export interface Trained {
  model: Model;
  /** Each labelled comment was scored by a model that learned from no comment of its page. */
  crossValidation: Report;
}

/** Fits the cascade to a prepared course, which may be used again with other feature groups left out. */
async function finishTraining(data: TrainingData, course: Course): Promise<Trained> {
  const { compiled, domain, labelled, seed } = data;
  const models = await fitCascade(course.lessons, course);
  const annotatorFor = (weights: Weights, threshold: number): Annotator =>
    new Annotator({
      catalogs: [{ name: domain.name, compiled, domain: { ...domain, model: makeModel(weights, {}) } }],
      threshold,
    });
  const trials = models.slice(0, FOLDS).flatMap((weights, fold) => {
    const comments = course.main.filter((lesson) => lesson.fold === fold).map(({ comment }) => comment);
    return tryComments(comments, (threshold) => annotatorFor(weights, threshold));
  });
  const crossValidation = summarise(trials);
  const scores = {
    labels: labelled.length > 0 ? "given" : "from patterns",
    seed,
    crossValidation: crossValidation.linked,
  };
  return { model: makeModel(models[FOLDS], scores), crossValidation };
}

export async function train(data: TrainingData): Promise<Trained> {
  return finishTraining(data, await prepareCourse(data));
}
