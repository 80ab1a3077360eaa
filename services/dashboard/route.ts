import type { z } from "zod";
import type { Status } from "../../shared/contracts/charts.ts";
import { NamedropError } from "../../shared/contracts/errors.ts";
import type { Annotator } from "../../shared/core/annotate/annotator.ts";
import type { Charts } from "../../shared/core/chart/charts.ts";
import type { Feeds } from "../../shared/core/feed/feeds.ts";
import type { Interests } from "../../shared/core/feed/interests.ts";
import type { Store } from "../../shared/io/redis/store.ts";
import type { Desk } from "./review/desk.ts";
import type { Referee } from "./review/referee.ts";
import type { Scout } from "./scout.ts";

export type Health = Pick<Status, "state" | "cause" | "lag">;

/** What the API answers from. */
export interface Backend {
  charts: Charts;
  feeds: Feeds;
  interests: Interests;
  /** False until the stored counts have been read. */
  isReady(): boolean;
  health(): Health;
  /** One that explains. */
  annotator(): Annotator | undefined;
  /** The demo has none. */
  store?: Store;
  review?: { desk: Desk; referee: Referee };
  scout?: Scout;
}

export interface Route<Input extends z.ZodObject = z.ZodObject> {
  /** A route that changes anything is a POST. */
  method: "GET" | "POST";
  path: string;
  summary: string;
  /** The parameters of a GET, or the body of a POST. */
  input: Input;
  /** Missing for CSV. */
  reply?: z.ZodType;
  /** May return a promise. */
  answer(input: z.output<Input>, backend: Backend): unknown;
}

export const route = <Input extends z.ZodObject>(definition: Route<Input>): Route => definition;

export function chartsOf(backend: Backend): Charts {
  if (backend.isReady()) return backend.charts;
  throw new NamedropError("NOT_READY", backend.health().cause ?? "the counts are being read from Redis");
}

export const storeOf = ({ store }: Backend): Store => store ?? noStore();

export function noStore(): never {
  throw new NamedropError("NO_STORE", "this needs Redis, and the demo runs without it; use namedrop dashboard");
}
