import type { z } from "zod";
import { type ErrorCode, NamedropError } from "./errors.ts";

/** Returns the value as the schema reads it, or throws an error that names each bad field. */
export function validate<T>(schema: z.ZodType<T>, value: unknown, code: ErrorCode): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const causes = result.error.issues
    .slice(0, 3)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message));
  throw new NamedropError(code, causes.join("; "));
}

/** Refuses a stored value that a newer release wrote. */
export function checkFormat(stored: unknown, what: string, known: number): void {
  const format = (stored as { format?: unknown } | null)?.format;
  if (typeof format === "number" && format > known) {
    throw new NamedropError("BAD_FORMAT", `${what} has format ${format}, and this release reads ${known}: upgrade`);
  }
}
