// Times charts of a million comments: the real ones, repeated.
import { parseArgs } from "node:util";
import { output, parseLines } from "../support/cli.ts";
import { inputFiles } from "./inputs.ts";
import { timeDashboard } from "./million.ts";

const QUERIES = [
  "",
  "type=artist&rollup=true&trend=true",
  "type=track&by=mentions",
  "days=7&tz=Asia/Kathmandu&trend=true",
  "days=180&by=rising",
  "by=combined",
  "by=sentiment&source=youtube",
  "where=popularity > 0.5 and (country = GB or gender = female)",
];

const { values: flags } = parseArgs({ options: { data: { type: "string" }, "mentions-only": { type: "boolean" } } });
const { catalog, comments } = inputFiles(flags.data ?? "");
// With --mentions-only, the hard case: every comment has a mention.
const seeds = parseLines(await output(["annotate", "--catalog", catalog, comments])).filter(
  ({ spam, mentions }) => !flags["mentions-only"] || (!spam && mentions.length > 0),
);

await timeDashboard({
  catalog,
  comment: (n) => seeds[n % seeds.length],
  requests: Object.fromEntries(QUERIES.map((query) => [query || "(no parameters)", `charts?${query}`])),
  rounds: 100,
});
