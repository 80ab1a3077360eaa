import { gunzipSync } from "node:zlib";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Annotator } from "../../shared/core/annotate/annotator.ts";
import { readTagger } from "../../shared/core/discover/unknown/tagger-file.ts";
import { createAnnotator } from "../../shared/index.ts";
import { loadDomain } from "../../shared/io/domain/domains.ts";
import { loadUnknown } from "../../shared/io/domain/unknown.ts";
import { packagePath } from "../../shared/io/package-path.ts";
import { summariseUnknown } from "../../shared/learn/unknown/report.ts";
import { compile, ENTITIES } from "../support/catalogs.ts";

const domain = await loadDomain("music");
const catalogs = [{ name: "music", domain, compiled: await compile(ENTITIES, domain) }];
const unknown = await loadUnknown({ unknown: true });
const plain = new Annotator({ catalogs });
const annotator = new Annotator({ catalogs, unknown });
const NEW = "Kestrel Vane - Hollow Lanterns (Official Video)";
const unknownIn = (text, by = annotator) =>
  by.annotate({ text }).mentions.flatMap(({ entity, type, name }) => (entity === null ? `${type} ${name}` : []));

test("an unknown name has a type, markup without an id, and its tagger in versions", () => {
  const { mentions, markup, versions } = annotator.annotate({ text: NEW });
  expect(mentions).toMatchObject([
    { start: 0, end: 12, entity: null, type: "artist", name: "Kestrel Vane", sentiment: "neutral" },
    { surface: "Hollow Lanterns", entity: null, type: "track" },
  ]);
  expect(markup).toBe("<artist>Kestrel Vane</artist> - <track>Hollow Lanterns</track> (Official Video)");
  expect(versions).toEqual({ ...plain.versions, tagger: readTagger(domain.tagger).version });
  expect(plain.versions).not.toHaveProperty("tagger");
});

test("everyday talk has no unknown names", () => {
  for (const text of ["", "!!!", "I went to the shop with my sister and it was closed", "this song is so good"])
    expect(unknownIn(text)).toEqual([]);
});

test("a name that a restriction bars does not come back as unknown", () => {
  const restrictions = [{ name: "uk", expression: "country = GB" }];
  const restricted = new Annotator({ catalogs, unknown, restrictions });
  expect(unknownIn("Lionel Richie - Hollow Lanterns (Official Video)", restricted)).toEqual(["track Hollow Lanterns"]);
});

test("a doubtful link inside a new title does not hide it at a low threshold", async () => {
  const text = "Radiohead's new album Glass Smile is out today";
  const options = { catalog: packagePath("test/cases/catalog.jsonl"), threshold: 0.01 };
  const { mentions } = (await createAnnotator(options)).annotate(text);
  expect(mentions.map(({ surface }) => surface)).toContain("Smile");
  expect(unknownIn(text, await createAnnotator({ ...options, unknown: true }))).toContain("album Glass Smile");
});

test("names are found at the end of a long post", () => {
  const text = `${"We talked about Adele and the weather for a while. ".repeat(300)}\n${NEW}`;
  expect(unknownIn(text)).toContain("artist Kestrel Vane");
});

test("linked mentions stay as they are, and none overlaps another", async () => {
  const piece = fc.constantFrom(
    "Adele",
    "Kestrel",
    "Vane",
    " - ",
    "by",
    "Help!",
    "\n",
    '"',
    "'s",
    "new album",
    "<b>",
    "é😀",
    "21",
  );
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 14 }), (pieces) => {
      const text = pieces.join(" ");
      const { mentions } = annotator.annotate({ text });
      const links = (some) => some.filter(({ entity }) => entity).map(({ sentiment, ...rest }) => rest);
      expect(links(mentions)).toEqual(links(plain.annotate({ text }).mentions));
      for (const [at, { start, end, surface, confidence }] of mentions.entries()) {
        expect(text.slice(start, end)).toBe(surface);
        expect(start).toBeGreaterThanOrEqual(mentions[at - 1]?.end ?? 0);
        expect(confidence).toBeGreaterThanOrEqual(0.5);
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("the library takes the option, and says when a domain has no tagger", async () => {
  const library = await createAnnotator({ catalog: ENTITIES, unknown: true });
  expect(library.annotate(NEW)).toEqual(annotator.annotate({ text: NEW }));
  const films = [{ id: "up", type: "film", name: "Up" }];
  await expect(createAnnotator({ catalog: films, domain: "film", unknown: true })).rejects.toThrow(/train --unknown/);
});

test("a newer, a damaged or another kind of file is refused", () => {
  const json = JSON.parse(gunzipSync(domain.tagger).toString());
  const reading = (value) => () => readTagger(Buffer.from(JSON.stringify(value)));
  expect(reading({ ...json, taggerFormat: 99 })).toThrow(/format 99/);
  expect(reading({ ...json, story: { ...json.story, values: "" } })).toThrow(/cut short/);
  expect(reading({ format: 1 })).toThrow(/train --unknown/);
  expect(() => readTagger(domain.tagger.subarray(0, 1000))).toThrow(/cannot use the tagger/);
});

test("the report counts the lacking names that are found", () => {
  const comments = [
    { text: NEW, mentions: [{ start: 0, end: 12, type: "artist", entity: null }] },
    { text: "it was closed", mentions: [{ start: 7, end: 13, type: "track", entity: null }] },
  ];
  const report = summariseUnknown(comments, (comment) => annotator.annotate(comment).mentions);
  expect(report).toMatchObject({ lacking: 2, found: 50, foundAsUnknown: 50, added: 2, addedRight: 50 });
  expect([report.without.f1, report.with.f1]).toEqual([0, 50]);
});
