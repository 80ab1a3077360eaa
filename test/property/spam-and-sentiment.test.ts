import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { SentimentReader } from "../../shared/core/annotate/sentiment/sentiment.ts";
import { SpamFilter } from "../../shared/core/annotate/spam/spam.ts";
import { Tokenizer } from "../../shared/core/text/tokenize.ts";
import { readCommon } from "../../shared/learn/data-folder.ts";
import { parseMarked } from "../../shared/learn/sentiment/sentiment.ts";

const SETTINGS = { seed: 5, numRuns: 500 };
const reader = new SentimentReader(JSON.parse(readCommon("sentiment.json")));
const filter = new SpamFilter(JSON.parse(readCommon("spam.json")));
const tokenizer = new Tokenizer();

const WORDS = "love hate not than is and but cover my check out , . ? ! \n 😍 🤮 >> :) com http://a.example/b".split(
  " ",
);
const piece = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom(...WORDS) },
  { weight: 1, arbitrary: fc.string({ unit: "grapheme", minLength: 1, maxLength: 4 }) },
);

/** Any pieces of text, any of which may be a mention. */
const comment = fc
  .array(fc.tuple(piece, fc.boolean(), fc.constantFrom(" ", " ", "")), { maxLength: 30 })
  .map((pieces) => {
    let text = "";
    const mentions = [];
    for (const [word, isMention, space] of pieces) {
      if (isMention) mentions.push({ start: text.length, end: text.length + word.length });
      text += word + space;
    }
    return { text, mentions };
  });

const read = ({ text, mentions }) => reader.toward(tokenizer.comment(text), mentions);
const score = ({ text }) => filter.score(tokenizer.comment(text));

describe("spam and sentiment", () => {
  it("answer for any comment, whatever came before it", async () => {
    const property = fc.property(comment, comment, (one, other) => {
      const answers = [read(one), score(one)];
      expect(answers[0]).toHaveLength(one.mentions.length);
      expect(answers[1]).toSatisfy((value) => value >= 0 && value <= 1);
      read(other);
      score(other);
      expect([read(one), score(one)]).toEqual(answers);
    });
    await fc.assert(property, SETTINGS);
  });

  it("give a title's own words no say", async () => {
    const words = fc.array(fc.constantFrom("love", "hate", "not", "is", "and", "awful", "table"), { maxLength: 6 });
    const title = fc.constantFrom("Bad Romance", "Perfect Day", "Not Afraid", "Hate Me", "Love Story");
    const property = fc.property(words, title, words, (before, name, after) => {
      const around = (inner) => parseMarked([...before, `[=${inner}]`, ...after].join(" "));
      expect(read(around(name))).toEqual(read(around("Paper Planes")));
    });
    await fc.assert(property, SETTINGS);
  });

  it("tell praise from scorn in one sentence, in either order", async () => {
    const forms = (sign, verbs, adjectives) =>
      fc.tuple(fc.constantFrom(...verbs), fc.constantFrom(...adjectives), fc.nat(3)).map(([verb, adjective, form]) => {
        const name = `[${sign}Paper Planes]`;
        return [`${verb} ${name}`, `I ${verb} ${name}`, `${name} is ${adjective}`, `${name} was so ${adjective}`][form];
      });
    const praise = forms("+", ["love", "adore", "enjoyed"], ["amazing", "sick", "beautiful", "flawless"]);
    const scorn = forms("-", ["hate", "despise", "can't stand"], ["awful", "overrated", "boring", "rubbish"]);
    const link = fc.constantFrom(", ", " but ", ". ", " and ", "\n");
    const property = fc.property(praise, scorn, link, fc.boolean(), (one, other, between, swap) => {
      const marked = parseMarked((swap ? [other, one] : [one, other]).join(between));
      expect(read(marked)).toEqual(marked.mentions.map(({ sentiment }) => sentiment));
    });
    await fc.assert(property, SETTINGS);
  });
});
