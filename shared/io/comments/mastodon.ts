import { type Fields, parseJson } from "../../contracts/json.ts";
import { at, isSet, listAt, notA, type Platform, Skipped, word } from "./format.ts";
import { htmlToText } from "./html.ts";

const OPEN_TO_ALL = new Set(["public", "unlisted"]);
const STATUS_EVENTS = new Set(["update", "status.update", "status.created", "status.updated"]);
const LISTS = ["ancestors", "descendants", "statuses"];

function unwrap(message: Fields): unknown[] {
  const { event, payload = message.object } = message;
  if (event === "delete") return [new Skipped("deleted", payload)];
  if (typeof event === "string") {
    if (!STATUS_EVENTS.has(event)) return [new Skipped("other")];
    // The streaming API sends the status as JSON inside a string.
    return [typeof payload === "string" ? parseJson(payload) : payload];
  }
  return LISTS.some((key) => key in message) ? LISTS.flatMap((key) => listAt(message, key)) : [message];
}

function read(status: Fields): Fields | Skipped {
  const { id, content, visibility } = status;
  if (visibility == null) throw notA("Mastodon status", "visibility");
  if (!OPEN_TO_ALL.has(word(visibility)) || isSet(status.local_only)) return new Skipped("private", id);
  // A boost repeats a status that counts in its own right.
  if (status.reblog) return new Skipped("other");
  if (typeof content !== "string") throw notA("Mastodon status", "content");
  return {
    id,
    text: htmlToText(content),
    author: at(status, "account", "acct"),
    thread: status.spoiler_text,
    createdAt: status.created_at,
    updatedAt: status.edited_at,
  };
}

/** Statuses, contexts and search results of Mastodon's API, its stream's events and its webhooks. */
export const mastodon: Platform = {
  unwrap,
  read,
  recognises: (message) =>
    ("visibility" in message && "content" in message) ||
    "descendants" in message ||
    ("event" in message && ("payload" in message || "object" in message)),
};
