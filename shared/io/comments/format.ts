import { NamedropError } from "../../contracts/errors.ts";
import { type Fields, isFields, isMissing } from "../../contracts/json.ts";

export type SkipReason = "private" | "deleted" | "other";

const nameOf = (value: unknown): string | undefined =>
  isMissing(value) || typeof value === "object" ? undefined : String(value);

/** A post that is not to be annotated. If it has an id, whatever is known under that id is to be erased. */
export class Skipped {
  readonly reason: SkipReason;
  readonly id?: string;
  source?: string;

  constructor(reason: SkipReason, id?: unknown, source?: unknown) {
    this.reason = reason;
    this.source = nameOf(source);
    this.id = nameOf(id);
  }
}

/** How one kind of payload becomes comments. */
export interface Format {
  /** The posts in a payload, which may be a page of them or an event. `event` is the event's name, if sent apart. */
  unwrap(payload: Fields, event?: string): unknown[];
  /** The fields of a post's comment, unchecked. It decides on privacy before it reads anything else. */
  read(post: Fields): Fields | Skipped;
}

export interface Platform extends Format {
  /** Whether a payload is surely this platform's. */
  recognises(payload: Fields): boolean;
}

/** What lies at a path of keys, if anything. */
export function at(value: unknown, ...path: string[]): unknown {
  let inner = value;
  for (const key of path) {
    if (typeof inner !== "object" || inner === null || !Object.hasOwn(inner, key)) return undefined;
    inner = (inner as Fields)[key];
  }
  return inner;
}

export const listAt = (value: unknown, ...path: string[]): unknown[] => {
  const list = at(value, ...path);
  return Array.isArray(list) ? list : [];
};

/** A copy of a post, with the facts that it lacks from the payload around it. */
export const withFields = (post: unknown, fields: Fields): unknown => (isFields(post) ? { ...fields, ...post } : post);

/** Reads a flag, from JSON or from a table's cell. A time counts as set. */
export const isSet = (flag: unknown): boolean =>
  Boolean(flag) && !/^(?:|false|f|no|n|0|0\.0|null|none)$/i.test(String(flag).trim());

export const word = (value: unknown): string =>
  String(value ?? "")
    .trim()
    .toLowerCase();

export function notA(what: string, field: string): NamedropError {
  return new NamedropError("BAD_COMMENT", `not a ${what}: ${field} is missing`);
}
