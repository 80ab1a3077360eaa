import type { Fields } from "../../contracts/json.ts";
import { at, listAt, notA, type Platform, Skipped } from "./format.ts";
import { htmlToText } from "./html.ts";

function commentsOf(item: unknown): unknown[] {
  const first = at(item, "snippet", "topLevelComment");
  if (!first) return [item];
  const comments = [first, ...listAt(item, "replies", "comments")];
  const isPrivate = at(item, "snippet", "isPublic") === false;
  return isPrivate ? comments.map((comment) => new Skipped("private", at(comment, "id"))) : comments;
}

function read({ id, snippet }: Fields): Fields | Skipped {
  if ((at(snippet, "moderationStatus") ?? "published") !== "published") return new Skipped("private", id);
  const { textOriginal, textDisplay, authorChannelId, authorDisplayName, publishedAt, updatedAt } = Object(snippet);
  const text = textOriginal ?? (typeof textDisplay === "string" ? htmlToText(textDisplay) : undefined);
  if (text === undefined) throw notA("YouTube comment", "snippet.textDisplay");
  return {
    id,
    text,
    author: at(authorChannelId, "value") ?? authorDisplayName,
    createdAt: publishedAt,
    updatedAt: updatedAt === publishedAt ? undefined : updatedAt,
  };
}

/** Comments, comment threads and pages of either, from the YouTube Data API. */
export const youtube: Platform = {
  unwrap: (payload) => (Array.isArray(payload.items) ? payload.items : [payload]).flatMap(commentsOf),
  read,
  recognises: (payload) => String(payload.kind).startsWith("youtube#"),
};
