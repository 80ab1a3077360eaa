import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { createAnnotator } from "../../shared/index.ts";
import { loadDomain } from "../../shared/io/domain/domains.ts";
import { initDomain } from "../../shared/io/domain/init-domain.ts";
import { scratch, scratchFile } from "../support/scratch.ts";

const list = (type, names) => names.split(", ").map((name) => ({ id: name, type, name }));
const unmarked = (marked) => marked.replace(/[[\]]/g, "");

/** The text with each mention in square brackets. */
function mark(annotator, text) {
  return annotator
    .annotate(text)
    .mentions.reduceRight(
      (all, { start, end, surface }) => `${all.slice(0, start)}[${surface}]${all.slice(end)}`,
      text,
    );
}

const FILMS = "Up, It, Her, Heat, Jaws, Frozen, Get Out, The Matrix, Pulp Fiction, Inception, Cars, Signs, Gravity";

const TABLES = [
  [
    "general",
    "Slack, Zoom, Notion, Stripe, Apple, Target, Figma, Datadog, Salesforce, Square",
    [
      "We dropped [Slack] and [Zoom] for something cheaper",
      "does [figma] work offline?",
      "[Datadog] bills are getting silly",
      "I keep all my notes in [Notion] now",
      "cut him some slack, he only started on monday",
      "if you zoom in there is a red stripe on the square",
      "I missed my target again, and have no notion why",
    ],
  ],
  [
    "general",
    "Portal, Doom, Control, Rust, Hollow Knight, Stardew Valley, Celeste, Inside",
    [
      "[hollow knight] took me 60 hours",
      "Nothing beats [Portal] for puzzles, except maybe [Celeste]",
      "[stardew vally] is so relaxing",
      "I lost control of the car and there is rust inside the door",
      "log in to the student portal first",
    ],
  ],
  [
    "general",
    "Serena Williams, Roger Federer, Tiger Woods, Usain Bolt, Theresa May",
    [
      "[roger federer] made it look easy",
      "I still think [Federer] had the best backhand",
      "[Usain Bolt] would beat [Tiger Woods] at anything",
      "we may see a tiger in the woods, so bolt the door",
    ],
  ],
  [
    "film",
    FILMS,
    [
      "Have you seen [Up]? I also liked [It] a lot",
      "just watched [pulp fiction] for the tenth time",
      "Have you seen [Get Out]? Better than [Signs].",
      "[Inception] and [the matrix] are basically the same movie",
      "It was so cold that her car was frozen, turn the heat up",
      "get out of here, the signs say no cars",
    ],
  ],
  [
    "brands",
    "Gap, Coach, Uniqlo, Levi's, H&M, Old Navy, Guess, Next, Nike, Samsung",
    [
      "These chinos are from [Gap], the shirt is [uniqlo]",
      "[levis] fit me better than [old navy]",
      "[H&M] quality is hit or miss",
      "my [samsung] broke after a month",
      "I guess my coach will close the gap next year",
    ],
  ],
];

describe.each(TABLES)("%s with %s", async (domain, names, cases) => {
  const annotator = await createAnnotator({ domain, catalog: list("entity", names) });
  test.each(cases)("%s", (marked) => expect(mark(annotator, unmarked(marked))).toBe(marked));
});

describe("films and music at once", async () => {
  const titles = "American Pie, Purple Rain, Stand by Me, Pretty Woman, Bohemian Rhapsody, Yellow Submarine";
  const films = { domain: "film", catalog: list("film", titles) };
  const music = {
    catalog: list("track", titles).flatMap((track, at) => [
      { id: `artist:${at}`, type: "artist", name: `Singer Number ${at}`, popularity: 0.7 },
      { ...track, id: `track:${at}`, parents: [`artist:${at}`], popularity: 0.7 },
    ]),
  };
  const annotators = [
    await createAnnotator({ ...films, also: [music] }),
    await createAnnotator({ ...music, also: [films] }),
  ];

  test.each([
    ["Caught AMERICAN PIE on cable so much fun!", "film"],
    ["this song American Pie never gets old", "track"],
    ["They are showing Purple Rain at our cinema", "film"],
    ["the guitar solo in Purple Rain gives me chills", "track"],
    ["the child actors in Stand by Me were so good", "film"],
    ["we sang Stand by Me around the fire", "track"],
    ["my mum has watched pretty woman fifty times", "film"],
    ["pretty woman has the best riff", "track"],
    ["Bohemian Rhapsody did not deserve an oscar for editing", "film"],
    ["I know all the lyrics of Bohemian Rhapsody", "track"],
    ["Yellow Submarine is a weird movie", "film"],
    ["my kids listen to Yellow Submarine every morning", "track"],
  ])("%s: %s, whichever catalog comes first", (text, type) => {
    for (const annotator of annotators) expect(annotator.annotate(text).mentions).toMatchObject([{ type }]);
  });
});

describe("a film and its remake", async () => {
  const catalog = [1984, 2021].map((year) => ({
    id: `${year}`,
    type: "film",
    name: "Dune",
    attrs: { released: `${year}` },
  }));
  const annotator = await createAnnotator({ domain: "film", catalog });

  test.each([
    ["I finally watched Dune (2021) last night", "2021"],
    ["I finally watched Dune (1984) last night", "1984"],
    ["I prefer the 2021 version of Dune", "2021"],
    ["I finally watched Dune, 10 out of 10.", "1984"],
  ])("%s", (text, entity) => expect(annotator.annotate(text).mentions).toMatchObject([{ entity }]));
});

describe("domain init", () => {
  test("writes a folder that annotates a plain list at once", async () => {
    const domain = join(scratch(), "new", "games");
    await initDomain(domain, { type: "game" });
    const annotator = await createAnnotator({
      domain,
      catalog: scratchFile("Hollow Knight\r\nPortal\r\n", "list.txt"),
    });
    expect(annotator.versions.domain).toMatch(/^games@/);
    expect(annotator.annotate("I love Hollow Knight").mentions).toMatchObject([{ entity: "game:hollow-knight" }]);
    expect(readFileSync(join(domain, "examples.txt"), "utf8")).toContain("{game} vs {other}");
  });

  test("copies the model of the domain that it starts from", async () => {
    const folder = scratch();
    await initDomain(folder, { from: "film" });
    expect((await loadDomain(folder)).model.version).toBe((await loadDomain("film")).model.version);
  });

  test("leaves a folder that holds anything alone", async () => {
    const path = scratchFile("mine", "domain.json");
    await expect(initDomain(join(path, ".."))).rejects.toThrow("it is not empty");
    expect(readFileSync(path, "utf8")).toBe("mine");
  });

  test.each([
    [{ type: "video game" }, "one lower-case word"],
    [{ type: "other" }, "none of"],
    [{ type: "game", from: "music" }, "fits only general"],
    [{ from: "flim" }, "neither a domain"],
  ])("refuses %j", (options, cause) => expect(initDomain(scratch(), options)).rejects.toThrow(cause));

  test.each([
    [{ types: {} }, "at least one type"],
    [{ patterns: [{ types: ["gaem"], match: ["play _"] }] }, "gaem"],
    [{ patterns: [{ types: ["game"], match: ["play @thing _"] }] }, "@thing"],
  ])("a domain with %j is refused", async (change, cause) => {
    const domain = scratch();
    const rules = { format: 1, name: "games", types: { game: "owner" }, ...change };
    writeFileSync(join(domain, "domain.json"), JSON.stringify(rules));
    await expect(createAnnotator({ domain, catalog: list("game", "Portal") })).rejects.toThrow(cause);
  });
});
