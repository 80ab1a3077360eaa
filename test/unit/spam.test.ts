import { describe, expect, it } from "vitest";
import { SpamFilter } from "../../shared/core/annotate/spam/spam.ts";
import { Tokenizer } from "../../shared/core/text/tokenize.ts";
import { readCommon } from "../../shared/learn/data-folder.ts";
import { holdOutGroups, judge } from "../../shared/learn/spam/spam.ts";

const model = JSON.parse(readCommon("spam.json"));
const filter = new SpamFilter(model);
const tokenizer = new Tokenizer();
const score = (text) => filter.score(tokenizer.comment(text));

const REVIEW =
  "My first listen left me cold, but the new album has grown on me. The production sounds expensive, the singing is " +
  "warmer than before, and the video for the single is worth a look. Track four is the one to play loud. ";

describe("SpamFilter", () => {
  it.each([
    "hey everyone, come and subscribe to our gaming channel!!",
    "I'm a young rapper, please check out my mixtape",
    "Earn $500 a day from home, register here: http://cash.example.net/?ref=77",
    "Love Adele! Follow me on instagram and I'll follow back",
    "She made me huge profits with crypto, contact her on WhatsApp",
    "free gift cards at prizes . com",
    'Good thread. <a href="http://shop.example.biz/">Order discount watches</a>',
    "ＳＵＢＳＣＲＩＢＥ ＴＯ ＭＹ ＣＨＡＮＮＥＬ",
  ])("marks %j", (text) => {
    expect(score(text)).toBeGreaterThanOrEqual(filter.threshold);
  });

  it.each([
    "",
    "❤️❤️❤️",
    "Smile is my favourite song",
    "You have to hear Smile live https://www.youtube.com/watch?v=0WxDrVUrSvI",
    "https://open.spotify.com/track/0WxDrVUrSvI",
    "[This performance](https://example.com/live) gave me chills",
    'the solo at <a href="http://www.youtube.com/watch?v=0WxDrVUrSvI&amp;t=2m19s">2:19</a> is the best part',
    "check out this song, it's beautiful",
    "Esta canción me recuerda a mi abuela",
    "이 노래 정말 좋아요",
    "> subscribe to my channel\n\nNobody is going to do that.",
  ])("passes %j", (text) => {
    expect(score(text)).toBeLessThan(filter.threshold);
  });

  it("does not drift as an honest review grows", () => {
    for (const times of [1, 5, 50, 500]) expect(score(REVIEW.repeat(times))).toBeLessThan(filter.threshold);
    expect(score(REVIEW.repeat(500))).toBeCloseTo(score(REVIEW.repeat(50)), 2);
  });

  it("ships with the word lists that it was trained on", () => {
    expect(model.lists).toEqual(JSON.parse(readCommon("spam-words.json")));
  });

  it("refuses a newer or damaged model", () => {
    expect(() => new SpamFilter({ ...model, version: model.version + 1 })).toThrow(/version/);
    expect(() => new SpamFilter({ ...model, weights: { ...model.weights, bytes: "AAAA" } })).toThrow(/weights/);
  });
});

describe("evaluation", () => {
  it("keeps a held-out text from training, even where another group repeats it", () => {
    const rows = [
      { text: "Sub to me!\ufeff", label: "spam", group: "a" },
      { text: "sub to me<br />", label: "spam", group: "b" },
      { text: "nice", label: "ham", group: "b" },
    ];
    expect(holdOutGroups(rows)[0]).toEqual({ group: "a", unseen: [rows[0]], seen: [rows[2]] });
  });

  it("computes the Matthews correlation", () => {
    const times = (count, marked, spam) => Array(count).fill({ marked, spam });
    const verdicts = [times(6, true, true), times(2, false, true), times(1, true, false), times(3, false, false)];
    expect(judge(verdicts.flat())).toEqual({ mcc: expect.closeTo(0.478, 3), caught: 0.75, wronged: 0.25 });
  });
});
