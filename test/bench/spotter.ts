// Times tokenizing and exact spotting. See matchers.ts for the arguments and the output.
import { readFileSync } from "node:fs";
import { compileCatalog } from "../../shared/core/compile.ts";
import { Spotter } from "../../shared/core/spot/spotter.ts";
import { Tokenizer } from "../../shared/core/text/tokenize.ts";
import { readCatalog } from "../../shared/io/catalog-file.ts";
import { loadDomain } from "../../shared/io/domains.ts";
import type { Job, Timing } from "./matchers.ts";

const job: Job = JSON.parse(readFileSync(process.argv[2], "utf8"));
const domain = await loadDomain();
const { dictionary } = await compileCatalog(await readCatalog(job.catalog, domain.rules), domain, { exact: true });
const spotter = new Spotter(dictionary);
const tokenizer = new Tokenizer();

const timing: Timing = { seconds: [], hits: 0 };
for (let pass = 0; pass < job.passes; pass++) {
  const start = process.cpuUsage();
  timing.hits = job.texts.reduce((hits, text) => hits + spotter.spot(tokenizer.comment(text)).count, 0);
  const { user, system } = process.cpuUsage(start);
  timing.seconds.push((user + system) / 1e6);
}
console.log(JSON.stringify(timing));
