import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { TopicClassifier } from "../../shared/core/annotate/topics/classifier.ts";
import { readTopicModel, writeTopicModel } from "../../shared/core/annotate/topics/model.ts";
import { compareAnnotations } from "../../shared/core/catalog/edit/difference.ts";
import { pack } from "../../shared/core/tables/pack.ts";
import { Tokenizer } from "../../shared/core/text/tokenize.ts";
import { createAnnotator } from "../../shared/index.ts";
import { readTaxonomy, readTopicLabels, taxonomyPath } from "../../shared/io/topics/material.ts";
import { readVectors } from "../../shared/io/topics/vectors.ts";
import { seededRandom } from "../../shared/learn/logistic.ts";
import { fitThreshold, Histogram } from "../../shared/learn/topics/threshold.ts";
import { trainTopics } from "../../shared/learn/topics/train.ts";
import { SAMPLE } from "../support/cli.ts";
import { scratchFile } from "../support/scratch.ts";
import { commentsOn, FILLER, GLOVE, SUBJECTS, VECTORS } from "../support/topics.ts";

const language = {
  vectors: new Map(VECTORS.map(([word, vector], at) => [word, { rank: at + 1, vector: Float32Array.from(vector) }])),
  // The subjects are rare in ordinary comments.
  usage: new Map(FILLER.map((word) => [word, [0.005, 0]])),
};
const train = (material) => trainTopics(material, language);
const finder = (model, shortlist?) => {
  const [classifier, tokenizer] = [new TopicClassifier(model, shortlist), new Tokenizer()];
  return (text) => classifier.topicsOf(tokenizer.comment(text));
};
const idsBy = (model) => (text) => finder(model)(text).map(({ id }) => id);
const labelsOn = (subject, count = 10) =>
  commentsOn(subject, count, 2).map((text) => ({ text, topics: subject ? [subject] : [] }));
const shareWith = (model, id, texts) => texts.map(idsBy(model)).filter((ids) => ids.includes(id)).length / texts.length;

const taxonomy = [
  { id: "tickets", terms: ["ticket", "presale", "sold out"] },
  { id: "album", terms: ["album", "tracklist"] },
];
const model = train({ taxonomy });
const bytesOf = (trained) => Buffer.concat(writeTopicModel(trained));

describe("a taxonomy alone", () => {
  test.each([
    ["bubo Presale dudo", ["tickets"]],
    ["two TICKETS bubo", ["tickets"]],
    ["it sold out!", ["tickets"]],
    ["#SoldOut", ["tickets"]],
    ["scalper resale refund", ["tickets"]],
    ["out and sold", []],
    ["wedding bubo", []],
    ["https://example.com/ticket", []],
    ["", []],
  ])("%j is on %j", (text, ids) => expect(idsBy(model)(text)).toEqual(ids));

  test("a comment may have several topics, best first", () => {
    expect(idsBy(model)("album tracklist presale")).toEqual(["album", "tickets"]);
  });

  test("labels of none silence a term that misleads", () => {
    const misleading = { taxonomy: [{ id: "tickets", terms: ["ticket", "presale", "bubo"] }] };
    const labels = commentsOn(undefined, 5).map((text) => ({ text: `bubo ${text}`, topics: [] }));
    expect(idsBy(train(misleading))("bubo dudo fufo")).toEqual(["tickets"]);
    expect(["bubo dudo fufo", "ticket dudo fufo"].map(idsBy(train({ ...misleading, labels })))).toEqual([
      [],
      ["tickets"],
    ]);
  });
});

