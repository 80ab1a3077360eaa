import { z } from "zod";
import { modelsReply, namesReply, reviewReply } from "../../../shared/contracts/models.ts";
import { verdictSchema } from "../../../shared/contracts/verdict.ts";
import { pin, removeSeat, setFloor, setShare } from "../../../shared/core/compete/lineup.ts";
import { withdraw } from "../../../shared/core/compete/queue.ts";
import { editLineup, rollBackLineup } from "../../../shared/io/redis/lineups.ts";
import type { StoredLineup } from "../../../shared/io/redis/setup.ts";
import { type Backend, noStore, type Route, route } from "../route.ts";

const key = z.string().regex(/^[\da-f]{16}$/, "expected the key of a case");
const name = z.string().max(200);
const catalog = z.string().optional().describe("the one whose models compete, unless given");

const reviewOf = ({ review }: Backend): NonNullable<Backend["review"]> => review ?? noStore();

/** A change of the lineup, which is named as its command is. */
function lineupRoute<Shape extends z.ZodRawShape>(
  action: string,
  summary: string,
  shape: Shape,
  edit: (lineup: StoredLineup, input: z.output<z.ZodObject<Shape>>) => void,
): Route {
  return {
    method: "POST",
    path: `/api/models/${action}`,
    summary,
    input: z.strictObject({ ...shape, catalog }),
    reply: modelsReply,
    answer: ({ catalog, ...input }, backend) =>
      reviewOf(backend).referee.change(catalog as string | undefined, (record) => {
        const cause = [action, ...Object.values(input)].join(" ");
        editLineup(record, cause, (lineup) => edit(lineup, input as z.output<z.ZodObject<Shape>>));
      }),
  };
}

export const MODEL_ROUTES: Route[] = [
  route({
    method: "POST",
    path: "/api/review/next",
    summary: "The next comment to judge, which is kept from other reviewers for two minutes.",
    input: z.strictObject({
      reviewer: z.string().min(1).max(100).describe("any name that tells reviewers apart"),
      key: key.optional().describe("a case to show again"),
    }),
    reply: reviewReply,
    answer: ({ reviewer, key }, backend) => reviewOf(backend).desk.next(reviewer, key),
  }),
  route({
    method: "POST",
    path: "/api/review/skip",
    summary: "Takes a comment out of the queue without a verdict.",
    input: z.strictObject({ key }),
    reply: z.object({}),
    async answer({ key }, backend) {
      await reviewOf(backend).desk.book.use((book) => withdraw(book, key));
      return {};
    },
  }),
  route({
    method: "GET",
    path: "/api/review/names",
    summary: "The entities that a name may mean.",
    input: z.strictObject({ name, owner: name.optional().describe("a part of the owner's name") }),
    reply: namesReply,
    answer: ({ name, owner }, backend) => reviewOf(backend).desk.panel.search(name, owner),
  }),
  route({
    method: "POST",
    path: "/api/verdicts",
    summary: "Takes a verdict on a comment's mentions.",
    input: verdictSchema,
    reply: z.object({ key }),
    async answer(message, backend) {
      const { desk } = reviewOf(backend);
      return { key: await desk.book.use((book) => desk.take(book, message, Date.now())) };
    },
  }),
  route({
    method: "GET",
    path: "/api/models",
    summary: "The live models, with their shares, figures and history.",
    input: z.strictObject({}),
    reply: modelsReply,
    answer: (_, backend) => reviewOf(backend).referee.report(),
  }),
  lineupRoute("pin", "Gives one model every comment.", { name }, (lineup, { name }) => pin(lineup, name)),
  lineupRoute("unpin", "Lets the shares follow the scores again.", {}, (lineup) => pin(lineup, null)),
  lineupRoute("remove", "Takes a model out.", { name }, (lineup, { name }) => removeSeat(lineup, name)),
  lineupRoute("share", "Sets a model's share.", { name, percent: z.int().min(0).max(100) }, (lineup, input) =>
    setShare(lineup, input.name, input.percent),
  ),
  lineupRoute("floor", "Sets the least share.", { percent: z.int().min(1).max(100) }, (lineup, { percent }) =>
    setFloor(lineup, percent),
  ),
  route({
    method: "POST",
    path: "/api/models/rollback",
    summary: "Undoes the last change of models.",
    input: z.strictObject({ catalog }),
    reply: modelsReply,
    answer: ({ catalog }, backend) => reviewOf(backend).referee.change(catalog, rollBackLineup),
  }),
];
