import { describe, expect, test } from "vitest";
import { readNaively } from "../../shared/learn/study/naive-spots.ts";
import { fillIn, markdownTable } from "../../shared/learn/study/publish.ts";
import { fitPowerLaw, precisionAt, randomDraw, randomLine } from "../../shared/learn/study/random-line.ts";
import { realRestrictions } from "../../shared/learn/study/real-restrictions.ts";
import { restrictedPoint, restrictionPlot } from "../../shared/learn/study/restriction-plot.ts";
import { judgeTitleSpots, thresholdKeeping, titleSpots, tradeOffAt } from "../../shared/learn/study/title-spots.ts";
import { lookUp } from "../bench/accuracy/look-up.ts";
import { inCodeUnits } from "../bench/accuracy/peers.ts";
import { album, bareDomain, compile, ENTITIES } from "../support/catalogs.ts";

const compiled = await compile([...ENTITIES, album("adele/hello-ep", "Hello", "adele")]);
const music = { name: "music", compiled, domain: bareDomain };
const SIZE = ENTITIES.length + 1;

const at = (text, surface) => ({ start: text.indexOf(surface), end: text.indexOf(surface) + surface.length });
const labelled = (text, labels, rest = {}) => ({
  text,
  about: "Adele",
  mentions: Object.entries(labels).map(([surface, entity]) => ({ ...at(text, surface), type: "track", entity })),
  ...rest,
});
const read = (comment) => readNaively([comment], compiled)[0];

describe("restrictions", () => {
  const comments = [labelled("heard rolling in the deep yesterday", { "rolling in the deep": "adele/rolling" })];
  const readings = readNaively(comments, compiled);

  test("the line runs from the page's owner alone to the whole catalog", () => {
    const line = randomLine(readings, compiled.catalog);
    expect(line[0]).toMatchObject({ share: expect.closeTo((100 * 7) / SIZE), precision: 100 });
    expect(line.at(-1)).toMatchObject({ share: 100, precision: 50 });
    // The one wrong spot is there in three draws out of ten.
    expect(line.find(({ chance }) => chance === 0.3).precision / 100).toBeCloseTo(0.85, 1);
  });

  test("draws keep their share of the owners, and differ", () => {
    const owners = [...Array(20_000).keys()];
    const [one, two] = [1, 2].map((seed) => {
      const keeps = randomDraw(0.1, seed);
      return new Set(owners.filter((owner) => keeps({ owner }, { pageOwner: -1 })));
    });
    expect(one.size / owners.length).toBeCloseTo(0.1, 2);
    expect([...one].filter((owner) => two.has(owner)).length / one.size).toBeCloseTo(0.1, 1);
  });

  test("a power law is recovered, and read between its points", () => {
    const line = [1, 10, 100].map((share, step) => ({ share, precision: 80 / 4 ** step }));
    expect(fitPowerLaw(line)).toEqual({ gainPerTenth: expect.closeTo(4), fit: expect.closeTo(1) });
    expect([0.1, Math.sqrt(10), 100].map((share) => precisionAt(line, share))).toEqual([80, expect.closeTo(40), 5]);
  });

  test("a restriction is a hard filter, even on the page's owner", () => {
    const point = (expression) => restrictedPoint(readings, music, [expression], 2020_01_01);
    expect(point("age < 40")).toEqual({ share: (100 * 7) / SIZE, precision: 100 });
    expect(point("kind = group")).toEqual({ share: (100 * 3) / SIZE, precision: 0 });
  });

  test("a real restriction is fitted to the page's artist, where the fact is known", () => {
    const line = [1, 100].map((share) => ({ share, precision: 50 }));
    const pages = ["adele", "bjork"].map((id) => ({ owner: compiled.catalog.find(id), readings, line }));
    expect(realRestrictions(pages, music, 2020_01_01).age.map(({ ratio }) => ratio)).toEqual([2, 2]);
  });

  test.each([
    [["kind = person"], comments, ">--restrict<"],
    [["age < 40"], comments, "--restrict finds nothing"],
    [["age < 40"], [{ ...comments[0], createdAt: "2020-01-01" }], ">--restrict<"],
    [[], [{ text: "nothing here", mentions: [] }], "random draws"],
    [[], [{ text: "yesterday", mentions: [] }], "random draws"],
  ])("a user's plot with %j, case %#", (expressions, comments, legend) => {
    const svg = restrictionPlot(comments, [music], expressions);
    expect(svg).toContain(legend);
    expect(svg).not.toMatch(/NaN|Infinity/);
  });

  test("a user's plot takes one catalog", () => {
    expect(() => restrictionPlot(comments, [music, music], [])).toThrow("one --catalog");
  });
});

describe("title spots", () => {
  test("are the page's own titles, less those that the labels leave undecided", () => {
    const text = "Adele sang hello yesterday at 19, or 21";
    const comment = labelled(text, { hello: "adele/hello-ep" }, { ignore: [at(text, "21")] });
    const spots = titleSpots(read(comment)).map(({ start, end, good }) => [text.slice(start, end), good]);
    expect(Object.fromEntries(spots)).toEqual({ hello: true, 19: false });
  });

  test("are kept only by a mention of a title of that name", () => {
    const reading = read(labelled("hello", { hello: "adele/hello" }));
    const confidence = (...entities) =>
      judgeTitleSpots(
        reading,
        entities.map((entity) => ({ start: 0, end: 5, entity, confidence: 0.7 })),
      )[0].confidence;
    expect([confidence("adele/hello-ep"), confidence("richie/hello"), confidence()]).toEqual([0.7, 0, 0]);
  });

  test("a threshold keeps at least the share asked for, and dismissed spots count", () => {
    const verdicts = [
      ...[0.9, 0.8, 0.4, 0].map((confidence) => ({ good: true, confidence })),
      ...[0.5, 0].map((confidence) => ({ good: false, confidence })),
    ];
    expect([50, 51, 90].map((kept) => tradeOffAt(verdicts, thresholdKeeping(verdicts, kept)))).toEqual([
      { kept: 50, rejected: 100 },
      { kept: 75, rejected: 50 },
      { kept: 100, rejected: 0 },
    ]);
  });
});

describe("peers", () => {
  const link = (text, about, shortForms) =>
    lookUp(compiled, { text, about }, [{ start: 0, end: text.length }], shortForms).map(({ entity }) => entity);

  test("a span is linked to the page's artist first, and to a short form only if asked", () => {
    expect(link("HELLO", "Lionel Richie")).toEqual(["richie/hello"]);
    expect(link("Richie", "Lionel Richie")).toEqual([]);
    expect(link("Richie", "Lionel Richie", true)).toEqual(["richie"]);
    expect(link("Paris", undefined, true)).toEqual([]);
  });

  test("Python's offsets become JavaScript's", () => {
    expect(inCodeUnits("😍😍 Adele", { start: 3, end: 8 })).toEqual({ start: 5, end: 10 });
  });
});

test("a table replaces the one before it, and nothing else", () => {
  const table = markdownTable([["a"], [1]]);
  expect(fillIn("x\n<!-- t -->\nold\n<!-- /t -->\ny", "t", table)).toBe(
    "x\n<!-- t -->\n\n| a   |\n| --- |\n| 1   |\n\n<!-- /t -->\ny",
  );
  expect(() => fillIn("x", "t", table)).toThrow("<!-- t -->");
});
