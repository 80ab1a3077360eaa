import type { Mention } from "../../contracts/comment.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Candidate } from "../disambiguate/spot.ts";
import { Kind, kindOf } from "../spot/form.ts";
import { round } from "./round.ts";

const OPENING = /^[^\p{L}\p{N}\s]+/u;
const CLOSING = /(?<=[\p{L}\p{N}\p{M}])[^\p{L}\p{N}\p{M}\s]+$/u;

/**
 * Makes the mention of an accepted candidate. Its span takes in the punctuation that opens or closes the name
 * (`Help!`), where the text has it between `from` and `to`.
 */
export function makeMention(text: string, catalog: Catalog, candidate: Candidate, from: number, to: number): Mention {
  const { spot, entity, form, strength } = candidate;
  const name = catalog.name(entity);
  let { start, end } = spot;
  if (kindOf(form) <= Kind.Variant && spot.last >= spot.first) {
    const opening = OPENING.exec(name)?.[0] ?? "";
    const closing = CLOSING.exec(name)?.[0] ?? "";
    if (start - opening.length >= from && text.endsWith(opening, start)) start -= opening.length;
    if (end + closing.length <= to && text.startsWith(closing, end)) end += closing.length;
  }
  return {
    start,
    end,
    surface: text.slice(start, end),
    entity: catalog.id(entity),
    type: catalog.type(entity),
    name,
    confidence: round(strength),
    sentiment: "neutral",
  };
}
