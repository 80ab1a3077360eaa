// Installs the dependencies when they are missing or out of date. Plain JavaScript, since it runs before them.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const packagesOf = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).packages : {});

const installed = packagesOf("node_modules/.package-lock.json");
const complete = Object.entries(packagesOf("package-lock.json")).every(
  ([path, { version, optional }]) => path === "" || optional || installed[path]?.version === version,
);

if (!complete) execSync("npm ci --include=dev --no-audit --no-fund", { stdio: ["ignore", process.stderr, "inherit"] });
