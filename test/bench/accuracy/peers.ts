import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "../../../scripts/servers/prerequisites.ts";
import type { Span } from "../../../shared/contracts/comment.ts";
import { digest } from "../../../shared/core/tables/digest.ts";
import { WORK } from "../inputs.ts";

/** Apart from the speed benchmark's environment, where spaCy would find PyTorch and load it. */
const FOLDER = join(WORK, "accuracy");
const PYTHON = join(FOLDER, "bin/python");
const REQUIREMENTS = join(import.meta.dirname, "requirements.txt");

/** A peer's script is given the path of this as JSON. It prints each text's spans as JSON, counting code points. */
interface Job {
  /** The catalog's distinct names and aliases. */
  names: string[];
  texts: string[];
}

/** Installs and runs a peer, unless its spans for this very job are kept from an earlier run. */
export function findSpans(script: string, job: Job): Span[][] {
  const path = join(import.meta.dirname, script);
  const input = JSON.stringify(job);
  const kept = join(FOLDER, `spans-${digest([readFileSync(REQUIREMENTS), readFileSync(path), input])}.json`);
  if (!existsSync(kept)) {
    console.error(`Running ${script}...`);
    if (!existsSync(PYTHON)) run("python3", ["-m", "venv", FOLDER]);
    run(PYTHON, ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile", "-r", REQUIREMENTS]);
    const jobFile = join(FOLDER, "job.json");
    writeFileSync(jobFile, input);
    writeFileSync(kept, execFileSync(PYTHON, [path, jobFile], { maxBuffer: Number.POSITIVE_INFINITY }));
  }
  const spans: Span[][] = JSON.parse(readFileSync(kept, "utf8"));
  return job.texts.map((text, at) => spans[at].map((span) => inCodeUnits(text, span)));
}

export function inCodeUnits(text: string, { start, end }: Span): Span {
  const offset = (points: number): number => [...text].slice(0, points).join("").length;
  return { start: offset(start), end: offset(end) };
}
