import { NamedropError } from "../../contracts/errors.ts";
import { identityOf, keyOf } from "../../contracts/identity.ts";
import { readAnnotated, topicsOf } from "../../contracts/read-annotated.ts";
import { type Id, idOf, type Post, postOf, SENTIMENTS } from "./entry.ts";

/** A record of the topic of annotated comments. */
export interface TopicRecord {
  offset: number;
  timestamp: number;
  key: Buffer | null;
  /** Null is a tombstone. */
  value: Buffer | null;
  /** The header `input-key`. */
  inputKey?: Buffer;
}

/** A version of a comment, or its erasure. */
export type Update = { id: Id; post: Post } | { id: Id; post: null; at: number };

const idOfKey = (key: Buffer): Id => idOf(keyOf(identityOf(key)));
const isText = (value: unknown): value is string => typeof value === "string";

/** Undefined for a record that no worker wrote. One of a newer schema is an error, since skipping it would lose it. */
export function readUpdate({ key, value, timestamp, inputKey }: TopicRecord): Update | undefined {
  if (value === null) return key?.length ? { id: idOfKey(key), post: null, at: timestamp } : undefined;
  try {
    const comment = readAnnotated(value);
    const { id = key?.length ? identityOf(key).id : undefined, source, author, text, mentions } = comment;
    const whole =
      isText(id) &&
      [text, source ?? "", author ?? ""].every(isText) &&
      Array.isArray(mentions) &&
      mentions.every((one) => one && [one.type, one.name].every(isText) && SENTIMENTS.includes(one.sentiment)) &&
      mentions.every(({ entity }) => entity === null || isText(entity)) &&
      topicsOf(comment).every((topic) => isText(topic?.id));
    if (!whole) return undefined;
    const post = postOf({ ...comment, id }, timestamp, inputKey ? idOfKey(inputKey) : null);
    return { id: idOf(keyOf({ source: source ?? undefined, id })), post };
  } catch (error) {
    if (error instanceof NamedropError && error.code !== "BAD_FORMAT") return undefined;
    throw error;
  }
}
