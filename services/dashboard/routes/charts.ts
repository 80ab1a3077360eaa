import { z } from "zod";
import {
  chartQuery,
  chartReply,
  commentsQuery,
  commentsReply,
  entityQuery,
  entityReply,
  mentionsQuery,
  type Status,
  statusReply,
} from "../../../shared/contracts/charts.ts";
import { chartCsv, mentionsCsv } from "../../../shared/core/chart/csv.ts";
import { chartsOf, type Route, route } from "../route.ts";

export const CHART_ROUTES: Route[] = [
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
];
