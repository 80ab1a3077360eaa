import { join } from "node:path";
import { Annotator } from "../../shared/core/annotate/annotator.ts";
import { openCatalogs } from "../../shared/io/catalogs/open-catalogs.ts";
import { toLines } from "../support/cli.ts";
import { median, type Speed, whole } from "./figures.ts";
import { measure, namedrop, script } from "./measure.ts";
import type { Workload } from "./workload.ts";

/** A large input is the comments so many times over. */
const COPIES = 4;
const SHARE_SAMPLE = 8;

/** Wall time of `annotate` for one comment that has mentions. */
async function timeOneComment(compiled: string, cores?: number): Promise<number> {
  const input = [toLines([{ text: "Ohh these sour times... rock! Portishead are back" }])];
  const times: number[] = [];
  for (let pass = 0; pass < 3; pass++) {
    times.push((await measure(namedrop("annotate", "--catalog", compiled), { input, cores })).seconds);
  }
  return median(times);
}

/** One pass of the `annotate` command over the comments, or over so many copies of them. */
export async function timeAnnotate(workload: Workload, cores: number, copies = 1): Promise<Speed> {
  const { compiled, comments, commentsFile } = workload;
  const name = `namedrop annotate, ${cores} ${cores === 1 ? "core" : "cores"}${copies > 1 ? `, file x${copies}` : ""}`;
  console.error(`Timing ${name}...`);
  const startUp = await timeOneComment(compiled, cores);
  const files = new Array<string>(copies).fill(commentsFile);
  const { seconds, peakMegabytes } = await measure(namedrop("annotate", "--catalog", compiled, ...files), { cores });
  const method = "wall time, pinned, less start-up; JSON in and out";
  return { name, comments: comments.length * copies, seconds: seconds - startUp, startUp, peakMegabytes, method };
}

async function timeLibrary({ compiled, comments, commentsFile }: Workload): Promise<Speed> {
  const command = script(join(import.meta.dirname, "library.ts"), compiled, commentsFile);
  const { stdout, peakMegabytes } = await measure(command, { cores: 1, keepOutput: true });
  const method = "wall time, pinned; objects in and out";
  return { name: "namedrop library, 1 core", comments: comments.length, ...JSON.parse(stdout), peakMegabytes, method };
}

async function winkShare({ compiled, comments }: Workload): Promise<string> {
  const annotator = new Annotator({ catalogs: await openCatalogs({ catalog: [compiled], domain: [] }) });
  const sample = comments.filter((_, at) => at % SHARE_SAMPLE === 0);
  for (const comment of sample) annotator.annotate(comment);
  const { described, parsed } = annotator.finders[0].judge.counts;
  const share = `${((100 * parsed) / described).toFixed(1)}% of the ${whole(described)} spots`;
  return `wink sees ${share} that pass the gate in ${whole(sample.length)} comments.`;
}

/** `annotate` with everything on, through the command and through the library. */
export async function timePipeline(workload: Workload): Promise<{ speeds: Speed[]; notes: string[] }> {
  const speeds = [await timeLibrary(workload), await timeAnnotate(workload, 1)];
  const notes = [`One comment takes ${(await timeOneComment(workload.compiled)).toFixed(2)} s from start to exit.`];
  return { speeds, notes: [...notes, await winkShare(workload)] };
}

export async function timeCores(workload: Workload): Promise<{ speeds: Speed[]; notes: string[] }> {
  const [one, two] = [await timeAnnotate(workload, 1, COPIES), await timeAnnotate(workload, 2, COPIES)];
  return {
    speeds: [one, two],
    notes: [`Two cores are ${(one.seconds / two.seconds).toFixed(2)} times as fast as one.`],
  };
}