describe("labels", () => {
  const labels = Object.keys(SUBJECTS).flatMap((subject) => labelsOn(subject, 3));
  const onTopics = Object.keys(SUBJECTS).flatMap((subject) => commentsOn(subject, 100, 3));
  const competing = (material) => train(material).topics.filter(({ competes }) => competes).length;

  test.each([[[]], [onTopics]])("a few tell the subjects apart", (unlabelled) => {
    const trained = train({ labels, unlabelled });
    for (const subject of Object.keys(SUBJECTS))
      expect(shareWith(trained, subject, commentsOn(subject, 50, 4))).toBeGreaterThan(0.95);
    expect(idsBy(trained)("?!")).toEqual([]);
  });

  test("every comment gets a topic only if nothing shows that some have none", () => {
    expect(competing({ labels })).toBe(3);
    expect(competing({ labels, unlabelled: onTopics })).toBe(3);
    expect(competing({ labels, unlabelled: [...onTopics, ...commentsOn(undefined, 2000)] })).toBe(0);
    expect(competing({ labels: [...labels, ...labelsOn(undefined, 1)] })).toBe(0);
    expect(competing({ labels, taxonomy })).toBe(0);
    expect(competing({ labels, coverage: "some" })).toBe(0);
    expect(competing({ taxonomy, coverage: "all" })).toBe(2);
  });

  test("a rare topic's share is estimated, and its threshold keeps the rest out", () => {
    const unlabelled = [...commentsOn(undefined, 4975), ...commentsOn("family", 25, 3)];
    const trained = train({ labels: labelsOn("family"), unlabelled });
    expect(trained.topics[0].share).toBeGreaterThan(0.003);
    expect(trained.topics[0].share).toBeLessThan(0.008);
    expect(shareWith(trained, "family", commentsOn("family", 100, 5))).toBeGreaterThan(0.8);
    expect(shareWith(trained, "family", commentsOn(undefined, 2000, 6))).toBeLessThan(0.003);
  });

  test("spellings of one id are one topic", () => {
    const spelt = ["New album", "new-album", "New album.", "ｎｅｗ album", "C", "C#"].map((id) => ({
      text: "album",
      topics: [id],
    }));
    expect(train({ labels: spelt }).topics.map(({ id }) => id)).toEqual(["New album", "C", "C#"]);
  });
});

test.each([0.001, 0.02, 0.2])("the fit finds a share of %f, and a threshold between the two distributions", (share) => {
  const random = seededRandom(3);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const scores = new Histogram();
  for (let n = 0; n < 50_000; n++) scores.add(n < 50_000 * share ? 0.9 + 0.15 * normal() : 0.1 * normal());
  const cut = fitThreshold(scores, { mean: 0.9, deviation: 0.15 });
  expect(cut.share / share).toBeCloseTo(1, 0);
  expect(cut.threshold).toBeGreaterThan(0.3);
  expect(cut.threshold).toBeLessThan(0.75);
});

test("any text gets sorted scores, the same whatever came before, and the same as without the shortlist", async () => {
  const many = train({ taxonomy: FILLER.slice(0, 60).map((id) => ({ id, terms: [`${id}x`] })) });
  const [used, full] = [finder(many), finder(many, 60)];
  const words = fc.oneof(
    fc.constantFrom(...FILLER.slice(0, 60).map((id) => `${id}x`)),
    fc.string({ unit: "grapheme" }),
  );
  const property = fc.property(fc.array(words, { maxLength: 8 }), (list) => {
    const found = used(list.join(" "));
    const scores = found.map(({ score }) => score);
    expect(scores).toEqual(scores.filter((score) => score >= 0.5 && score <= 1).sort((a, b) => b - a));
    expect(found).toEqual(finder(many)(list.join(" ")));
    expect(new Set(found)).toEqual(new Set(full(list.join(" "))));
  });
  await fc.assert(property, { seed: 1 });
  expect(used("bubox dubox")).toHaveLength(2);
});

describe("the model file", () => {
  test("is the same for the same material, and holds no word of a label", () => {
    const labels = [{ text: "zanzibar ticket", topics: ["tickets"] }];
    const [bytes, again] = [0, 1].map(() => bytesOf(train({ taxonomy, labels })));
    expect(bytes.equals(again)).toBe(true);
    expect(bytes.includes("zanzibar")).toBe(false);
    expect(readTopicModel(bytes).version).not.toBe(model.version);
  });

  test("is refused if it is another file, newer, cut short or altered", () => {
    const bytes = bytesOf(model);
    expect(() => readTopicModel(Buffer.from("{}"))).toThrow("not a topic model");
    expect(() => readTopicModel(Buffer.concat(pack({ topicsFormat: 2 })))).toThrow("upgrade");
    expect(() => readTopicModel(bytes.subarray(0, -100))).toThrow("cut short");
    expect(() => readTopicModel(bytes.fill(1, bytes.length - 100))).toThrow("damaged");
  });

  test("serves the library, gzipped too, and replaces a forum's own field", async () => {
    const annotator = await createAnnotator({ catalog: SAMPLE.catalog, topics: scratchFile(gzipSync(bytesOf(model))) });
    const comment = annotator.annotate({ text: "Portishead presale", topics: "news" });
    expect(comment).toMatchObject({ topics: [{ id: "tickets" }], versions: { topics: model.version } });
    expect(annotator.annotate("hello").topics).toEqual([]);
    const without = (await createAnnotator({ catalog: SAMPLE.catalog })).annotate(comment);
    expect(compareAnnotations(comment, without)).toMatchObject({ topics: [] });
  });
});

