import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { table } from "../../services/cli/terminal.ts";
import { benchEndurance } from "./endurance.ts";
import { rateOf, type Speed, whole } from "./figures.ts";
import { benchGrowth } from "./growth.ts";
import { inputFiles } from "./inputs.ts";
import { benchKafka } from "./kafka.ts";
import { SPOTTERS, timeMatchers } from "./matchers.ts";
import { PEERS } from "./peers/install.ts";
import { timeCores, timePipeline } from "./pipeline.ts";
import { benchScale } from "./scale.ts";
import { prepare, type Workload } from "./workload.ts";

/** A part adds rows to the table of speeds, or has text of its own. */
type Part = (workload: Workload) => Promise<{ speeds?: Speed[]; notes?: string[] }>;

const PARTS: Record<string, Part> = {
  peers: async (workload) => ({ speeds: await timeMatchers(PEERS, workload) }),
  spotter: async (workload) => ({ speeds: await timeMatchers(SPOTTERS, workload) }),
  annotate: timePipeline,
  cores: timeCores,
  growth: async (workload) => ({ notes: [await benchGrowth(workload)] }),
  kafka: async ({ compiled, comments }) => ({ notes: [await benchKafka(compiled, comments)] }),
  scale: async (workload) => ({ notes: [await benchScale(workload)] }),
  endurance: async (workload) => ({ notes: [await benchEndurance(workload)] }),
};

/** Ratios are to flashtext and to the fastest peer, if the peers were run. */
function speedTable(speeds: Speed[]): string {
  const peers = speeds.filter(({ name }) => name in PEERS);
  const bases = peers.length > 0 ? [peers[0], peers.toSorted((a, b) => rateOf(b) - rateOf(a))[0]] : [];
  const rows = speeds.map((speed) => [
    speed.name,
    whole(rateOf(speed)),
    ...bases.map((base) => (rateOf(speed) / rateOf(base)).toPrecision(3)),
    speed.startUp.toFixed(2),
    whole(speed.peakMegabytes),
    whole(speed.comments),
    speed.method,
  ]);
  const ratios = bases.map(({ name }) => `x ${name}`);
  return table([["", "comments/s", ...ratios, "start-up s", "peak MB", "comments", "method"], ...rows]);
}

const { only, share, data } = parseArgs({
  options: {
    data: { type: "string", default: "" },
    only: { type: "string", default: "peers,spotter,annotate,cores,growth,kafka" },
    share: { type: "string", default: "1" },
  },
}).values;
const chosen = only.split(",");
if (!chosen.every((name) => name in PARTS)) throw new Error(`--only takes some of ${Object.keys(PARTS).join(",")}`);

const workload = await prepare(inputFiles(data), Number(share));
console.log(
  `${whole(workload.comments.length)} comments; ${cpus().length} x ${cpus()[0].model}, Node ${process.version}`,
);
const speeds: Speed[] = [];
for (const name of chosen) {
  const result = await PARTS[name](workload);
  speeds.push(...(result.speeds ?? []));
  if (result.notes) console.log(`\n${result.notes.join("\n")}`);
}
if (speeds.length > 0) console.log(`\n${speedTable(speeds)}`);
