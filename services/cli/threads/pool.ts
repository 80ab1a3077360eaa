import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { AnnotatorOptions } from "../../../shared/core/annotate/annotator.ts";
import { type CompiledCatalog, packCatalog } from "../../../shared/core/catalog/compile.ts";
import { pack } from "../../../shared/core/tables/pack.ts";
import type { FileCatalog } from "../../../shared/io/catalogs/open-catalogs.ts";
import type { UnknownSettings } from "../../../shared/io/domain/unknown.ts";
import { joinShared } from "../../../shared/io/files/shared-memory.ts";
import { packagePath } from "../../../shared/io/package-path.ts";
import type { Batch } from "./batch.ts";

/** Fewer comments than this are done before a thread would be of use. */
const START_AFTER = 4000;
/** One thread does all the reading and writing, and cannot keep more than these busy. */
const MOST_BY_DEFAULT = 6;
/** Batches that wait at a thread, so that it has work while the main one is busy. */
export const QUEUED = 6;

export interface PoolOptions extends Omit<AnnotatorOptions, "unknown">, UnknownSettings {
  catalogs: FileCatalog[];
  /** The main one included. */
  threads?: number;
}

export interface ThreadSetup extends Omit<PoolOptions, "catalogs"> {
  catalogs: { name: string; packed: Uint8Array; files: Uint8Array }[];
}

export interface Reply {
  bytes: Uint8Array;
  unknownPages: number;
}

interface Thread {
  worker: Worker;
  waiting: ((reply: Reply) => void)[];
}

/** A compiled file is in shared memory as it was read. Any other catalog is copied there once. */
function share(compiled: CompiledCatalog): Uint8Array {
  const { buffer } = compiled.dictionary.postings;
  return buffer instanceof SharedArrayBuffer ? new Uint8Array(buffer) : joinShared(packCatalog(compiled));
}

/** Threads that annotate beside the main one, once the input has proved large. A failure in one ends the process. */
export class Pool {
  readonly size: number;
  private readonly options: PoolOptions;
  private readonly ready: Thread[] = [];
  private offered = 0;

  constructor(options: PoolOptions) {
    this.options = options;
    this.size = (options.threads ?? Math.min(availableParallelism(), MOST_BY_DEFAULT)) - 1;
  }

  /** Gives a batch to the thread with the least to do, or returns nothing if none has room. */
  offer(batch: Batch): Promise<Reply> | undefined {
    if (this.offered < START_AFTER && this.offered + batch.length >= START_AFTER && this.size > 0) this.start();
    this.offered += batch.length;
    const [thread] = this.ready.sort((a, b) => a.waiting.length - b.waiting.length);
    if (!thread || thread.waiting.length >= QUEUED) return undefined;
    // As JSON it crosses faster than as objects.
    thread.worker.postMessage(JSON.stringify(batch));
    return new Promise((resolve) => thread.waiting.push(resolve));
  }

  private start(): void {
    const catalogs = this.options.catalogs.map(({ name, compiled, files }) => {
      return { name, packed: share(compiled), files: joinShared(pack(files)) };
    });
    const workerData: ThreadSetup = { ...this.options, catalogs };
    for (let count = 0; count < this.size; count++) {
      const worker = new Worker(packagePath("dist/services/cli/threads/thread.js"), { workerData });
      const thread: Thread = { worker, waiting: [] };
      worker.once("message", () => {
        worker.on("message", (reply: Reply) => thread.waiting.shift()?.(reply));
        this.ready.push(thread);
      });
    }
  }
}
