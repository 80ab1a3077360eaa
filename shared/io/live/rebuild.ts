import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { DomainFiles } from "../../core/domain/read-domain.ts";
import { pack } from "../../core/tables/pack.ts";
import { packagePath } from "../package-path.ts";

export interface RebuildJob {
  /** A packed catalog. */
  catalog: Uint8Array;
  /** Packed `DomainFiles`. */
  domain: Uint8Array;
}

/** Gives a packed catalog a domain's index. That is seconds of work, so it is kept off the thread that serves. */
export async function rebuildInThread(catalog: Uint8Array, files: DomainFiles): Promise<Uint8Array> {
  const workerData: RebuildJob = { catalog, domain: Buffer.concat(pack(files)) };
  const thread = new Worker(packagePath("dist/shared/io/live/rebuild-thread.js"), { workerData, execArgv: [] });
  const [rebuilt] = await once(thread, "message");
  return rebuilt;
}
