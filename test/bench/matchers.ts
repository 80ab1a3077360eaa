import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseEntity } from "../../shared/contracts/entity.ts";
import { readAllJsonLines } from "../../shared/io/files/jsonl.ts";
import { type Speed, whole } from "./figures.ts";
import { WORK } from "./inputs.ts";
import { measure, script } from "./measure.ts";
import type { Workload } from "./workload.ts";

const BATCH = 250;
const MOST_SECONDS = 4;

/** What every matcher is given, as a JSON file. It warms up, then goes through the batches once or until time is up. */
export interface Job {
  catalog: string;
  compiled: string;
  /** The catalog's distinct names and aliases. */
  names: string[];
  /** Each holds texts from all over the file, so that a matcher that stops early has had a fair sample. */
  batches: string[][];
  seconds: number;
}

/** What it prints. */
export interface Timing {
  texts: number;
  hits: number;
  /** Processor time. */
  seconds: number;
  /** Wall time to load the library and build its index. */
  startUp: number;
}

/** By name, what installs a matcher and returns the command line to which the job's path is added. */
export type Matchers = Record<string, () => string[]>;

const spotter = (mode: string) => (): string[] => script(join(import.meta.dirname, "spotter.ts"), mode);

export const SPOTTERS: Matchers = {
  "namedrop: exact spotting": spotter("exact"),
  "namedrop: with aliases": spotter("aliases"),
  "namedrop: and misspellings": spotter("misspellings"),
};

export async function timeMatchers(matchers: Matchers, { catalog, compiled, comments }: Workload): Promise<Speed[]> {
  const entities = await readAllJsonLines(catalog, parseEntity);
  const names = [...new Set(entities.flatMap(({ name, aliases }) => [name, ...(aliases ?? [])]))];
  const batches = Array.from({ length: Math.ceil(comments.length / BATCH) }, (): string[] => []);
  for (const [at, { text }] of comments.entries()) batches[at % batches.length].push(text);
  const jobFile = join(WORK, "job.json");
  writeFileSync(jobFile, JSON.stringify({ catalog, compiled, names, batches, seconds: MOST_SECONDS } satisfies Job));

  const speeds: Speed[] = [];
  for (const [name, install] of Object.entries(matchers)) {
    console.error(`Timing ${name}...`);
    const { stdout, peakMegabytes } = await measure([...install(), jobFile], { keepOutput: true });
    const { texts, hits, seconds, startUp }: Timing = JSON.parse(stdout);
    const method = `processor time; ${(hits / texts).toFixed(1)} hits a comment`;
    speeds.push({ name, comments: texts, seconds, startUp, peakMegabytes, method });
    console.error(`  ${whole(texts / seconds)} comments a second`);
  }
  return speeds;
}
