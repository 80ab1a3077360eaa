import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { NamedropError } from "../../../shared/contracts/errors.ts";
import {
  feedQuery,
  feedReply,
  interestName,
  interestSchema,
  interestsReply,
  wordsQuery,
  wordsReply,
} from "../../../shared/contracts/feeds.ts";
import type { Feeds } from "../../../shared/core/feed/feeds.ts";
import { type Backend, chartsOf, type Route, route } from "../route.ts";

const PATIENCE_MS = 1000;

/** An index that is behind the ledger never answers, since it may hold what has been erased. */
async function feedsOf(backend: Backend): Promise<Feeds> {
  chartsOf(backend);
  const { feeds } = backend;
  if (await Promise.race([feeds.sync().then(() => true), sleep(PATIENCE_MS, false, { ref: false })])) return feeds;
  throw new NamedropError("NOT_READY", "the comments are being indexed; ask again in a few seconds");
}

export const FEED_ROUTES: Route[] = [
  route({
    method: "GET",
    path: "/api/feed",
    summary: "The comments that match a filter, ranked by a query.",
    input: feedQuery,
    reply: feedReply,
    async answer(query, backend) {
      const wishes = await backend.interests.complete(query);
      return (await feedsOf(backend)).feed(wishes);
    },
  }),
  route({
    method: "GET",
    path: "/api/words",
    summary: "The words that set an entity's comments apart.",
    input: wordsQuery,
    reply: wordsReply,
    answer: async (query, backend) => (await feedsOf(backend)).words(query),
  }),
  route({
    method: "GET",
    path: "/api/interests",
    summary: "The saved interests.",
    input: z.strictObject({}),
    reply: interestsReply,
    answer: async (_, { interests }) => ({ interests: await interests.list() }),
  }),
  route({
    method: "POST",
    path: "/api/interests",
    summary: "Saves an interest, in place of the one of that name.",
    input: interestSchema,
    reply: interestSchema,
    answer: (interest, { interests }) => interests.save(interest),
  }),
  route({
    method: "POST",
    path: "/api/interests/remove",
    summary: "Removes an interest, and gives what it was.",
    input: interestName,
    reply: interestSchema,
    answer: ({ name }, { interests }) => interests.remove(name),
  }),
];
