import { mkdirSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { table } from "../../services/cli/terminal.ts";
import { parseEntity } from "../../shared/contracts/entity.ts";
import { readComment } from "../../shared/contracts/read-comment.ts";
import { readAllJsonLines } from "../../shared/io/jsonl.ts";
import { output, toLines } from "../support/cli.ts";
import { median, whole } from "./figures.ts";
import { inputFiles, WORK } from "./inputs.ts";
import { benchKafka } from "./kafka.ts";
import { type Job, PEERS, SPOTTER, timeMatcher } from "./matchers.ts";
import { timeAnnotate } from "./pipeline.ts";

/** Fewer comments than this are repeated, under new ids. */
const LEAST_COMMENTS = 50_000;
const PASSES = 3;

const inputs = inputFiles();
const entities = await readAllJsonLines(inputs.catalog, parseEntity);
const names = [...new Set(entities.flatMap(({ name, aliases }) => [name, ...(aliases ?? [])]))];
const given = await readAllJsonLines(inputs.comments, readComment);
const count = Math.max(given.length, LEAST_COMMENTS);
const comments = Array.from({ length: count }, (_, n) => given[n] ?? { ...given[n % given.length], id: `copy-${n}` });

mkdirSync(WORK, { recursive: true });
const [jobFile, commentsFile, compiled] = ["job.json", "comments.jsonl", "catalog"].map((name) => join(WORK, name));
const job: Job = { catalog: inputs.catalog, names, texts: comments.map(({ text }) => text), passes: PASSES };
writeFileSync(jobFile, JSON.stringify(job));
writeFileSync(commentsFile, toLines(comments));

const results: { name: string; seconds: number; method: string }[] = [];
for (const matcher of [...PEERS, SPOTTER]) {
  console.error(`Timing ${matcher.name}...`);
  const { seconds, hits } = timeMatcher(matcher, jobFile);
  const method = `processor time, median of ${PASSES}; ${(hits / count).toFixed(1)} hits a comment`;
  results.push({ name: matcher.name, seconds: median(seconds), method });
}

console.error("Timing annotate...");
await output(["catalog", "compile", inputs.catalog, compiled]);
const { startUp, seconds } = await timeAnnotate(compiled, commentsFile);
results.push({ name: "namedrop annotate", seconds, method: `wall time, less ${startUp.toFixed(2)} s of start-up` });

const rows = results.map(({ name, seconds, method }) => [
  name,
  whole(count / seconds),
  (results[0].seconds / seconds).toFixed(2),
  method,
]);
console.log(`${whole(count)} comments, ${whole(names.length)} names; ${cpus()[0].model}, Node ${process.version}\n`);
console.log(table([["", "comments/s", "ratio", "method"], ...rows]));
console.log(`\n${await benchKafka(compiled, given)}`);
