import { describe, expect, test } from "vitest";
import { Crf } from "../../shared/core/discover/crf/crf.ts";
import { labelsOf } from "../../shared/core/discover/crf/spans.ts";
import { featuresOf } from "../../shared/core/discover/grammar/features.ts";
import { Notes } from "../../shared/core/discover/grammar/notes.ts";
import { readText, tagText } from "../../shared/core/discover/grammar/tag.ts";
import { NO_NAME } from "../../shared/core/spot/dictionary.ts";
import { foldWords } from "../../shared/core/text/tokenize.ts";
import { createAnnotator, createGrammar } from "../../shared/index.ts";
import { domainFile, loadDomain } from "../../shared/io/domain/domains.ts";
import { openLabeller } from "../../shared/io/domain/grammar.ts";
import { artist, compile, track } from "../support/catalogs.ts";
import { scratchFile } from "../support/scratch.ts";

const show = (tags) => tags.map(({ surface, type }) => `${type}:${surface}`).join(" | ");

const DISHES = {
  format: 1,
  type: "dish",
  heads: ["base"],
  open: "ingredient",
  derives: "ingredient",
  plural: "s",
  trust: ["place", "ingredient"],
  classes: { style: "spicy baked roast", base: "soup pie roast *burger", link: "with", ingredient: "turkey" },
  outside: "recipe easy for",
};
const LISTS = {
  dish: [
    "Leek Soup",
    "Sweet Potato Pie",
    "Turkey Pie",
    "Spicy Lentil Soup",
    "Roast Tomato Soup",
    "Devon Apple Pie",
    "Pie with Plums",
    "Paris",
    "Goulash",
  ],
  place: ["Paris", "Devon", "Turkey", "Baked Turkey Pie"],
  ingredient: ["Saffron", "Devon", "Turkey", "easy"],
};
const dishes = await createGrammar({ grammar: DISHES, lists: LISTS });

describe("a grammar of one's own", () => {
  test("induces patterns, and reads a word of two classes as most names do", () => {
    expect(dishes.patterns.map(({ classes, count }) => [classes.join(" "), count])).toEqual([
      ["ingredient base", 4],
      ["style ingredient base", 2],
      ["base link ingredient", 1],
    ]);
  });

  test("a long list keeps only its frequent patterns", async () => {
    const dish = [...Array.from({ length: 40 }, (_, at) => `Kind${at} Soup`), "Pie with Plums"];
    expect((await createGrammar({ grammar: DISHES, lists: { dish } })).patterns).toMatchObject([{ count: 40 }]);
  });

  test("cleans the lists of each other's entries, and keeps what nothing speaks against", () => {
    expect(dishes.removed).toEqual([
      { name: "Paris", from: "dish", to: "place" },
      { name: "Baked Turkey Pie", from: "place", to: "dish" },
      { name: "Devon", from: "ingredient", to: "place" },
      { name: "easy", from: "ingredient", to: null },
    ]);
    expect(dishes.lists.dish).toEqual(expect.arrayContaining(["Goulash", "Baked Turkey Pie"]));
  });

  test("derives a second list, without the places that no word class vouches for", () => {
    expect(dishes.derived).toContainEqual({ name: "Devon", count: 1, refusedAs: "place" });
    expect(dishes.lists.ingredient.toSorted().join()).toBe(
      "Apple,Leek,Lentil,Plums,Saffron,Sweet Potato,Tomato,Turkey",
    );
  });

  test.each([
    ["easy spicy sweet potato soups recipe", "dish:spicy sweet potato soups"],
    ["paris nettle soup", "place:paris | dish:nettle soup"],
    ["saffron cheeseburger", "dish:saffron cheeseburger"],
    ["zorblat leek soup", "dish:leek soup"],
    ["leek, soup", "ingredient:leek"],
    ["recipe for soup", ""],
  ])("labels %s", (text, tags) => expect(show(dishes.tag(text))).toBe(tags));

  test("a CRF learns from the grammar's labels and from given ones, and is read back from its file", async () => {
    const own = await createGrammar({ grammar: DISHES, lists: LISTS });
    const labelled = ["oslo", "rome", "bern", "riga"].map((city) => ({
      text: `recipe from ${city}`,
      mentions: [{ start: 12, end: 16, type: "place" }],
    }));
    labelled.push({ text: "easy leek soup", mentions: [{ start: 5, end: 14, type: "dish" }] });
    const file = own.train({ labelled, unlabelled: ["easy leek soup", "apple pie recipe"] });
    const read = await createGrammar({ grammar: DISHES, lists: LISTS, crf: scratchFile(file) });
    expect(show(read.tag("lentil pie recipe from lyon"))).toBe("dish:lentil pie | place:lyon");
    expect(show(read.label("lentil pie recipe from lyon"))).toBe("dish:lentil pie");
  });

  test.each([
    [{ grammar: { ...DISHES, format: 2 } }, /format 2/],
    [{ grammar: { ...DISHES, heads: ["bass"] } }, /"bass" is not one of the classes/],
    [{ grammar: DISHES }, /no patterns/],
    [{ domain: "film" }, /film has no grammar.json/],
  ])("refuses %#", (options, cause) => expect(createGrammar(options)).rejects.toThrow(cause));

  test.each([
    ['{"format":2}', /format 2/],
    ["{}", /cannot use/],
  ])("refuses the CRF %s", (file, cause) =>
    expect(createGrammar({ domain: "jobs", crf: scratchFile(file) })).rejects.toThrow(cause),
  );
});

