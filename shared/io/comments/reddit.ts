import { type Fields, isFields } from "../../contracts/json.ts";
import { at, isSet, listAt, notA, type Platform, Skipped, word } from "./format.ts";

const GONE = /^\[\s*(?:deleted|removed)(?: by \w+)?\s*\]$/i;
const OPEN_TO_ALL = new Set(["", "public", "restricted", "archived", "user", "gold_restricted"]);
const ESCAPES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };

/** Large subreddits on a whole subject. Some artist or title has nearly each of these names, and is not their page. */
const GENERAL = new Set(
  `all art askreddit bass blues books classicrock concerts country dance disco drums edm emo fashion folk food funk funny
  gaming grunge guitar hardcore hiphop house indie jazz kpop listentothis love lyrics metal movies music news piano pics
  politics pop punk rap reggae rnb rock science singing ska songs soul sports techno television trance trap travel
  videos vinyl`.split(/\s+/),
);

/** Reddit escapes these three in Markdown and titles, and no others. */
const unescaped = (text: unknown): string | undefined =>
  typeof text === "string" ? text.replace(/&(?:amp|lt|gt);/g, (found) => ESCAPES[found]) : undefined;

const isMessage = (post: Fields): boolean => word(post.name).startsWith("t4_") || "dest" in post || "to" in post;

/** A listing's things, each followed by its replies. A loop, since a thread can be deeper than the stack. */
function unwrap(payload: Fields): unknown[] {
  const posts: unknown[] = [];
  const waiting: unknown[] = [payload];
  while (waiting.length > 0) {
    const thing = waiting.pop();
    const [kind, data] = [at(thing, "kind"), at(thing, "data")];
    const post = isFields(data) ? data : thing;
    if (kind === "t4") posts.push(new Skipped("private"));
    else if (kind === "t1" || kind === "t3" || (kind === undefined && !Array.isArray(data))) posts.push(post);
    else if (kind !== "Listing" && !Array.isArray(data)) posts.push(new Skipped("other"));
    const inner = [
      ...listAt(thing, "data"),
      ...(kind === "Listing" ? listAt(data, "children") : []),
      ...listAt(post, "replies", "data", "children"),
    ];
    for (const child of inner.reverse()) waiting.push(child);
  }
  return posts;
}

function read(post: Fields): Fields | Skipped {
  if (isMessage(post)) return new Skipped("private");
  const isComment = "body" in post;
  if (!isComment && !("title" in post)) throw notA("Reddit comment or post", "body or title");
  // Comments and posts are numbered apart, so a post keeps its prefix.
  const number = (post.id ?? post.name)?.toString().replace(/^t[13]_/, "");
  const id = number && (isComment ? number : `t3_${number}`);
  if (!OPEN_TO_ALL.has(word(post.subreddit_type))) return new Skipped("private", id);
  const body = unescaped(isComment ? post.body : post.selftext);
  if (GONE.test(word(body)) || [post.removed, post.banned_by, post.removed_by_category].some(isSet)) {
    return new Skipped("deleted", id);
  }
  return {
    id,
    text: isComment ? body : [unescaped(post.title), body].filter(Boolean).join("\n\n"),
    about: GENERAL.has(word(post.subreddit)) ? undefined : post.subreddit,
    author: GONE.test(word(post.author)) ? undefined : post.author,
    thread: unescaped(post.link_title),
    // Reddit's `created` is hours off.
    createdAt: post.created_utc ?? post.date,
    // `edited` is false, a time, or on old comments just true.
    updatedAt: Number(post.edited) > 1 ? post.edited : undefined,
  };
}

/** Things and listings of Reddit's API, the lines of its archives, and the tables of an account's export. */
export const reddit: Platform = {
  unwrap,
  read,
  recognises: (payload) => /^(?:Listing|t[134])$/.test(String(payload.kind)) || "subreddit" in payload,
};
