import type { Mention } from "../../contracts/comment.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Candidate } from "../disambiguate/spot.ts";
import { Kind, kindOf } from "../spot/form.ts";
import { round } from "./round.ts";

const OPENING = /^[^\p{L}\p{N}\s]+/u;
const CLOSING = /(?<=[\p{L}\p{N}\p{M}])[^\p{L}\p{N}\p{M}\s]+$/u;

/** What every mention of an entity needs. `opening` and `closing` are the punctuation at the ends of its name. */
export type Label = Record<"id" | "type" | "name" | "opening" | "closing", string>;

export function labelOf(catalog: Catalog, entity: number): Label {
  const name = catalog.name(entity);
  const [opening, closing] = [OPENING, CLOSING].map((edge) => edge.exec(name)?.[0] ?? "");
  return { id: catalog.id(entity), type: catalog.type(entity), name, opening, closing };
}

/**
 * Makes the mention of an accepted candidate. Its span takes in the punctuation that opens or closes the name
 * (`Help!`), where the text has it between `from` and `to`.
 */
export function makeMention(text: string, label: Label, candidate: Candidate, from: number, to: number): Mention {
  const { spot, form, strength } = candidate;
  const { id, type, name, opening, closing } = label;
  let { start, end } = spot;
  if (kindOf(form) <= Kind.Variant && spot.last >= spot.first) {
    if (start - opening.length >= from && text.endsWith(opening, start)) start -= opening.length;
    if (end + closing.length <= to && text.startsWith(closing, end)) end += closing.length;
  }
  return {
    start,
    end,
    surface: text.slice(start, end),
    entity: id,
    type,
    name,
    confidence: round(strength),
    sentiment: "neutral",
  };
}
