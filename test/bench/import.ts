// Imports ever more copies of the MusicBrainz sample, each under new ids, and prints the peak memory so far.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { importDumps } from "../../shared/io/catalogs/musicbrainz/import.ts";

const { data, copies } = parseArgs({
  options: { data: { type: "string" }, copies: { type: "string", default: "1,10,100,1000" } },
}).values;
if (!data) throw new Error("give --data DIR, which holds catalog/musicbrainz-sample");

const sample = ["artist", "release-group", "release"]
  .map((kind) => readFileSync(join(data, `catalog/musicbrainz-sample/${kind}.jsonl`), "utf8"))
  .join("\n");

async function* dump(count: number) {
  for (let copy = 0; copy < count; copy++) {
    yield Buffer.from(`${sample.replace(/(?<="id": ?")(?=[\da-f]{8}-)(?!89ad4ac3)/g, `${copy}-`)}\n`);
  }
}

console.log("copies\tinput MB\tentities\tCPU s\tpeak MB");
for (const count of copies.split(",").map(Number)) {
  const before = process.cpuUsage();
  let entities = 0;
  for await (const batch of importDumps([{ path: "sample", chunks: dump(count) }])) entities += batch.length;
  const { user, system } = process.cpuUsage(before);
  const figures = [(Buffer.byteLength(sample) * count) / 1e6, entities, (user + system) / 1e6];
  console.log([count, ...figures.map(Math.round), Math.round(process.resourceUsage().maxRSS / 1024)].join("\t"));
}
