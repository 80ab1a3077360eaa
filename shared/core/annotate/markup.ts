import { escapeUTF8 } from "entities/escape";
import type { Mention } from "../../contracts/comment.ts";

/** The text, escaped, with each mention inside a tag named for its type. */
export function markUp(text: string, mentions: readonly Mention[]): string {
  let markup = "";
  let at = 0;
  for (const { start, end, surface, entity, type } of mentions) {
    const id = entity === null ? "" : ` id="${escapeUTF8(entity)}"`;
    markup += `${escapeUTF8(text.slice(at, start))}<${type}${id}>${escapeUTF8(surface)}</${type}>`;
    at = end;
  }
  return markup + escapeUTF8(text.slice(at));
}