describe("the CRF's evidence", async () => {
  const lists = Object.entries(LISTS).map(([type, names]) => ({ type, names }));
  const labeller = await openLabeller({ grammar: DISHES, lists });

  test("says which lists hold a name and which do not", () => {
    const [turkey] = featuresOf(labeller, readText(labeller, "turkey"), ["contrasts"]);
    expect(turkey.filter((name) => name.startsWith("in="))).toEqual([
      "in=place,not=dish@11",
      "in=ingredient,not=dish@11",
    ]);
  });

  /** A CRF that takes every word for an ingredient, the more surely the greater the weight. */
  const tag = (weight, precision) => {
    const labels = labelsOf(["ingredient"], "BILOU");
    const weights = Float32Array.from(labels, (label) => (label === "U-ingredient" ? weight : 0));
    const crf = new Crf({ labels, scheme: "BILOU", features: ["bias"], weights, transitions: new Array(36).fill(0) });
    return show(tagText(labeller, "leek soup", { crf, evidence: [], precision: { "listed dish phrase": precision } }));
  };

  test("is corrected only where it is unsure and the grammar is reliable", () => {
    expect(tag(0.1, 0.95)).toBe("dish:leek soup");
    expect(tag(0.1, 0.5)).toBe("ingredient:leek | ingredient:soup");
    expect(tag(5, 0.95)).toBe("ingredient:leek | ingredient:soup");
  });
});

describe("jobs", async () => {
  const jobs = await createGrammar({ domain: "jobs" });
  const query = "senior data scientist google mountain view";
  const tags = "title:senior data scientist | company:google | place:mountain view";

  test.each([
    [query, tags],
    ["junior C# developer jobs in Oslo", "title:junior C# developer | place:Oslo"],
    ["remote .net at&t", "skill:.net | company:at&t"],
  ])("%s", (text, expected) => expect([show(jobs.tag(text)), show(jobs.label(text))]).toEqual([expected, expected]));

  test("its names are a catalog too", async () => {
    const annotator = await createAnnotator({ domain: "jobs", catalog: domainFile("jobs", "names") });
    expect(show(annotator.annotate(query).mentions)).toBe(tags);
  });

  test("a list of a type that its CRF does not know is still found", async () => {
    const own = await createGrammar({ domain: "jobs", lists: { school: ["Harbour College"] } });
    expect(show(own.tag("nurse harbour college"))).toBe("title:nurse | school:harbour college");
  });
});

describe("music's notes", async () => {
  const notes = new Notes((await loadDomain("music")).notes);
  const strip = (title) => notes.stripBare(title, foldWords(title));

  test.each([
    "Salt (20th Anniversary Deluxe Edition)",
    "Salt (live, 1995-06-01: Leeds)",
    "Salt [Mira's Hi-Fi Mix] - 2011 Remaster",
    "Salt (a cappella)",
    "Salt - Single",
    "Salt feat. The Live Band",
    "Salt 2011 Remaster",
    "Salt Deluxe Edition",
    "Salt EP",
  ])("%s is Salt", (title) => expect(strip(title)).toBe("Salt"));

  test.each([
    "Salt (I Want to Live)",
    "Salt (Give and Take)",
    "Salt (1986 - Remaster), Act II",
    "Born to Live",
    "Six Ft Under",
    "No Mean Feat",
    "Special Edition",
    "The Remix",
  ])("%s stays", (title) => expect(strip(title)).toBe(title));

  test("a title is known without its notes, and never by them", async () => {
    const names = ["Glass Harbour (Part Two) - 2011 Remaster", "Tin Orchard (Quillon Remix)", "Low Meridian feat. Kip"];
    const compiled = await compile([artist("a", "Mira Vale"), ...names.map((name, at) => track(`t${at}`, name, "a"))]);
    expect(["Glass Harbour Part Two", "Tin Orchard", "Low Meridian"].flatMap((name) => compiled.lookUp(name))).toEqual([
      1, 2, 3,
    ]);
    const { dictionary } = compiled;
    expect(["2011 Remaster", "Quillon Remix"].map((name) => dictionary.find(name))).toEqual([NO_NAME, NO_NAME]);
  });
});
