import { z } from "zod";
import {
  acceptBody,
  aliasBody,
  decisionsReply,
  discoverQuery,
  discoverReply,
  rejectBody,
  undoBody,
} from "../../../shared/contracts/discover.ts";
import { type Backend, type Route, route, storeOf } from "../route.ts";
import type { Scout } from "../scout.ts";

function scoutOf(backend: Backend): Scout {
  storeOf(backend);
  return backend.scout as Scout;
}

export const DISCOVER_ROUTES: Route[] = [
  route({
    method: "GET",
    path: "/api/discover",
    summary: "The names that the catalogs lack, ranked by people.",
    input: discoverQuery,
    reply: discoverReply,
    answer: (query, backend) => scoutOf(backend).rank(query),
  }),
  route({
    method: "GET",
    path: "/api/discover/decisions",
    summary: "The latest names that were accepted or rejected.",
    input: z.strictObject({}),
    reply: decisionsReply,
    answer: (_, backend) => scoutOf(backend).decisions(),
  }),
  route({
    method: "POST",
    path: "/api/discover/entity",
    summary: "Accepts a name as a new entity.",
    input: acceptBody,
    reply: decisionsReply,
    answer: (body, backend) => scoutOf(backend).accept(body),
  }),
  route({
    method: "POST",
    path: "/api/discover/alias",
    summary: "Accepts names as aliases of an entity.",
    input: aliasBody,
    reply: decisionsReply,
    answer: (body, backend) => scoutOf(backend).alias(body),
  }),
  route({
    method: "POST",
    path: "/api/discover/reject",
    summary: "Stops names from being reported as unknown.",
    input: rejectBody,
    reply: decisionsReply,
    answer: ({ names }, backend) => scoutOf(backend).reject(names),
  }),
  route({
    method: "POST",
    path: "/api/discover/undo",
    summary: "Takes a decision back.",
    input: undoBody,
    reply: decisionsReply,
    answer: ({ number }, backend) => scoutOf(backend).undo(number),
  }),
];
