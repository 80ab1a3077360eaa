import { execFileSync, spawnSync } from "node:child_process";

interface Prerequisite {
  name: string;
  present: () => boolean;
  apt: string;
  brew?: string;
}

const runs = (program: string): boolean => spawnSync(program, ["--version"]).status === 0;

function isAtLeast(program: string, least: string): boolean {
  const version = /\d+(\.\d+)*/.exec(spawnSync(program, ["--version"], { encoding: "utf8" }).stdout ?? "")?.[0];
  return version !== undefined && version.localeCompare(least, "en", { numeric: true }) >= 0;
}

export const JAVA: Prerequisite = {
  name: "Java 25 or later",
  present: () => isAtLeast("java", "25"),
  apt: "openjdk-25-jre-headless",
  brew: "openjdk",
};
export const PS: Prerequisite = { name: "ps", present: () => !spawnSync("ps").error, apt: "procps" };
export const MAVEN: Prerequisite = {
  name: "Maven 3.10 or later",
  present: () => isAtLeast("mvn", "3.10"),
  apt: "maven",
  brew: "maven",
};
export const KCAT: Prerequisite = { name: "kcat", present: () => !spawnSync("kcat").error, apt: "kcat", brew: "kcat" };
export const OPENSSL: Prerequisite = {
  name: "OpenSSL",
  present: () => !spawnSync("openssl", ["version"]).error,
  apt: "openssl",
};
export const CHROMIUM: Prerequisite = {
  name: "Chromium",
  present: () => runs("chromium"),
  apt: "chromium",
  brew: "chromium",
};
export const REDIS: Prerequisite = {
  name: "Redis",
  present: () => runs("redis-server"),
  apt: "redis-server",
  brew: "redis",
};

/** Installs a missing program where that needs no password. Elsewhere, says how to get it. */
export function ensure({ name, present, apt, brew }: Prerequisite): void {
  if (present()) return;
  if (process.getuid?.() === 0 && runs("apt-get")) {
    console.error(`Installing ${name}...`);
    const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
    for (const args of [["update"], ["install", "--no-install-recommends", apt]]) {
      spawnSync("apt-get", ["-qq", "-y", ...args], { env, stdio: ["ignore", process.stderr, process.stderr] });
    }
    if (present()) return;
  }
  const command = process.platform === "darwin" && brew ? `brew install ${brew}` : `sudo apt-get install ${apt}`;
  throw new Error(`${name} is needed and is not on the PATH. Get it from its makers, or with: ${command}`);
}

/** Runs a program to its end, keeping standard output free for data. */
export function run(program: string, args: string[]): void {
  execFileSync(program, args, { stdio: ["ignore", process.stderr, process.stderr] });
}