describe("files", () => {
  const wink = JSON.stringify({
    dimensions: 24,
    words: ["]", '"', ...VECTORS.map(([word]) => word)],
    vectors: Object.fromEntries(
      [["]", VECTORS[0][1]], ...VECTORS].map(([word, vector], at) => [word, [...vector, 1, at]]),
    ),
    unkVector: Array(25).fill(0),
  });

  test.each([
    ["GloVe", GLOVE],
    ["word2vec", `${VECTORS.length} 24\r\n${GLOVE.replaceAll("\n", " \r\n")}`],
    ["gzipped", gzipSync(GLOVE)],
    ["wink", wink],
  ])("%s vectors give the first words and the wanted ones", async (_, content) => {
    const vectors = await readVectors(scratchFile(content), 2, new Set(["album", "missing"]));
    expect([...vectors.keys()]).toEqual([FILLER[0], FILLER[1], "album"]);
    expect(vectors.get("album").vector).toEqual(language.vectors.get("album").vector);
  });

  test.each([
    ["a 1 2\nb 1\n", "line 2: expected a word and 2 numbers"],
    ["2 3\nword \x01\x02\x03\n", "a binary one will not do"],
    ["", "holds no word vectors"],
  ])("the vectors %j are refused", async (content, message) => {
    await expect(readVectors(scratchFile(content), 9, new Set())).rejects.toThrow(message);
  });

  test.each([
    ["a.jsonl", '{"text":"a, b","label":["x",7]}\n{"text":"c","label":"None"}\n{"text":"d","label":null}'],
    ["a.json", '[{"Comment":"a, b","topic":"x|7"},{"text":"c","label":[]},{"text":"d"}]'],
    ["a.csv", '\ufeffCategory,Comment\r\n x ; 7,"a, b"\r\nother,c\r\n,d\r\n'],
  ])("labels are read from %s", async (name, content) => {
    expect(await readTopicLabels(scratchFile(content, name))).toEqual({
      labels: [
        { text: "a, b", topics: ["x", "7"] },
        { text: "c", topics: [] },
      ],
      unlabelled: ["d"],
    });
  });

  test.each([
    ["a.json", '{"tickets": "ticket, presale, sold out",\n "album": ["album", "tracklist"]}'],
    ["a.json", JSON.stringify({ topics: taxonomy }, null, 2)],
    ["a.jsonl", taxonomy.map((topic) => JSON.stringify(topic)).join("\n")],
    ["a.csv", 'Topic,Keywords\ntickets,"ticket, presale, sold out"\nalbum,album;tracklist'],
  ])("a taxonomy is read from %s", async (name, content) => {
    expect(await readTaxonomy(scratchFile(content, name))).toEqual(taxonomy);
  });

  test("a bad record is named by its line", async () => {
    const labels = scratchFile('{"text":"a","label":"x"}\n{"text":"b","label":{}}');
    await expect(readTopicLabels(labels)).rejects.toThrow("line 2: label: expected text");
    await expect(readTaxonomy(scratchFile('{"a":"b c d e f g h"}'))).rejects.toThrow("put commas between terms");
  });

  test("the shipped taxonomy finds its topics by their terms, whatever the vectors", async () => {
    const music = idsBy(train({ taxonomy: await readTaxonomy(taxonomyPath("music")) }));
    const texts = ["Ticketmaster crashed", "when is the new album out", "they got divorced"];
    expect(texts.map((text) => music(text)[0])).toEqual(["tickets", "new-album", "private-life"]);
  });
});
