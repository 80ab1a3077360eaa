import { NamedropError } from "../../../shared/contracts/errors.ts";
import type { Stats } from "../catalog-facts.ts";
import { defineCommand } from "../command.ts";
import { counted, endProgress, note, printable, table } from "../terminal.ts";

const SETTINGS = ["catalog", "domain", "usage", "dateOrder", "redisUrl", "namespace"] as const;
const OPTIONS = { "--limit <n>": "show at most so many names (default: 20)", "--json": "print JSON Lines" };

interface Options {
  limit?: string;
  json?: boolean;
}

function limitOf({ limit = "20" }: Options): number {
  if (/^[1-9]\d*$/.test(limit)) return Number(limit);
  throw new NamedropError("BAD_SETTING", "--limit: expected a whole number from 1 up");
}

function describe({ name, version, domain, entities, types, fields, everydayNames, riskiest }: Stats): string {
  const counts = (heading: string, counted: Record<string, number>): string =>
    table([[heading, "entities"], ...Object.entries(counted).map(([key, count]) => [key, count.toLocaleString("en")])]);
  const risks = riskiest.map((risk) => [risk.name, risk.type, risk.owner, String(risk.everydayRate)]);
  const blocks = [
    printable(`${name}: ${counted(entities, "entity", "entities")}, version ${version}, domain ${domain}`),
    counts("type", types),
    Object.keys(fields).length > 0 && counts("field", fields),
    `Names that are everyday words, and so count only with context: ${counted(everydayNames, "entity", "entities")}.`,
    risks.length > 0 && table([["name", "type", "by", "uses per million words"], ...risks]),
  ];
  return blocks.filter(Boolean).join("\n\n");
}

export const catalogStats = defineCommand({
  usage: "stats [files...]",
  summary: "Show what catalog files, or else the catalogs in Redis, hold, and which names are risky everyday words.",
  example: "namedrop catalog stats roster.csv",
  settings: SETTINGS,
  options: OPTIONS,
  async run(files, settings, options: Options) {
    const { catalogsToShow, statsOf } = await import("../catalog-facts.ts");

    const limit = limitOf(options);
    const catalogs = await catalogsToShow(files.length > 0 ? { ...settings, catalog: files } : settings);
    const stats = catalogs.map((catalog) => statsOf(catalog, limit));
    endProgress();
    console.log(options.json ? stats.map((each) => JSON.stringify(each)).join("\n") : stats.map(describe).join("\n\n"));
  },
});

export const catalogSearch = defineCommand({
  usage: "search <words...>",
  summary: "Find entities by name, alias, short form or id, in catalog files or else in Redis.",
  example: "namedrop catalog search smile --catalog roster.csv",
  settings: SETTINGS,
  options: OPTIONS,
  async run(words, settings, options: Options) {
    const { catalogsToShow, EVERYDAY_RATE, search } = await import("../catalog-facts.ts");

    const limit = limitOf(options);
    const catalogs = await catalogsToShow(settings);
    const found = catalogs.flatMap(({ compiled }) => search(compiled, words.join(" "), limit));
    endProgress();
    if (found.length === 0) return note("Nothing has that name.");
    if (options.json) return console.log(found.map((each) => JSON.stringify(each)).join("\n"));
    const rows = found.map(({ name, type, owner, match, everydayRate, id }) => {
      return [name, type, owner, match, everydayRate >= EVERYDAY_RATE ? "everyday word" : "", id];
    });
    console.log(table([["name", "type", "by", "match", "risk", "id"], ...rows]));
  },
});
