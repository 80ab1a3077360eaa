// Times feeds of a million comments, the hardest queries among them, and charts by topic.
import { stemOf } from "../../shared/core/feed/vocabulary.ts";
import { foldWords } from "../../shared/core/text/tokenize.ts";
import { output, parseLines } from "../support/cli.ts";
import { onTopics } from "../support/dashboard.ts";
import { inputFiles } from "./inputs.ts";
import { scatter, timeDashboard } from "./million.ts";

const TOPICS = 50;
const RARE_WORDS = 500_000;

const { catalog, comments } = inputFiles();
const seeds = parseLines(await output(["annotate", "--catalog", catalog, comments]));
const words = seeds.flatMap(({ text }) => foldWords(text.slice(0, 200)).filter(stemOf));
const commonest = (all: string[]): string[] =>
  [...Map.groupBy(all, String)].sort((a, b) => b[1].length - a[1].length).map(([one]) => one);
const common = commonest(words);
const entities = commonest(seeds.flatMap(({ mentions }) => mentions.flatMap(({ entity }) => entity ?? [])));
const artist = entities.find((id) => id.startsWith("artist:")) as string;
const [source] = commonest(seeds.flatMap(({ source }) => source ?? []));

/** Repeats would count as copies and bring no new words, so each gains two real words and an invented one. */
function comment(n: number) {
  const seed = seeds[n % seeds.length];
  const [first, second] = [3, 5].map((step) => words[Math.floor(scatter(n * step) * words.length)]);
  const rare = Math.floor(scatter(n * 11) * RARE_WORDS).toString(26);
  const invented = rare.replace(/\d/g, (digit) => "qrstuvwxyz"[+digit]);
  const topics = [13, 17].slice(n % 3).map((step) => `t${Math.floor(scatter(n * step) ** 3 * TOPICS)}`);
  return { ...seed, ...onTopics(...topics), text: `${seed.text} ${first} ${second} z${invented}` };
}

const ask = (path: string, parameters: Record<string, string>): string => `${path}?${new URLSearchParams(parameters)}`;
const top = (count: number): string => common.slice(0, count).join(" ");

const banned = common.slice(0, 16).map((word, at) => `-"${word} ${common[at + 1]}"`);

await timeDashboard({
  catalog,
  comment,
  rounds: 50,
  requests: {
    "no query and no filter": "feed",
    "an ordinary query": ask("feed", { query: 'tickets^2 tour "front row"' }),
    "the commonest word": ask("feed", { query: top(1) }),
    "the 5 commonest words": ask("feed", { query: top(5) }),
    "the 32 commonest words": ask("feed", { query: top(32) }),
    "the 32 commonest words, 200 results": ask("feed", { query: top(32), limit: "200" }),
    "without 16 phrases of the commonest words": ask("feed", { query: banned.join(" ") }),
    "common words, every filter": ask("feed", {
      query: top(5),
      entity: artist,
      rollup: "true",
      sentiment: "positive",
      source,
      topic: "t0",
      days: "30",
    }),
    "no query, a rare entity": ask("feed", { entity: entities.at(-1) as string }),
    "the top artist's words, rolled up": ask("words", { entity: artist, rollup: "true" }),
    "a chart of one topic": "charts?topic=t0",
    "a rolled-up chart, broken down by topic": "charts?type=artist&rollup=true&breakdown=topic",
  },
});
