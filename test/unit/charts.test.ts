import { describe, expect, test } from "vitest";
import { chartReply, commentsQuery, entityQuery, entityReply, mentionsQuery } from "../../shared/contracts/charts.ts";
import { chartCsv, mentionsCsv } from "../../shared/core/chart/csv.ts";
import { describePeriod, divide, readPeriod } from "../../shared/core/chart/period.ts";
import { openCatalogs } from "../../shared/io/catalogs/open-catalogs.ts";
import { SAMPLE } from "../support/cli.ts";
import { Counting, NOW, post } from "../support/counting.ts";
import { onTopics } from "../support/dashboard.ts";

const catalogs = await openCatalogs({ catalog: [SAMPLE.catalog], domain: [] });

let next = 0;
const fans = (count: number, text: string, fields: object = {}) =>
  Array.from({ length: count }, () => post(`c${next++}`, text, { author: `a${next}`, ...fields }));
const countAll = (...groups: ReturnType<typeof fans>[]) => new Counting({ catalogs }).send(...groups.flat());

describe("periods", () => {
  test.each([
    [{ from: "2024-06-01", to: "2024-06-01" }, "2024-06-01T00:00:00Z", "2024-06-02T00:00:00Z"],
    [{ from: "2024", to: "2024-02" }, "2024-01-01T00:00:00Z", "2024-03-01T00:00:00Z"],
    [{ from: "2024-06-01T12:00:00 02:00", to: "2024-06-01 13:30" }, "2024-06-01T10:00:00Z", "2024-06-01T13:30:00Z"],
    [{ days: 1, tz: "Asia/Kathmandu" }, "2024-06-15T00:00:00+05:45", "2024-06-16T00:00:00+05:45"],
    [{ days: 1, to: "2024-03-31", tz: "europe/paris" }, "2024-03-31T00:00:00+01:00", "2024-04-01T00:00:00+02:00"],
  ])("%j", (query, from, to) => {
    expect(describePeriod(readPeriod({ tz: "UTC", ...query }, NOW))).toMatchObject({ from, to });
  });

  test.each([
    [{ from: "01/02/2024" }, "from: expected"],
    [{ to: "2024-02-30" }, "to: expected"],
    [{ tz: "Mars/Olympus" }, "tz: expected"],
    [{ from: "2024-06-02", to: "2024-06-01" }, "before"],
    [{ from: "2024", days: 3 }, "not both"],
  ])("refuses %j", (query, message) => {
    expect(() => readPeriod({ tz: "UTC", ...query }, NOW)).toThrow(message);
  });

  test("days follow a clock that skips midnight", () => {
    const { parts } = divide(readPeriod({ from: "2018-11-03", to: "2018-11-05", tz: "America/Sao_Paulo" }, NOW), "day");
    expect(parts.map(({ from, to }) => (to - from) / 3_600_000)).toEqual([24, 23, 24]);
  });

  test("the longest period gives few points, and too fine a step is refused", () => {
    const period = readPeriod({ from: "0001", to: "9999", tz: "UTC" }, NOW);
    expect(divide(period).parts.length).toBeLessThan(102);
    expect(() => divide(period, "hour")).toThrow("at most");
  });
});

describe("rankings", () => {
  const [last, present] = [{ createdAt: "2024-06-05" }, { createdAt: "2024-06-14" }];
  const weeks = () =>
    countAll(
      fans(9, "Adele", last),
      fans(2, "Muse", last),
      fans(5, "Adele", present),
      fans(6, "Muse", present),
      fans(5, "Queen", present),
    );

  test("equal scores share a rank, and moves are against the period before", async () => {
    const chart = (await weeks()).chart({ days: 7, trend: "true" });
    expect(chartReply.parse(chart).rows).toMatchObject([
      { name: "Muse", rank: 1, previousRank: 2, change: 1, previousPeople: 2, trend: [0, 0, 0, 0, 0, 6, 0] },
      { name: "Adele", rank: 2, previousRank: 1, change: -1 },
      { name: "Queen", rank: 2, previousRank: null, change: null },
    ]);
  });

  test("rising is people gained, in the last week unless told", async () => {
    expect((await weeks()).ranks({ by: "rising" })).toEqual(["Queen 5", "Muse 4"]);
  });

  test("a loud source has one vote", async () => {
    const quiet = (source: string) => [...fans(3, "Muse", { source }), ...fans(2, "Adele", { source })];
    const counting = await countAll(
      fans(300, "Adele", { source: "loud" }),
      fans(1, "Muse", { source: "loud" }),
      quiet("a"),
      quiet("b"),
    );
    expect(counting.ranks()[0]).toBe("Adele 304");
    expect(counting.ranks({ by: "combined" })).toEqual(["Muse 299", "Adele 298"]);
    expect(counting.chart({ by: "combined" }).rows[0].votes?.at(-1)).toEqual({
      source: "loud",
      rank: 2,
      people: 1,
      points: 99,
    });
    expect(counting.ranks({ source: "a" })).toEqual(["Muse 3", "Adele 2"]);
    expect(counting.ranks({ source: "nowhere" })).toEqual([]);
  });

  test("a source's tied entities share their points", async () => {
    expect((await countAll(fans(1, "Adele Muse"))).ranks({ by: "combined" })).toEqual(["Adele 99.5", "Muse 99.5"]);
  });
});

