import { gunzipSync, gzipSync } from "node:zlib";
import { NamedropError } from "../../contracts/errors.ts";

export const USAGE_FORMAT = 1;

/** The counts kept for each phrase. */
export const Count = {
  /** In comments on other subjects. */
  Ordinary: 0,
  /** In comments on the domain. */
  Domain: 1,
  /** Of those, where a capital would tell: inside a sentence, in a comment that has both cases. */
  Telling: 2,
  /** Of those, with capitals. */
  Capitalised: 3,
  /** In comments on the domain, alone between quotes. */
  Quoted: 4,
  /** In comments on the domain, next to a term for an owner, a collection or a work. */
  BesideOwner: 5,
  BesideCollection: 6,
  BesideWork: 7,
} as const;
export const COUNTS = 8;

/** How people use words and names, counted in unlabelled comments. It names no ids, so it serves any catalog. */
export interface UsageFile {
  format: number;
  ordinaryWords: number;
  domainWords: number;
  /** Folded words with spaces between them. */
  phrases: string[];
  /** By `Count`, then by phrase. */
  counts: number[][];
  /** An owner's name, then the names that go with it and in how many comments. */
  pairs: [string, [string, number][]][];
}

export function writeUsage(usage: UsageFile): Buffer {
  return gzipSync(JSON.stringify(usage), { level: 9 });
}

export function readUsage(bytes: Buffer): UsageFile {
  let usage: UsageFile;
  try {
    usage = JSON.parse(gunzipSync(bytes).toString());
  } catch (cause) {
    throw new NamedropError("BAD_FORMAT", "the usage file was not written by `namedrop catalog learn`", { cause });
  }
  if (usage?.format !== USAGE_FORMAT) {
    throw new NamedropError(
      "BAD_FORMAT",
      `the usage file has format ${usage?.format}; this release reads ${USAGE_FORMAT}`,
    );
  }
  return usage;
}
