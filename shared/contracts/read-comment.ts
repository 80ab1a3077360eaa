import type { Comment } from "./comment.ts";
import { NamedropError } from "./errors.ts";
import { isFields, isMissing } from "./json.ts";
import { type DateOrder, readTime } from "./time.ts";

const MAX_NESTING = 100;

/**
 * Checks that parsed JSON is a comment, and tidies it in place: a null or blank field is removed, a number becomes a
 * string, a time becomes ISO 8601. Written by hand because it runs for every comment.
 */
export function readComment(fields: unknown, dateOrder?: DateOrder): Comment {
  if (!isFields(fields)) throw new NamedropError("BAD_COMMENT", 'expected an object such as {"text":"..."}');
  if (typeof fields.text !== "string") {
    throw new NamedropError("BAD_COMMENT", fields.text == null ? "text: missing" : "text: expected a string");
  }
  for (const name in fields) {
    const field = fields[name];
    switch (name) {
      case "id":
      case "about":
      case "author":
      case "source":
      case "thread":
        if (isMissing(field)) delete fields[name];
        else if (typeof field === "number") fields[name] = String(field);
        else if (typeof field !== "string") throw new NamedropError("BAD_COMMENT", `${name}: expected a string`);
        break;
      case "createdAt":
      case "updatedAt":
        if (isMissing(field)) delete fields[name];
        else fields[name] = readTime(field, name, dateOrder);
        break;
      default:
        checkNesting(field, 1);
    }
  }
  return fields as Comment;
}

function checkNesting(field: unknown, depth: number): void {
  if (typeof field !== "object" || field === null) return;
  if (depth > MAX_NESTING) throw new NamedropError("TOO_LARGE", `fields may nest at most ${MAX_NESTING} deep`);
  for (const inner of Object.values(field)) checkNesting(inner, depth + 1);
}
