import { validate } from "../../shared/contracts/validate.ts";
import type { Backend, Route } from "./route.ts";
import { CHART_ROUTES } from "./routes/charts.ts";
import { DISCOVER_ROUTES } from "./routes/discover.ts";
import { EXPLAIN_ROUTES } from "./routes/explain.ts";
import { FEED_ROUTES } from "./routes/feeds.ts";
import { MODEL_ROUTES } from "./routes/models.ts";

export const ROUTES: Route[] = [
  // Each feature has a file under routes/.
  ...CHART_ROUTES,
  ...FEED_ROUTES,
  ...DISCOVER_ROUTES,
  ...EXPLAIN_ROUTES,
  ...MODEL_ROUTES,
];

export const callRoute = ({ input, answer }: Route, given: unknown, backend: Backend): unknown =>
  answer(validate(input, given, "BAD_QUERY"), backend);
