import { join } from "node:path";

// This file runs from dist/shared/io once built, and from shared/io as source.
const ROOT = join(import.meta.dirname, import.meta.filename.endsWith(".ts") ? "../.." : "../../..");

/** The path of a file that ships with the package. */
export const packagePath = (path: string): string => join(ROOT, path);
