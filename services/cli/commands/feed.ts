import { SCOPE } from "../../../shared/contracts/parameters.ts";
import { defineCommand } from "../command.ts";
import { type Given, optionsOf, readParameters } from "../parameters.ts";
import { printsText } from "../print/comment.ts";
import { note, table } from "../terminal.ts";

const SETTINGS = ["redisUrl", "namespace", "domain"] as const;

export const feed = defineCommand({
  usage: "feed [query...]",
  summary: "Print the counted comments that match a filter or a saved interest, ranked by a query.",
  example: `namedrop feed 'tickets^2 "front row"' --entity Adele --days 30`,
  settings: [...SETTINGS, "print"],
  options: optionsOf("interest", "entity", "sentiment", ...SCOPE, "limit"),
  async run(words, settings, given: Given) {
    const { feedQuery } = await import("../../../shared/contracts/feeds.ts");
    const { withCounts } = await import("../counts.ts");
    const { formatFeed } = await import("../print/feed.ts");

    const request = readParameters(feedQuery, { ...given, query: words.join(" ") });
    const result = await withCounts(settings, async (counts) => {
      const wishes = await counts.interests.complete(request);
      return (await counts.feeds(wishes)).feed(wishes);
    });
    process.stdout.write(printsText(settings.print) ? formatFeed(result) : `${JSON.stringify(result)}\n`);
  },
});

export const words = defineCommand({
  usage: "words <entity>",
  summary: "Print the words that set an entity's counted comments apart.",
  example: "namedrop words Adele --rollup --days 30",
  settings: [...SETTINGS, "print"],
  options: optionsOf("sentiment", ...SCOPE, "limit"),
  async run([entity], settings, given: Given) {
    const { wordsQuery } = await import("../../../shared/contracts/feeds.ts");
    const { withCounts } = await import("../counts.ts");
    const { formatWords } = await import("../print/feed.ts");

    const query = readParameters(wordsQuery, { ...given, entity });
    const result = await withCounts(settings, async (counts) => (await counts.feeds(query)).words(query));
    process.stdout.write(printsText(settings.print) ? formatWords(result) : `${JSON.stringify(result)}\n`);
  },
});

export const interestSave = defineCommand({
  usage: "save <name> [query...]",
  summary: "Save a filter and a query, in place of the interest of that name.",
  example: "namedrop interest save complaints tickets refund --entity Adele --sentiment negative --days 30",
  settings: SETTINGS,
  options: optionsOf("entity", "sentiment", ...SCOPE),
  async run([name, ...words], settings, given: Given) {
    const { interestSchema } = await import("../../../shared/contracts/feeds.ts");
    const { withCounts } = await import("../counts.ts");

    const interest = readParameters(interestSchema, { ...given, name, query: words.join(" ") });
    const saved = await withCounts(settings, async (counts) => {
      if (interest.entity) await counts.openCatalogs();
      return counts.interests.save(interest);
    });
    note(`Saved ${saved.name}${saved.entity ? `, about ${saved.entity}` : ""}.`);
  },
});

export const interestList = defineCommand({
  usage: "list",
  summary: "List the interests in Redis.",
  example: "namedrop interest list",
  settings: ["redisUrl", "namespace"],
  async run(_, settings) {
    const { WISHES } = await import("../../../shared/contracts/feeds.ts");
    const { withCounts } = await import("../counts.ts");

    const interests = await withCounts(settings, (counts) => counts.interests.list());
    if (interests.length === 0) return note("There is no interest.");
    const columns = (["name", ...WISHES] as const).filter((column) => interests.some((one) => one[column]));
    console.log(table([columns, ...interests.map((one) => columns.map((column) => String(one[column] ?? "")))]));
  },
});

export const interestRemove = defineCommand({
  usage: "remove <name>",
  summary: "Remove an interest from Redis.",
  example: "namedrop interest remove complaints",
  settings: ["redisUrl", "namespace"],
  async run([given], settings) {
    const { interestName } = await import("../../../shared/contracts/feeds.ts");
    const { withCounts } = await import("../counts.ts");

    const { name } = readParameters(interestName, { name: given });
    await withCounts(settings, (counts) => counts.interests.remove(name));
    note(`Removed ${name}.`);
  },
});
