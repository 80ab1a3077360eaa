import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readCounts } from "../../shared/core/catalog/compile.ts";
import { clusterNames } from "../../shared/core/discover/variants/cluster.ts";
import { findDuplicates } from "../../shared/core/discover/variants/duplicates.ts";
import { readCatalog } from "../../shared/io/catalogs/catalog-file.ts";
import { readNameLists } from "../../shared/io/catalogs/name-list.ts";
import { loadDomain } from "../../shared/io/domain/domains.ts";
import { toLines } from "../support/cli.ts";
import { scratchFile } from "../support/scratch.ts";

const domain = await loadDomain();
const background = { language: domain.language, usage: readCounts(domain).usage };

function cluster(texts: string[]) {
  const names = [...Map.groupBy(texts, (text) => text)].map(([text, { length }]) => ({ text, count: length }));
  return clusterNames(names, background);
}
const groupsOf = (texts: string[]) => cluster(texts).clusters.map(({ members }) => members.map(({ text }) => text));
const tidy = (groups: string[][]) => groups.map((group) => group.toSorted()).sort();

/** Clusters are parted by semicolons, and their spellings by bars. */
const CASES = {
  "case, accents, spaces and punctuation": "Beyoncé|BEYONCE; blink-182|Blink 182|blink182; AT&T|AT and T; Ke$ha|Kesha",
  articles: "The Beatles|Beatles|Beatles, The; The The",
  numbers: "Maroon 5|Maroon Five; 10,000 Maniacs|10000 Maniacs; Web 1.5; Web 15",
  "abbreviated endings": "Intuit|Intuit Inc.|Intuit, Inc|Intuit Corp.|Intuit Corporation; Tiffany|Tiffany & Co.",
  "several endings": "Hosiden|Hosiden Co., Ltd.|Hosiden Ltd; Hosiden Kyushu Ltd",
  "endings that only the list shows to be optional":
    "Zorvex|Zorvex Osakeyhtio; Malmi|Malmi Osakeyhtio; Pink; Pink Floyd",
  "a typo and an ending at once": "Intuit Inc.|Intiut|Intuit",
  initials: "Boston Consulting Group|BCG|B.C.G.|Boston Consulting Group (BCG); Procter & Gamble|P&G",
  "initials without an ending": "International Business Machines Corp.|IBM|Intl. Business Machines",
  "initials that fit two names": "ABC; American Broadcasting Company; Australian Broadcasting Corporation",
  "a first name's initial": "John Lennon|J. Lennon; John Cash; June Cash; J. Cash",
  "word order": "John Lennon|Lennon, John|Lennon John; Julian Lennon; Simon & Garfunkel|Garfunkel and Simon",
  "other names of the same words": "George Michael; Michael George; University of Washington; Washington University",
  typos: "Microsoft|Microsfot|Micrisoft|Microsofft; Bank of America|Bank of Amerixa",
  "a near key, and a far one": "Zorvex|Zorvec; Zorvem",
  "real words a letter apart":
    "Pink; Punk; Bank of Iran; Bank of Iraq; Austria; Australia; Bank of Gambia; Bank of Zambia",
  "names inside names":
    "Pink; Pink Floyd; Pink Martini; Bank of America; Bank of India; America; India; Apple; Apple Music",
  series: "Rocky; Rocky II; Rocky III; Hank Williams; Hank Williams Jr.; Windows 10; Windows 11",
  symbols: "C; C++; C#; !!!; ???; ÷",
  brackets: "Rapture|Rapture (Tastes So Sweet); Nirvana; Nirvana (UK); Sway; Sway (Part 2); Muse; Muse - Dead Inside",
};

describe("clusterNames", () => {
  test.each(Object.entries(CASES))("%s", (_, written) => {
    const groups = written.split("; ").map((group) => group.split("|"));
    expect(tidy(groupsOf(groups.flat()))).toEqual(tidy(groups));
  });

  test("names a cluster by its most used spelling, or else by its right one", () => {
    expect(cluster(["BCG", "BCG", "Boston Consulting Group", "Intiut", "Intuit"]).clusters).toMatchObject([
      { name: "BCG", count: 3 },
      { name: "Intuit", count: 2 },
    ]);
  });

  test("finds an ending by its frequency where few names stand without it", () => {
    const stems = Array.from({ length: 40 }, (_, at) => `Firm${at}x Works${at}y`);
    const { optional, clusters } = cluster([...stems.map((stem) => `${stem} Aktiebolag`), stems[0]]);
    expect([optional, clusters.length]).toEqual([["aktiebolag"], 40]);
  });

  test("keeps every name once, in whatever order they come", async () => {
    const known = fc.constantFrom(...Object.values(CASES).flatMap((written) => written.split(/; |\|/)));
    const names = fc.array(fc.oneof(known, fc.string({ unit: "grapheme", minLength: 1 })), {
      maxLength: 80,
      size: "max",
    });
    await fc.assert(
      fc.property(names, (texts) => {
        expect(groupsOf(texts).flat().sort()).toEqual([...new Set(texts)].sort());
        expect(cluster(texts.toReversed())).toEqual(cluster(texts));
      }),
      { seed: 1, numRuns: 40 },
    );
  });
});

test("a list of names may come from a spreadsheet", async () => {
  const path = scratchFile('\ufeff"Intuit, Inc."\r\n\r\n Intuit \r\nIntuit\r"Weird Al" Yankovic');
  expect(await readNameLists([path])).toEqual([
    { text: "Intuit, Inc.", count: 1 },
    { text: "Intuit", count: 2 },
    { text: '"Weird Al" Yankovic', count: 1 },
  ]);
});

test("duplicates are of one type and owner, and are found through aliases too", async () => {
  const entities = [
    { id: "a1", type: "artist", name: "Vince Stapples" },
    { id: "a2", type: "artist", name: "Vince Staples", popularity: 0.7 },
    { id: "a3", type: "artist", name: "Lily Allen" },
    { id: "t1", type: "track", name: "Smile", parents: ["a2"] },
    { id: "t2", type: "track", name: "Smile", parents: ["a3"] },
    { id: "t3", type: "track", name: "Sourire", aliases: ["SMILE!"], parents: ["a3"] },
    { id: "b1", type: "album", name: "Smile", parents: ["a3"] },
  ];
  const catalog = await readCatalog(scratchFile(toLines(entities), "catalog.jsonl"), domain.rules);
  expect(findDuplicates(catalog, background).map((set) => set.map(catalog.id))).toEqual([
    ["a2", "a1"],
    ["t2", "t3"],
  ]);
});
