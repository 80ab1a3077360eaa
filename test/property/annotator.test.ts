import { decodeXML } from "entities/decode";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findHidden, isHidden } from "../../shared/core/text/hidden.ts";
import { createAnnotator } from "../../shared/index.ts";
import { awkwardPiece, check, joined } from "../support/arbitraries.ts";
import { album, artist, ENTITIES } from "../support/catalogs.ts";

const OTHERS = [
  artist('<"&>', "Simon & Garfunkel"),
  artist("chk", "!!!"),
  artist("deep", "Deep Purple"),
  album("divide", "÷", "chk"),
  album("dots", "...Hello!", "chk"),
];
const catalog = [...ENTITIES, ...OTHERS];

const name = fc.constantFrom(...catalog.map(({ name }) => name), "beatles", "Lionel", "adelle", "HELLOOO", "Purple");
const phrase = fc.constantFrom("by", "-", "I love", "the song", "her new album", "happy 30th", "is the best song", "u");
const gap = fc.constantFrom(" ", " ", " ", " ", "", ", ", "! ", "\n");
const text = joined(
  fc.tuple(fc.oneof(name, name, phrase, awkwardPiece), gap).map((parts) => parts.join("")),
  16,
);
const comment = fc.record(
  {
    text,
    about: fc.constantFrom("adele", "Lionel Richie", "beatles/help", "chk", "nobody"),
    thread: fc.constantFrom("Adele live", "Hello by Lionel Richie", "> ÷"),
    source: fc.constantFrom("a", "b"),
    createdAt: fc.constantFrom("1985-01-01", "2018-05-05T12:00:00Z"),
  },
  { requiredKeys: ["text"] },
);
const comments = await fc.sample(comment, { seed: 1, numRuns: 1000 });

describe.each([
  ["by default", { catalog }],
  ["with no threshold, explained", { catalog, threshold: 0, explain: true }],
  ["in naive mode", { catalog, naive: true }],
  ["with two catalogs", { catalog: ENTITIES, also: [{ catalog: OTHERS }] }],
])("%s", async (_, options) => {
  const annotator = await createAnnotator(options);

  test("mentions are ordered slices of the writer's words, each of an entity in the catalog", async () => {
    let seen = 0;
    await check(
      fc.property(comment, (comment) => {
        let reached = 0;
        for (const { start, end, surface, entity, type, name, confidence } of annotator.annotate(comment).mentions) {
          expect(reached <= start && start < end && end <= comment.text.length).toBe(true);
          expect(surface).toBe(comment.text.slice(start, end));
          expect([start, end - 1].some((offset) => isHidden(findHidden(comment.text), offset))).toBe(false);
          expect(catalog.find(({ id }) => id === entity)).toMatchObject({ type, name });
          expect(confidence >= annotator.versions.threshold && confidence <= 1).toBe(true);
          reached = end;
          seen++;
        }
      }),
      1000,
    );
    expect(seen).toBeGreaterThan(300);
  });

  test("the markup is the escaped text with a tag around each mention", async () => {
    const TAGGED = /<(\w+) id="([^"<>]*)">([^<>]*)<\/\1>/g;
    await check(
      fc.property(comment, (comment) => {
        const { markup, mentions } = annotator.annotate(comment);
        const untagged = markup.replace(TAGGED, "$3");
        expect(untagged).not.toMatch(/[<>"]/);
        expect(decodeXML(untagged)).toBe(comment.text);
        expect(Array.from(markup.matchAll(TAGGED), (match) => match.slice(1).map((part) => decodeXML(part)))).toEqual(
          mentions.map(({ type, entity, surface }) => [type, entity, surface]),
        );
      }),
    );
  });

  test("a comment gives the same result whatever came before", async () => {
    const fresh = await createAnnotator(options);
    expect(comments.toReversed().map(fresh.annotate).toReversed()).toEqual(comments.map(annotator.annotate));
  });
});

test.each([false, true])("a restriction is a hard filter on its source alone (naive: %s)", async (naive) => {
  const options = { catalog, naive, threshold: 0 };
  const restrictions = [{ name: "older", expression: "gender = male and age > 30", source: "a" }];
  const [free, restricted] = [await createAnnotator(options), await createAnnotator({ ...options, restrictions })];
  const left = new Set();
  for (const comment of comments) {
    const { mentions } = restricted.annotate(comment);
    if (comment.source !== "a") expect(mentions).toEqual(free.annotate(comment).mentions);
    else if (comment.createdAt === undefined) expect(mentions).toEqual([]);
    else for (const { entity } of mentions) left.add(entity);
  }
  expect(left).toEqual(new Set(["richie", "richie/hello"]));
});

test("explaining changes no mention, and accepts exactly the mentions", async () => {
  const [plain, explaining] = [await createAnnotator({ catalog }), await createAnnotator({ catalog, explain: true })];
  for (const comment of comments) {
    const { explanation, ...annotated } = explaining.annotate(comment);
    expect(annotated).toEqual(plain.annotate(comment));
    const accepted = explanation[0].spots.filter((spot) => spot.accepted).map((spot) => spot.candidates[0].entity);
    expect(accepted).toEqual(annotated.mentions.map(({ entity }) => entity));
  }
});
