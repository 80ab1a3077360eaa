import { z } from "zod";

const figure = z.number().nullable();
const figures = z.object({
  f1: figure.describe("the score that the shares follow"),
  precision: figure,
  recall: figure,
  mse: figure.describe("the mean squared error of confidence"),
  mean: figure.describe("of the confidence of mentions"),
  variance: figure,
});

const measures = {
  judged: z.int().describe("the judged comments behind the figures"),
  figures,
  velocity: figures.describe("change a day"),
  acceleration: figures.describe("change of the velocity a day"),
};

const period = z.object({
  day: z.string().describe("in UTC"),
  comments: z.int().describe("how many it annotated for the output"),
  traffic: z.number().describe("their share of the day's, from 0 to 1"),
  ...measures,
});

const standing = z.object({
  name: z.string(),
  version: z.string(),
  share: z.int().describe("in per cent; 0 is shadow"),
  ...measures,
  lead: z
    .object({ gap: z.number(), error: z.number() })
    .nullable()
    .describe("its F1 less that of the model with the largest share, on the same comments, with the standard error"),
  history: z.array(period).describe("oldest first"),
});

const progress = z.object({
  waiting: z.int(),
  judged: z.int(),
  counted: z.int().describe("those of the judged whose chance of being chosen is known"),
});

export const modelsReply = z.object({
  catalog: z.string(),
  floor: z.int(),
  pinned: z.string().nullable(),
  previous: z.string().nullable().describe("what a rollback returns to"),
  models: z.array(standing),
  changes: z.array(z.object({ at: z.string(), cause: z.string(), shares: z.string() })).describe("newest first"),
  ...progress.shape,
  refused: z.int().describe("bad records of the verdict topic"),
  refusals: z.array(z.object({ partition: z.int(), offset: z.int(), cause: z.string() })).describe("the latest"),
});

const entityChoice = z.object({ entity: z.string(), type: z.string(), name: z.string(), owner: z.string() });
export const namesReply = z.object({ entities: z.array(entityChoice), types: z.array(z.string()) });

const proposal = entityChoice.extend({
  start: z.int(),
  end: z.int(),
  entity: z.string().nullable(),
  verdict: z.enum(["right", "wrong", "unsure"]).optional().describe("if it has been judged"),
});

export const reviewReply = progress.extend({
  case: z
    .object({
      key: z.string(),
      comment: z.looseObject({ id: z.string(), text: z.string() }),
      proposals: z.array(proposal).describe("what any live model finds or nearly finds, without saying which"),
    })
    .nullable(),
});

export type Figures = z.output<typeof figures>;
export type Period = z.output<typeof period>;
export type Standing = z.output<typeof standing>;
export type Progress = z.output<typeof progress>;
export type ModelsReport = z.output<typeof modelsReply>;
export type EntityChoice = z.output<typeof entityChoice>;
export type Names = z.output<typeof namesReply>;
export type Proposal = z.output<typeof proposal>;
export type Review = z.output<typeof reviewReply>;
