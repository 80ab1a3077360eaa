import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { run } from "../../scripts/servers/prerequisites.ts";
import { WORK } from "./inputs.ts";

/** What every matcher is given, as a JSON file. */
export interface Job {
  catalog: string;
  /** The catalog's distinct names and aliases. */
  names: string[];
  texts: string[];
  passes: number;
}

/** What it prints: the processor time of each pass over the texts, and the hits of one. */
export interface Timing {
  seconds: number[];
  hits: number;
}

export interface Matcher {
  name: string;
  /** Installs it, and returns the command line to which the job's path is added. */
  install(): string[];
}

function python(requirement: string, script: string): string[] {
  const environment = join(WORK, "python");
  const program = join(environment, "bin/python");
  if (!existsSync(program)) run("python3", ["-m", "venv", environment]);
  run(program, ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", requirement]);
  return [program, join(import.meta.dirname, "peers", script)];
}

export const SPOTTER: Matcher = {
  name: "namedrop's spotter",
  install: () => [process.execPath, "--import", "tsx", join(import.meta.dirname, "spotter.ts")],
};

/** The first is the one that ratios are given against. */
export const PEERS: Matcher[] = [
  { name: "flashtext 2.7", install: () => python("flashtext==2.7", "flashtext_peer.py") },
];

export function timeMatcher(matcher: Matcher, jobFile: string): Timing {
  const [program, ...args] = matcher.install();
  return JSON.parse(execFileSync(program, [...args, jobFile], { encoding: "utf8" }));
}
