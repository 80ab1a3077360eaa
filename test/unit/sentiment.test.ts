import { describe, expect, it } from "vitest";
import { SentimentReader } from "../../shared/core/annotate/sentiment/sentiment.ts";
import { Tokenizer } from "../../shared/core/text/tokenize.ts";
import { readCommon } from "../../shared/learn/data-folder.ts";
import { f1Scores, holdOutArtists, parseMarked } from "../../shared/learn/sentiment/sentiment.ts";

const model = JSON.parse(readCommon("sentiment.json"));
const reader = new SentimentReader(model);
const tokenizer = new Tokenizer();

const CASES = {
  "each mention has its own": [
    "love [+Smile], hate [-LDN]",
    "hate [-LDN] love [+Smile]",
    "[+Smile] is gorgeous but [-LDN] is dreadful",
    "really enjoyed [+Smile] and [-LDN] was tedious",
    "What a stunning record, I adore every second. Worst track: [-Alfie]",
  ],
  negation: [
    "I don't enjoy [-LDN]",
    "[-LDN] isn't very catchy",
    "[+Smile] is not terrible",
    "I cannot stop playing, [+Smile] never disappoints",
    "not gonna lie [+Smile] is brilliant",
  ],
  "emoji and emoticons": [
    "[+Smile] 🥰",
    "[-LDN] 🤢🤢",
    "[+Smile] 💖 [-LDN] 💩",
    "[+Adele] &lt;3",
    "[=Adele]:Details below",
    "[+Adele] 😭😭😭",
  ],
  slang: [
    "that new [+Kendrick] is sick",
    "I'm sick of [-Drake]",
    "[+Adele] absolutely killed it",
    "I cried when I heard [+Hello]",
    "[+Smile] is a banger",
    "I loooooove [+Smile]",
    "[-LDN] is soooo boooring",
  ],
  "a title's own words": [
    "[=Bad Romance]",
    "they opened with [=I Hate Everything About You]",
    "they opened with [=Perfect]",
    "love [+Bad Romance]",
    "[+Don't] is wonderful",
    "[+Where Is the Love?] is excellent",
    "[-Help!] is awful",
    "[+÷] is superb",
  ],
  lists: [
    "I adore [+Smile], [+LDN], [+Alfie] and [+The Fear]",
    "can't stand [-Smile], [-LDN] or [-Alfie]",
    "[-Smile] & [-LDN] are garbage",
    "Favourites:\n[+Smile]\n[+LDN]\n[+Alfie]",
  ],
  comparisons: [
    "[+Smile] is far better than [-LDN]",
    "[-LDN] isn't as catchy as [+Smile]",
    "prefer [+Smile] over [-LDN]",
    "[+Smile] &gt;&gt;&gt; [-LDN]",
    "[=Scarlet Begonias] > [=Fire on the Mountain]",
  ],
  "feeling that is not the writer's, or not toward the name": [
    "why does everyone hate [=Nickelback]?",
    "my awful [=Nirvana] tattoo",
    "[=Adele] announces a tour",
    "> I hate her 🤮\n\n[=Adele] announces a tour",
  ],
};

describe.each(Object.entries(CASES))("%s", (_, cases) => {
  it.each(cases)("%j", (marked) => {
    const { text, mentions } = parseMarked(marked);
    expect(reader.toward(tokenizer.comment(text), mentions)).toEqual(mentions.map(({ sentiment }) => sentiment));
  });
});

describe("SentimentReader", () => {
  it("gives the polarity of single words", () => {
    const tokens = tokenizer.comment("LOVE awesome banger hate dull table not killed");
    const signs = Array.from({ length: tokens.count }, (_, token) => Math.sign(reader.polarity(tokens, token)));
    expect(signs).toEqual([1, 1, 1, -1, -1, 0, 0, 0]);
  });

  it("reads each of thousands of mentions in one post", () => {
    const { text, mentions } = parseMarked("love [+Smile], hate [-LDN]. ".repeat(2000));
    expect(reader.toward(tokenizer.comment(text), mentions)).toEqual(mentions.map(({ sentiment }) => sentiment));
  });

  it("ships with the word lists that it was trained on", () => {
    expect(model.lists).toEqual(JSON.parse(readCommon("sentiment-words.json")));
  });

  it("refuses a newer or damaged model", () => {
    expect(() => new SentimentReader({ ...model, version: model.version + 1 })).toThrow(/version/);
    expect(() => new SentimentReader({ ...model, weights: { ...model.weights, bytes: "AAAA" } })).toThrow(/weights/);
  });
});

describe("evaluation", () => {
  it("never puts an artist on both sides of a split", () => {
    const comments = Array.from({ length: 60 }, (_, n) => ({ ...parseMarked("[=x]"), about: `artist ${n % 11}` }));
    const splits = holdOutArtists(comments);
    expect(splits.flatMap(({ unseen }) => unseen)).toHaveLength(60);
    for (const { seen, unseen } of splits) {
      expect(seen.filter(({ about }) => unseen.some((other) => other.about === about))).toEqual([]);
    }
  });

  it("averages F1 over the three sentiments", () => {
    const scores = f1Scores([
      { truth: "positive", given: "positive" },
      { truth: "negative", given: "positive" },
      { truth: "neutral", given: "neutral" },
    ]);
    expect(scores.macro).toBeCloseTo((2 / 3 + 0 + 1) / 3);
  });
});
