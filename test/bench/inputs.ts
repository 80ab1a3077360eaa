import { join } from "node:path";
import { parseArgs } from "node:util";
import { ROOT, SAMPLE } from "../support/cli.ts";

/** Where the benchmarks keep their peers and working files. */
export const WORK = join(ROOT, ".bench");

const dataFolder = (): string | undefined => parseArgs({ options: { data: { type: "string" } } }).values.data;

/** The catalog and comments of `--data DIR`, else the bundled sample. */
export function inputFiles(data = dataFolder()): { catalog: string; comments: string } {
  if (data) return { catalog: join(data, "catalog/music.jsonl.gz"), comments: join(data, "comments/music.jsonl.gz") };
  console.error("Using the small sample, which says little about real data. Give a data folder with --data DIR.");
  return SAMPLE;
}
