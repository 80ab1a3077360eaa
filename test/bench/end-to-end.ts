// Sends every comment through a real Kafka and two workers, and compares what comes out with `namedrop annotate`.
import { startPrivateServers } from "../../scripts/servers/servers.ts";
import { linesOf, output } from "../support/cli.ts";
import { Deployment } from "../support/deployment.ts";
import { inputFiles } from "./inputs.ts";

const { catalog, comments } = inputFiles();
const expected = linesOf(await output(["annotate", "--catalog", catalog, comments])).sort();

const { addresses, discard } = await startPrivateServers();
const site = new Deployment(addresses);
try {
  await site.run(["catalog", "load", catalog]);
  const workers = [await site.startWorker(), await site.startWorker()];
  await workers[0].logged("joined the group", 2);
  await site.run(["send", comments]);
  await site.processed(expected.length, 3_600_000);
  await Promise.all(workers.map((worker) => worker.stop()));

  const actual = linesOf(await site.run(["tail", "--until-end"])).sort();
  const shares = workers.map(({ stderr }) => [...stderr.matchAll(/"records":(\d+)/g)].at(-1)?.[1]);
  const equal = expected.filter((line, place) => line === actual[place]).length;
  console.log(
    `${expected.length} comments in; ${actual.length} out (${shares.join(" + ")}); ${equal} equal to annotate's`,
  );
  process.exitCode = equal === expected.length && equal === actual.length ? 0 : 1;
} finally {
  await site.close();
  await discard();
}
