import { type Fields, isFields } from "../../contracts/json.ts";
import { at, isSet, listAt, notA, type Platform, Skipped, withFields, word } from "./format.ts";
import { htmlToText } from "./html.ts";

const REGULAR = 1;
/** Posts that record an action, such as the closing of a topic. The only other type is a whisper. */
const NOTICES = [2, 3];
const OTHER_WEBHOOKS = ["ping", "topic", "user", "like", "category", "tag", "notification", "reviewable", "solved"];

function unwrap(payload: Fields, event?: string): unknown[] {
  const { post, post_stream: stream, latest_posts: latest } = payload;
  if (isFields(post)) return [event === "post_destroyed" ? new Skipped("deleted", post.id) : post];
  if (Array.isArray(latest)) return latest;
  if (stream) {
    const topic = { topic_title: payload.title, topic_archetype: payload.archetype };
    return listAt(stream, "posts").map((inner) => withFields(inner, topic));
  }
  const isOther = !("id" in payload) && OTHER_WEBHOOKS.some((key) => key in payload);
  return [isOther ? new Skipped("other") : payload];
}

function read(post: Fields): Fields | Skipped {
  const { id, cooked, created_at: createdAt, updated_at: updatedAt } = post;
  const type = Number(post.post_type ?? REGULAR);
  const isWhisper = type !== REGULAR && !NOTICES.includes(type);
  if (isWhisper || isSet(post.hidden) || word(post.topic_archetype) === "private_message") {
    return new Skipped("private", id);
  }
  if (isSet(post.deleted_at) || isSet(post.user_deleted)) return new Skipped("deleted", id);
  if (type !== REGULAR) return new Skipped("other");
  const text = typeof cooked === "string" ? htmlToText(cooked) : post.raw;
  if (text === undefined) throw notA("Discourse post", "cooked or raw");
  return {
    id,
    text,
    author: post.username,
    thread: post.topic_title,
    createdAt,
    updatedAt: updatedAt === createdAt ? undefined : updatedAt,
  };
}

/** Post webhooks, and the posts and topics of Discourse's API. */
export const discourse: Platform = {
  unwrap,
  read,
  recognises: (payload) =>
    ["cooked", "post_stream", "latest_posts"].some((key) => key in payload) ||
    at(payload, "post", "cooked") !== undefined,
};
