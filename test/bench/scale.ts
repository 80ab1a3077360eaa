import { statSync } from "node:fs";
import { join } from "node:path";
import { startPrivateServers } from "../../scripts/servers/servers.ts";
import { table } from "../../services/cli/terminal.ts";
import { Deployment } from "../support/deployment.ts";
import { rateOf, secondsOf, whole } from "./figures.ts";
import { WORK } from "./inputs.ts";
import { largeCatalog } from "./large-catalog.ts";
import { measure, megabytes, namedrop } from "./measure.ts";
import { timeAnnotate } from "./pipeline.ts";
import type { Workload } from "./workload.ts";

/** About as many artists, albums and tracks as MusicBrainz gives. */
const ENTITIES = 6_500_000;

/** Loads the catalog into Redis, and has a worker annotate the comments with it. */
async function runWorker({ compiled, comments }: Workload): Promise<string[][]> {
  const { addresses, discard } = await startPrivateServers();
  const site = new Deployment(addresses);
  try {
    const loading = await secondsOf(() => site.run(["catalog", "load", compiled]));
    const records = comments.map((comment) => ({ key: comment.id ?? null, value: JSON.stringify(comment) }));
    for (let at = 0; at < records.length; at += 2000) await site.produce(records.slice(at, at + 2000));
    // A new broker sets up its group and transaction logs for the first worker, which is not the worker's doing.
    await (await site.startWorker("--group", `${site.name}-first`)).stop();
    const start = performance.now();
    const { child } = await site.startWorker();
    const ready = (performance.now() - start) / 1000;
    await site.processed(records.length, 600_000);
    return [
      ["catalog load", `${loading.toFixed(1)} s`],
      ["a worker, from its start to joining the group", `${ready.toFixed(1)} s`],
      [`its peak memory over ${whole(records.length)} comments`, `${whole(megabytes(child.pid, "VmHWM"))} MB`],
    ];
  } finally {
    await site.close();
    await discard();
  }
}

/** Compiles, loads and uses a very large catalog. Returns a table. */
export async function benchScale(real: Workload): Promise<string> {
  const size = Math.round(ENTITIES * real.share);
  const catalog = await largeCatalog(real.catalog, size);
  const large = { ...real, catalog, compiled: join(WORK, "large-catalog") };
  console.error(`Compiling ${whole(size)} entities...`);
  const compiling = await measure(namedrop("catalog", "compile", catalog, large.compiled));
  const [before, after] = [await timeAnnotate(real, 1), await timeAnnotate(large, 1)];
  return table([
    ["entities", whole(size)],
    ["catalog compile", `${compiling.seconds.toFixed(1)} s, peak ${whole(compiling.peakMegabytes)} MB`],
    ["compiled file", `${whole(statSync(large.compiled).size / 1e6)} MB`],
    ...(await runWorker(large)),
    ["annotate, one comment", `${after.startUp.toFixed(2)} s`],
    ["annotate, one core", `${whole(rateOf(after))} comments/s, peak ${whole(after.peakMegabytes)} MB`],
    ["against the real catalog", `${whole((100 * rateOf(after)) / rateOf(before))}% of ${whole(rateOf(before))}`],
  ]);
}
