import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Comment } from "../../shared/contracts/comment.ts";
import { readComment } from "../../shared/contracts/read-comment.ts";
import { readAllJsonLines } from "../../shared/io/files/jsonl.ts";
import { output, toLines } from "../support/cli.ts";
import { WORK } from "./inputs.ts";

/** Fewer comments than this are repeated, under new ids. */
const LEAST_COMMENTS = 50_000;

/** What every part of the benchmark works on. */
export interface Workload {
  catalog: string;
  compiled: string;
  comments: Comment[];
  /** The comments as plain JSON Lines. */
  commentsFile: string;
  /** The part of their full size at which the heavy parts run. */
  share: number;
}

export async function prepare(files: { catalog: string; comments: string }, share: number): Promise<Workload> {
  const given = await readAllJsonLines(files.comments, readComment);
  const length = Math.max(given.length, LEAST_COMMENTS);
  const comments = Array.from({ length }, (_, n) => given[n] ?? { ...given[n % given.length], id: `copy-${n}` });
  const [commentsFile, compiled] = ["comments.jsonl", "catalog"].map((name) => join(WORK, name));
  mkdirSync(WORK, { recursive: true });
  writeFileSync(commentsFile, toLines(comments));
  await output(["catalog", "compile", files.catalog, compiled]);
  return { catalog: files.catalog, compiled, comments, commentsFile, share };
}
