import { describe, expect, test } from "vitest";
import { RELATION_NAMES, ROLE_NAMES, readSyntax, TAG_NAMES } from "../../shared/core/disambiguate/syntax/syntax.ts";
import { Tokenizer } from "../../shared/core/text/tokenize.ts";

/** Reads the spot that is in square brackets. */
function read(marked) {
  const start = marked.indexOf("[");
  const end = marked.indexOf("]") - 1;
  const tokens = new Tokenizer().comment(marked.replace(/[[\]]/g, ""));
  const all = Array.from({ length: tokens.count }, (_, token) => token);
  const first = all.filter((token) => tokens.starts[token] < start).length;
  const last = all.filter((token) => tokens.ends[token] <= end).length - 1;
  const syntax = readSyntax(tokens, first, last);
  const related = all.filter((token) => syntax.relation(token));
  return {
    tags: [syntax.before, syntax.first, syntax.last, syntax.after].map((tag) => TAG_NAMES[tag]).join(" "),
    role: ROLE_NAMES[syntax.role],
    relations: related.map((token) => `${tokens.word(token)}:${RELATION_NAMES[syntax.relation(token)]}`).join(" "),
  };
}

describe("relations and roles", () => {
  test.each([
    ["[Smile] is awesome", "subject", "awesome:subject"],
    ["[Smile] isn't bad", "subject", "bad:subject"],
    ["[Smile] sounds great", "subject", "great:subject"],
    ["[Smile] is my favourite song", "subject", "favourite:subject song:subject"],
    ["[Smile] is one of the best", "subject", "best:subject"],
    ["[Adele]'s the best", "subject", "best:subject"],
    ["[Muse] rocks", "subject", "rocks:subject"],
    ["[Muse] never disappoints", "subject", "disappoints:subject"],
    ["I think [Smile] is overrated", "subject", "overrated:subject"],
    ["my favourite song is [Smile]", "predicate", "favourite:subject song:subject"],
    ["loved [Smile]", "object", "loved:object"],
    ["LOVE [SMILE]", "object", "love:object"],
    ["I'm loving [Smile]", "object", "loving:object"],
    ["i dont really like [the fear]", "object", "like:object"],
    ["I love that song [Smile]", "object", "love:object song:apposition"],
    ["I love [÷] so much", "object", "love:object"],
    ["[!!!] are great", "subject", "great:subject"],
    ["keep your [smile] on", "object", "keep:object"],
    ["listening to [Smile]", "prepositional", "listening:object"],
    ["a song by [Muse]", "prepositional", "song:modifier"],
    ["the amazing [Smile]", "none", "amazing:modifier"],
    ["your new album [Smile]", "none", "new:modifier album:apposition"],
    ['the album, "[Smile]"', "none", "album:apposition"],
    ["[Smile] - a great song", "none", "great:modifier song:apposition"],
    ["the [Muse] album", "attribute", "album:compound"],
    ["[Muse] fans are nuts", "attribute", "fans:compound"],
    ["[Adele]'s new album", "attribute", "album:modifier"],
    ["you [smile] a lot", "none", ""],
    ["I want to [smile]", "none", ""],
    ["Loved. [Smile]. Is awesome", "none", ""],
  ])("%s", (text, role, relations) => {
    expect(read(text)).toMatchObject({ role, relations });
  });
});

describe("parts of speech", () => {
  test.each([
    ["i hate [the fear] so much", "VERB DET NOUN ADV"],
    ["you [smile] a lot", "PRON VERB VERB DET"],
    ["Great. [Smile]! Thanks", "NONE NOUN NOUN NONE"],
    ["the album, [Smile], is out", "NOUN NOUN NOUN AUX"],
    ["love [÷]", "NOUN SYM SYM NONE"],
    ["[I'm]", "NONE PRON AUX NONE"],
    ["[we’ll]", "NONE PRON AUX NONE"],
    ["[it's]", "NONE PRON AUX NONE"],
    ["[Blorvex] blorvexed", "NONE PROPN PROPN VERB"],
    ["[blorvexly] 1975", "NONE ADV ADV NUM"],
    ["[constructor] valueOf", "NONE NOUN NOUN NOUN"],
  ])("%s", (text, tags) => {
    expect(read(text).tags).toBe(tags);
  });

  test("a very long word or name is read like a short one", () => {
    expect(read(`loved [${"ha".repeat(100_000)}] today`)).toEqual(read("loved [blorvex] today"));
    expect(read(`loved [the ${"old ".repeat(500)}song] today`)).toEqual(read("loved [the old old song] today"));
  });
});
