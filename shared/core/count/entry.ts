import { hash } from "node:crypto";
import type { AnnotatedComment, Mention, Sentiment } from "../../contracts/comment.ts";
import { topicsOf } from "../../contracts/read-annotated.ts";
import { pasteOf } from "./paste.ts";

export const SENTIMENTS: readonly Sentiment[] = ["neutral", "positive", "negative"];

/** 64 bits of a hash, as 16 hexadecimal digits. */
export type Id = string;

export const idOf = (text: string): Id => hash("sha256", text).slice(0, 16);
export const highOf = (id: Id): number => Number.parseInt(id.slice(0, 8), 16) | 0;
export const lowOf = (id: Id): number => Number.parseInt(id.slice(8), 16) | 0;
export const joinId = (high: number, low: number): Id =>
  (high >>> 0).toString(16).padStart(8, "0") + (low >>> 0).toString(16).padStart(8, "0");

export type LinkedMention = Omit<Mention, "surface" | "entity"> & { entity: string };

/** What is kept of a comment that is not spam. */
export interface Evidence {
  id: string;
  source: string | null;
  author: string | null;
  text: string;
  /** The same for all copies of a text that is too long to be repeated by chance. Null without a mention. */
  paste: Id | null;
  mentions: LinkedMention[];
  /** Best first. */
  topics: string[];
}

/** The newest version of a comment. Times are epoch milliseconds. */
export interface Post {
  created: number | null;
  updated: number | null;
  /** The timestamp of its record. */
  received: number;
  /** The key that it had on the input topic, if that was not its identity. */
  inputKey: Id | null;
  /** Null for spam. */
  evidence: Evidence | null;
}

/** All that is known under one identity. */
export interface Entry {
  post: Post | null;
  /** When it was last erased. */
  erased: number | null;
}

export const timeOf = ({ created, received }: Post): number => created ?? received;

function readInstant(written: string | undefined): number | null {
  const instant = Date.parse(written ?? "");
  return Number.isNaN(instant) ? null : instant;
}

export function postOf(comment: AnnotatedComment & { id: string }, received: number, inputKey: Id | null): Post {
  const { id, source = null, author = null, text, spam } = comment;
  const mentions: LinkedMention[] = [];
  for (const { start, end, entity, type, name, confidence, sentiment } of spam ? [] : comment.mentions) {
    if (entity !== null) mentions.push({ start, end, entity, type, name, confidence, sentiment });
  }
  const paste = mentions.length > 0 ? pasteOf(text, mentions) : null;
  const topics = [...new Set(topicsOf(comment).map((topic) => topic.id))];
  return {
    created: readInstant(comment.createdAt),
    updated: readInstant(comment.updatedAt),
    received,
    inputKey,
    evidence: spam ? null : { id, source, author, text, paste: paste && idOf(paste), mentions, topics },
  };
}

/** An author's name means one person within one source only. */
export const personOf = (source: string | null, author: string): Id => idOf(JSON.stringify(["author", source, author]));
