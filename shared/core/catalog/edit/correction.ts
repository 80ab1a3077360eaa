import { z } from "zod";
import { type Entity, entitySchema, MAX_NAME_LENGTH } from "../../../contracts/entity.ts";

/** One change to a catalog. Entities are named by id, so that it can apply to the next catalog too. */
export type Correction =
  /** Takes the place of the entity with that id, if there is one. */
  | { action: "add-entity"; entity: Entity }
  /** Takes with it all that the entity owns. */
  | { action: "remove-entity"; id: string }
  | { action: "add-alias" | "remove-alias" | "block"; id: string; name: string }
  /** These are no longer reported as unknown names. */
  | { action: "reject"; names: string[] };

const name = z.string().max(MAX_NAME_LENGTH).regex(/\S/, "expected a name that is not blank");

export const correctionSchema: z.ZodType<Correction> = z.discriminatedUnion("action", [
  z.object({ action: z.literal("add-entity"), entity: entitySchema }),
  z.object({ action: z.literal("remove-entity"), id: z.string() }),
  z.object({ action: z.enum(["add-alias", "remove-alias", "block"]), id: z.string(), name }),
  z.object({ action: z.literal("reject"), names: z.array(name).min(1) }),
]);

export function describeCorrection(correction: Correction): string {
  if (correction.action === "add-entity") return `add ${correction.entity.id}`;
  if (correction.action === "remove-entity") return `remove ${correction.id}`;
  if (correction.action === "reject")
    return `reject ${correction.names.map((each) => JSON.stringify(each)).join(", ")}`;
  const [name, id] = [JSON.stringify(correction.name), correction.id];
  if (correction.action === "block") return `block ${name} for ${id}`;
  return correction.action === "add-alias" ? `add the alias ${name} to ${id}` : `remove the alias ${name} from ${id}`;
}