describe("the catalog", () => {
  const mixed = () => countAll(fans(2, "Hello by Adele"), fans(1, "Hello"), fans(4, "Hysteria"), fans(1, "Björk"));

  test("rolls works up to their owner, counting a person once", async () => {
    const counting = await mixed();
    expect(counting.ranks({ type: "Artist" })).toEqual(["Adele 2", "Björk 1"]);
    expect(counting.ranks({ rollup: "true" })).toEqual(["Muse 4", "Adele 3", "Björk 1"]);
    const report = counting.charts.entity(entityQuery.parse({ entity: "artist:adele", rollup: "true" }));
    expect(entityReply.parse(report)).toMatchObject({ people: 3, mentions: 5, history: [{ people: 3 }] });
    const page = await counting.charts.comments(
      commentsQuery.parse({ entity: "artist:adele", rollup: "true", offset: 2 }),
    );
    expect([page.total, page.comments.length]).toEqual([3, 1]);
  });

  test("filters by metadata, and names a mistake", async () => {
    const counting = await mixed();
    expect(counting.ranks({ where: "country = GB and gender = female" })).toEqual(["Hello 3", "Adele 2"]);
    expect(() => counting.ranks({ where: "contry = GB" })).toThrow("contry");
    expect(() => counting.ranks({ type: "song" })).toThrow("artist, album, track");
    expect(() => new Counting().ranks({ rollup: "true" })).toThrow("need a catalog");
  });
});

describe("topics", () => {
  const talk = () =>
    countAll(
      fans(3, "love Adele", onTopics("tickets")),
      fans(1, "hate Hello", onTopics("album", "tickets")),
      fans(2, "Muse", onTopics("album")),
      fans(4, "Muse"),
    );

  test("filter a chart, an entity's comments and its mentions", async () => {
    const counting = await talk();
    expect(counting.ranks({ topic: "album" })).toEqual(["Muse 2", "Hello 1"]);
    expect(counting.ranks({ topic: "nothing" })).toEqual([]);
    const page = await counting.charts.comments(commentsQuery.parse({ entity: "artist:muse", topic: "album" }));
    expect(page.comments.map(({ topics }) => topics)).toEqual([["album"], ["album"]]);
    const parts = mentionsCsv(counting.charts.mentions(mentionsQuery.parse({ type: "track", topic: "tickets" })));
    expect((await Array.fromAsync(parts)).join("")).toMatch(/,topics\r\n.*"hate Hello","album, tickets"\r\n$/);
    expect(counting.charts.summary().topics).toEqual(["album", "tickets"]);
  });

  test("break a row down, in CSV too", async () => {
    const chart = (await talk()).chart({ rollup: "true", breakdown: "topic" });
    const parts = chart.rows.map(({ topics = [] }) =>
      topics.map((one) => [one.topic, one.people, one.sentiment].join()),
    );
    expect(parts).toEqual([["album,2,0"], ["tickets,4,2", "album,1,-1"]]);
    expect(chartCsv(chart)).toContain('\r\n2,"artist:adele","Adele","artist",,4,4,4,3,1,2,0,4,,,,,,"tickets"\r\n');
  });

  test("are not read from a forum's own field, and a record with broken ones is skipped", async () => {
    const counting = await countAll(
      fans(1, "Adele", { topics: [{ id: "own" }] }),
      fans(1, "Muse", { ...onTopics(), topics: [null] }),
    );
    expect(counting.charts.summary()).toMatchObject({ comments: 1, skipped: 1, topics: [] });
  });
});

describe("CSV", () => {
  test("has a row for each selected mention, and no cell that is a formula", async () => {
    const counting = await countAll([
      post("-1", '=1+1 "Adele";@SUM(1)\n+2 Hello', { author: "\t=A1", createdAt: "2024-06-01" }),
    ]);
    let csv = "";
    for await (const part of mentionsCsv(counting.charts.mentions(mentionsQuery.parse({ type: "artist" }))))
      csv += part;
    expect(csv.split("\r\n").slice(1)).toEqual([
      `"2024-06-01T00:00:00.000Z",false,,"'-1","'\t'=A1","artist:adele","Adele","artist","neutral",1,6,11,"Adele","'=1+1 ""Adele"";'@SUM(1)\n'+2 Hello",""`,
      "",
    ]);
  });

  test("leaves a negative number a number", async () => {
    const csv = chartCsv((await countAll(fans(1, "hate Muse"))).chart({ by: "sentiment" }));
    expect(csv).toMatch(/^\ufeffrank,entity,name,type,score,.*\r\n1,"artist:muse","Muse","artist",-1,/);
  });
});
