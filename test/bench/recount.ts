// Sends every comment through Kafka and a worker, kills the dashboard halfway, and compares its chart with a recount.
import { isDeepStrictEqual } from "node:util";
import { startPrivateServers } from "../../scripts/servers/servers.ts";
import { readComment } from "../../shared/contracts/read-comment.ts";
import { readAllJsonLines } from "../../shared/io/files/jsonl.ts";
import { parseLines, until } from "../support/cli.ts";
import { Dashboard, recount } from "../support/dashboard.ts";
import { Deployment } from "../support/deployment.ts";
import { inputFiles } from "./inputs.ts";

const HOUR_MS = 3_600_000;

const { catalog, comments } = inputFiles();
const total = (await readAllJsonLines(comments, readComment)).length;
const { addresses, discard } = await startPrivateServers();
const site = new Deployment(addresses);
try {
  await site.run(["catalog", "load", catalog]);
  await site.run(["send", comments]);
  const first = await Dashboard.start(site);
  await site.startWorker();
  let counted = 0;
  const isHalfway = async (): Promise<boolean> => {
    counted = (await first.get("status")).comments;
    return counted >= total / 2;
  };
  await until("half of the comments", isHalfway, HOUR_MS);
  await first.command.stop("SIGKILL");

  const second = await Dashboard.start(site);
  await site.processed(total, HOUR_MS);
  await second.reaches({ comments: total });
  const expected = recount(parseLines(await site.run(["tail", "--until-end"])));
  const actual = await second.counts();
  const equal = Object.keys(expected).filter((entity) => isDeepStrictEqual(expected[entity], actual[entity])).length;
  const { totals } = await second.get("charts");
  console.log(`${total} comments, killed after ${counted}; ${totals.mentions} mentions`);
  console.log(
    `${Object.keys(expected).length} entities in the recount, ${totals.entities} in the chart; ${equal} equal`,
  );
  process.exitCode = isDeepStrictEqual(expected, actual) ? 0 : 1;
} finally {
  await site.close();
  await discard();
}
