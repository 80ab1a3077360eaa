import { createHash } from "node:crypto";
import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ensure, MAVEN, run } from "./prerequisites.ts";

const COPY_JARS = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies";

/** Fetches a program's jars into a folder, once for each version of its pom, and returns the class path. */
export function mavenClassPath(program: string, pom: string, folder: string): string {
  const digest = createHash("sha256").update(readFileSync(pom)).digest("hex").slice(0, 8);
  const jars = join(folder, `jars-${digest}`);
  if (!existsSync(jars)) {
    const draft = `${jars}.${process.pid}`;
    ensure(MAVEN);
    console.error(`Fetching ${program} with Maven...`);
    run("mvn", ["--quiet", "--batch-mode", "--file", pom, COPY_JARS, `-DoutputDirectory=${draft}`]);
    // Another process may have fetched them meanwhile.
    if (existsSync(jars)) rmSync(draft, { recursive: true });
    else renameSync(draft, jars);
  }
  return join(jars, "*");
}
