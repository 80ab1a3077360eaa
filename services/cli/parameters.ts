import type { z } from "zod";
import { validate } from "../../shared/contracts/validate.ts";

export type Given = Record<string, string | true | undefined>;

/** What the value of each of the API's parameters is called. One that is not here takes none. */
const VALUES: Record<string, string | undefined> = {
  type: "type",
  by: "ranking",
  limit: "n",
  from: "time",
  to: "time",
  days: "n",
  tz: "zone",
  source: "name",
  topic: "id",
  breakdown: "field",
  where: "expression",
  interest: "name",
  query: "words",
  entity: "entity",
  sentiment: "kind",
};

/** The options that stand for an API's parameters, except those that a command has no use for or takes as arguments. */
export function optionsOf({ shape }: z.ZodObject, ...except: string[]): Record<string, string> {
  const names = Object.keys(shape).filter((name) => !except.includes(name));
  return Object.fromEntries(
    names.map((name) => [VALUES[name] ? `--${name} <${VALUES[name]}>` : `--${name}`, shape[name].description]),
  );
}

export function readParameters<T>(schema: z.ZodType<T> & { shape: object }, given: Given): T {
  const parameters = Object.keys(schema.shape).flatMap((name) => (given[name] ? [[name, String(given[name])]] : []));
  return validate(schema, Object.fromEntries(parameters), "BAD_QUERY");
}
