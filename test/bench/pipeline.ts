import { startPrivateServers } from "../../scripts/servers/servers.ts";
import { output } from "../support/cli.ts";
import { Deployment } from "../support/deployment.ts";

async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Wall time of the `annotate` command: for one comment, and for a file beyond that. */
export async function timeAnnotate(catalog: string, comments: string): Promise<{ startUp: number; seconds: number }> {
  const startUp = await secondsOf(() => output(["annotate", "--catalog", catalog], '{"text":"Hello"}'));
  const whole = await secondsOf(() => output(["annotate", "--catalog", catalog, comments]));
  return { startUp, seconds: whole - startUp };
}

/** Wall time of one worker, from joining its group to committing the last of the comments that wait for it. */
export async function timeWorker(catalog: string, comments: string, count: number): Promise<number> {
  const { addresses, discard } = await startPrivateServers();
  const site = new Deployment(addresses);
  try {
    await site.run(["catalog", "load", catalog]);
    await site.run(["send", comments]);
    await site.startWorker();
    return await secondsOf(() => site.processed(count, 3_600_000));
  } finally {
    await site.close();
    await discard();
  }
}
