import { appendFile, mkdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { highHash, mix } from "../../../core/text/hash.ts";
import { readLines } from "../../files/lines.ts";

const BUCKETS = 64;
const BUFFER_BYTES = 1 << 16;
const MAX_DEPTH = 3;

/**
 * Groups more lines than memory holds. A line goes to one of several files by the hash of its key, so the lines of one
 * key stay together; a file that is still too large is split again.
 */
export class Buckets {
  private readonly folder: string;
  private readonly depth: number;
  private readonly waiting: string[] = Array(BUCKETS).fill("");

  constructor(folder: string, depth = 0) {
    this.folder = folder;
    this.depth = depth;
  }

  /** A line is its key, a tab and the rest. Call `flush` between batches. */
  add(line: string): void {
    const key = line.slice(0, line.indexOf("\t"));
    this.waiting[(mix(highHash(key), this.depth) >>> 0) % BUCKETS] += `${line}\n`;
  }

  async flush(least = BUFFER_BYTES): Promise<void> {
    for (const [bucket, text] of this.waiting.entries()) {
      if (text.length < least) continue;
      this.waiting[bucket] = "";
      await appendFile(this.path(bucket), text);
    }
  }

  /** The paths of files of about `maxBytes` at most. Each is deleted when the next is asked for. */
  async *files(maxBytes: number): AsyncGenerator<string> {
    await this.flush(0);
    for (const bucket of this.waiting.keys()) {
      const path = this.path(bucket);
      const { size } = await stat(path);
      if (size > maxBytes && this.depth < MAX_DEPTH) {
        const smaller = new Buckets(`${path}-split`, this.depth + 1);
        await mkdir(smaller.folder);
        for await (const _ of readLines(path, (line) => smaller.add(line))) await smaller.flush();
        yield* smaller.files(maxBytes);
      } else if (size > 0) yield path;
      await rm(path);
    }
  }

  private path(bucket: number): string {
    return join(this.folder, String(bucket));
  }
}
