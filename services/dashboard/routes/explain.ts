import { z } from "zod";
import { explainBody } from "../../../shared/contracts/charts.ts";
import { NamedropError } from "../../../shared/contracts/errors.ts";
import { readComment } from "../../../shared/contracts/read-comment.ts";
import { type Route, route } from "../route.ts";

export const EXPLAIN_ROUTES: Route[] = [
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
