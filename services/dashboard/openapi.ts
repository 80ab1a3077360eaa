import { z } from "zod";
import { errorReply } from "../../shared/contracts/charts.ts";
import { SCHEMA_VERSION } from "../../shared/contracts/comment.ts";
import { ROUTES } from "./api.ts";
import type { Route } from "./route.ts";

function schemaOf(type: z.ZodType): z.core.JSONSchema.BaseSchema {
  const { $schema: _, ...schema } = z.toJSONSchema(type);
  return schema;
}

const json = (type: z.ZodType): object => ({ "application/json": { schema: schemaOf(type) } });

function operationOf({ method, path, summary, input, reply }: Route): object {
  const parameters = Object.entries<z.ZodType>(input.shape).map(([name, type]) => {
    const { description, ...schema } = schemaOf(type);
    return { name, in: "query", description, required: !type.safeParse(undefined).success, schema };
  });
  return {
    operationId: path.replace("/api", method.toLowerCase()).replace(/\W(\w)/g, (_, letter) => letter.toUpperCase()),
    summary,
    ...(method === "GET" ? { parameters } : { requestBody: { required: true, content: json(input) } }),
    responses: {
      200: {
        description: "The answer.",
        content: reply ? json(reply) : { "text/csv": { schema: { type: "string" } } },
      },
      default: { description: "An error, with its cause.", content: json(errorReply) },
    },
  };
}

/** Made from the schemas that check the requests and type the replies. */
export function describeApi(): object {
  const paths: Record<string, object> = {};
  for (const route of ROUTES)
    paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: operationOf(route) };
  return {
    openapi: "3.1.0",
    info: { title: "namedrop", version: String(SCHEMA_VERSION) },
    paths,
    components: { securitySchemes: { token: { type: "http", scheme: "bearer" } } },
    security: [{}, { token: [] }],
  };
}
