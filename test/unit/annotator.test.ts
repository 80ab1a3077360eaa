import { describe, expect, test } from "vitest";
import { createAnnotator } from "../../shared/index.ts";
import { artist, ENTITIES } from "../support/catalogs.ts";

const annotator = await createAnnotator({ catalog: ENTITIES });
const linked = ({ mentions }) => mentions.map(({ surface, entity }) => `${surface} = ${entity}`);

describe("the comment's fields", () => {
  test("pass through, and the comment itself is left as it was", () => {
    const comment = Object.freeze({
      id: "c1",
      text: "hi",
      author: "a",
      about: "nobody",
      likes: 3,
      raw: { tags: [null] },
    });
    expect(annotator.annotate(comment)).toMatchObject({ ...comment, mentions: [], markup: "hi" });
  });

  test("are replaced where they are the annotator's own, and never read", () => {
    const text = "Yesterday by The Beatles";
    const stale = {
      mentions: [{ start: 0, end: 3, entity: "adele" }],
      markup: "x",
      spam: true,
      versions: 1,
      explanation: [],
    };
    expect(annotator.annotate({ text, ...stale })).toEqual(annotator.annotate(text));
  });

  test.each([{}, { text: 5 }, { text: "hi", about: [] }, { text: "hi", createdAt: "soon" }, null])(
    "%j is refused",
    (comment) => {
      expect(() => annotator.annotate(comment)).toThrow(expect.objectContaining({ code: "BAD_COMMENT" }));
    },
  );
});

test.each([
  ["BAD_SETTING", { threshold: 50 }],
  ["BAD_SETTING", { threshold: "strict" }],
  ["BAD_RESTRICTION", { restrictions: [{ name: "r", expression: "gendre = male" }] }],
  ["BAD_ENTITY", { catalog: [{ id: "a" }] }],
  ["BAD_DOMAIN", { domain: "nosuch" }],
])("%s is the answer to %j", async (code, options) => {
  await expect(createAnnotator({ catalog: ENTITIES, ...options })).rejects.toMatchObject({ code });
});

test("the versions change with all that shapes a result, and with nothing else", async () => {
  const versions = async (options) =>
    JSON.stringify((await createAnnotator({ catalog: ENTITIES, ...options })).versions);
  const men = { name: "men", expression: "gender = male" };
  const changes = [
    {},
    { catalog: ENTITIES.slice(1) },
    { threshold: "precise" },
    { naive: true },
    { restrictions: [men] },
    { restrictions: [{ ...men, source: "a" }] },
  ];
  const all = await Promise.all(changes.map(versions));
  expect(new Set(all).size).toBe(changes.length);
  expect(all[0]).toBe(JSON.stringify(annotator.versions));
});

test("several catalogs give their mentions in one order", async () => {
  const both = await createAnnotator({
    catalog: ENTITIES,
    also: [{ catalog: [artist("rh", "Radiohead", {}, { popularity: 0.9 })] }],
  });
  expect(linked(both.annotate("I listen to Radiohead and Lionel Richie"))).toEqual([
    "Radiohead = rh",
    "Lionel Richie = richie",
  ]);
});

describe("naive mode", async () => {
  const naive = await createAnnotator({ catalog: [...ENTITIES, artist("deep", "Deep")], naive: true });

  test.each([
    [
      { text: "hello, I turned 21 yesterday" },
      ["hello = adele/hello", "21 = adele/21", "yesterday = beatles/yesterday"],
    ],
    [{ text: "hello", about: "Lionel Richie" }, ["hello = richie/hello"]],
    [{ text: "rolling in the deep" }, ["rolling in the deep = adele/rolling"]],
    [{ text: "#Adele's Help! help" }, ["Adele = adele", "Help! = beatles/help", "help = beatles/help"]],
    [{ text: "adelle, Lionel. Richie, hel lo, othello" }, []],
  ])("takes the longest exact names of %j", (comment, mentions) => {
    expect(linked(naive.annotate(comment))).toEqual(mentions);
  });
});

describe("explanations", async () => {
  const explaining = await createAnnotator({ catalog: ENTITIES, explain: true });
  const explain = (words, createdAt = "2019-06-20") =>
    explaining.annotate({ text: `${words}. The song Hello`, createdAt }).explanation[0];
  const worded = ({ cues }) => cues.filter(({ surface }) => surface !== "");

  test.each([
    ["happy 70th", "age", "adele/hello"],
    ["happy 31st", "age", "richie/hello"],
    ["fan for 30 years", "career", "adele/hello"],
    ["fan since 1985", "career", "adele/hello"],
    ["fan since '85", "career", "adele/hello"],
    ["ur new album", "recent album", "adele/hello"],
    ["all your five albums", "album count", "adele/hello"],
    ["she sings", "gender", "richie/hello"],
    ["this band", "band", "richie/hello"],
    ["metal song", "genre", "adele/hello"],
  ])("%j is a cue of %s, against %s", (words, name, entity) => {
    const explanation = explain(words);
    expect(worded(explanation)).toContainEqual(expect.objectContaining({ name, surface: words }));
    const { candidates } = explanation.spots.find(({ surface }) => surface === "Hello");
    expect(candidates.find((candidate) => candidate.entity === entity).against).toContain(name);
  });

  test.each(["happy. 70th", "happy, 70th", "fan since forever", "> happy 70th\nok"])("%j is no cue", (words) => {
    expect(worded(explain(words))).toEqual([]);
  });

  test("a cue leaves what it does not rule out", () => {
    // Adele, and the two artists with no gender.
    expect(worded(explain("she sings"))).toMatchObject([{ restriction: "gender = female", owners: 3, entities: 11 }]);
  });

  test("the date counts against a later release, but not one that may be announced", () => {
    const against = (date) =>
      explain("hm", date)
        .spots.at(-1)
        .candidates.find(({ entity }) => entity === "adele/hello").against;
    expect([against("2010-01-01"), against("2015-10-01")]).toEqual([["date"], []]);
  });

  test("a wrong cue removes no unmistakable mention", () => {
    const text = "happy 5th, this band! Rolling in the Deep by Adele";
    expect(linked(annotator.annotate({ text, createdAt: "2001-01-01" }))).toEqual([
      "Rolling in the Deep = adele/rolling",
      "Adele = adele",
    ]);
  });

  test("they name the page and the features that decided", () => {
    const [{ page, spots }] = explaining.annotate({ text: "Adele sings", about: "Beatles" }).explanation;
    expect(page).toBe("beatles");
    expect(spots).toMatchObject([{ surface: "Adele", accepted: true, candidates: [{ form: "name", edits: 0 }] }]);
    expect(spots[0].features.some(({ weight }) => weight > 0)).toBe(true);
  });
});
