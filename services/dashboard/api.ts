import { z } from "zod";
import {
  chartQuery,
  chartReply,
  commentsQuery,
  commentsReply,
  entityQuery,
  entityReply,
  explainBody,
  mentionsQuery,
  type Status,
  statusReply,
} from "../../shared/contracts/charts.ts";
import { NamedropError } from "../../shared/contracts/errors.ts";
import { readComment } from "../../shared/contracts/read-comment.ts";
import { validate } from "../../shared/contracts/validate.ts";
import type { Annotator } from "../../shared/core/annotate/annotator.ts";
import type { Charts } from "../../shared/core/chart/charts.ts";
import { chartCsv, mentionsCsv } from "../../shared/core/chart/csv.ts";

export type Health = Pick<Status, "state" | "cause" | "lag">;

/** What the API answers from. */
export interface Backend {
  charts: Charts;
  /** False until the stored counts have been read. */
  isReady(): boolean;
  health(): Health;
  /** One that explains. */
  annotator(): Annotator | undefined;
}

export interface Route<Input extends z.ZodObject = z.ZodObject> {
  method: "GET" | "POST";
  path: string;
  summary: string;
  /** The parameters of a GET, or the body of a POST. */
  input: Input;
  /** Missing for CSV. */
  reply?: z.ZodType;
  answer(input: z.output<Input>, backend: Backend): unknown;
}

const route = <Input extends z.ZodObject>(definition: Route<Input>): Route => definition;

function chartsOf(backend: Backend): Charts {
  if (backend.isReady()) return backend.charts;
  throw new NamedropError("NOT_READY", backend.health().cause ?? "the counts are being read from Redis");
}

export const ROUTES: Route[] = [
  route({
    method: "GET",
    path: "/api/charts",
    summary: "Entities ranked over a period; all time unless one is given.",
    input: chartQuery,
    reply: chartReply,
    answer: (query, backend) => chartsOf(backend).chart(query),
  }),
  route({
    method: "GET",
    path: "/api/charts.csv",
    summary: "The same chart as CSV.",
    input: chartQuery,
    answer: (query, backend) => [chartCsv(chartsOf(backend).chart(query))],
  }),
  route({
    method: "GET",
    path: "/api/entity",
    summary: "One entity's counts, history and sources.",
    input: entityQuery,
    reply: entityReply,
    answer: (query, backend) => chartsOf(backend).entity(query),
  }),
  route({
    method: "GET",
    path: "/api/comments",
    summary: "The comments that mention an entity.",
    input: commentsQuery,
    reply: commentsReply,
    answer: (query, backend) => chartsOf(backend).comments(query),
  }),
  route({
    method: "GET",
    path: "/api/mentions.csv",
    summary: "A row for each counted mention.",
    input: mentionsQuery,
    answer: (query, backend) => mentionsCsv(chartsOf(backend).mentions(query)),
  }),
  route({
    method: "GET",
    path: "/api/status",
    summary: "What has been counted, and whether the stream is moving.",
    input: z.strictObject({}),
    reply: statusReply,
    answer: (_, backend): Status => ({ ...backend.health(), ...backend.charts.summary() }),
  }),
  route({
    method: "POST",
    path: "/api/explain",
    summary: "Annotates a comment and gives the reasons. It is neither stored nor counted.",
    input: explainBody,
    reply: z.looseObject({}).describe("an annotated comment, with its explanation"),
    answer(comment, backend) {
      const annotator = backend.annotator();
      if (!annotator) throw new NamedropError("NO_CATALOG", "there is no catalog yet; run namedrop catalog load FILE");
      return annotator.annotate(readComment(comment));
    },
  }),
];

export const callRoute = ({ input, answer }: Route, given: unknown, backend: Backend): unknown =>
  answer(validate(input, given, "BAD_QUERY"), backend);
