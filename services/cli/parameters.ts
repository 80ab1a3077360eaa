import type { z } from "zod";
import { PARAMETERS, type Parameter } from "../../shared/contracts/parameters.ts";
import { validate } from "../../shared/contracts/validate.ts";

export type Given = Record<string, string | true | undefined>;

/** The options that stand for some of the API's parameters. */
export function optionsOf(...names: Parameter[]): Record<string, string> {
  const flagsOf = (name: Parameter): string => `--${name}${PARAMETERS[name].value && ` <${PARAMETERS[name].value}>`}`;
  return Object.fromEntries(names.map((name) => [flagsOf(name), PARAMETERS[name].help]));
}

export function readParameters<T>(schema: z.ZodType<T> & { shape: object }, given: Given): T {
  const parameters = Object.keys(schema.shape).flatMap((name) => (given[name] ? [[name, String(given[name])]] : []));
  return validate(schema, Object.fromEntries(parameters), "BAD_QUERY");
}
