import { describe, expect, test } from "vitest";
import { FORM, NO_NAME } from "../../shared/core/spot/dictionary.ts";
import { KINDS, kindOf } from "../../shared/core/spot/form.ts";
import { Respeller } from "../../shared/core/spot/readings.ts";
import { Spotter } from "../../shared/core/spot/spotter.ts";
import { Tokenizer } from "../../shared/core/text/tokenize.ts";
import { artist, compile, domain, track } from "../support/catalogs.ts";

const ARTISTS = [
  "The Rolling Stones",
  "Red Hot Chili Peppers",
  "Florence + the Machine",
  "Twenty One Pilots",
  "Bruce Springsteen",
  "Maroon 5",
  "Muse",
  "Metallica",
  "Rihanna",
];
const TITLES = [
  "Origin of Symmetry",
  "Street Spirit (Fade Out)",
  "Interstellar: Original Soundtrack",
  "Mellon Collie and the Infinite Sadness",
  "Livin' on a Prayer",
  "Nothing Compares 2 U",
  "Someone like You",
  "Umbrella",
  "÷",
  "A ".repeat(30).trim(),
];
const compiled = await compile(
  [
    ...ARTISTS.map((name) => artist(name, name, {}, { popularity: 0.9 })),
    ...TITLES.map((name) => track(name, name, "Muse")),
  ],
  domain,
);
const { catalog, dictionary, usage } = compiled;

function meanings(name) {
  const found = [];
  for (let posting = name; posting !== NO_NAME; posting = dictionary.next(posting)) {
    found.push([catalog.name(dictionary.postings[posting]), KINDS[kindOf(dictionary.postings[posting + FORM])]]);
  }
  return found;
}

describe("derived aliases", () => {
  test.each([
    ["rolling stones", "The Rolling Stones", "trimmed"],
    ["Street Spirit", "Street Spirit (Fade Out)", "trimmed"],
    ["Interstellar", "Interstellar: Original Soundtrack", "trimmed"],
    ["Fade Out", "Street Spirit (Fade Out)", "bracket"],
    ["Florence and the Machine", "Florence + the Machine", "variant"],
    ["Maroon Five", "Maroon 5", "variant"],
    ["Living on a Prayer", "Livin' on a Prayer", "variant"],
    ["Nothing Compares to You", "Nothing Compares 2 U", "variant"],
    ["divide", "÷", "variant"],
    ["Bruce", "Bruce Springsteen", "first word"],
    ["Springsteen", "Bruce Springsteen", "last word"],
    ["Mellon Collie", "Mellon Collie and the Infinite Sadness", "opening"],
    ["Chili Peppers", "Red Hot Chili Peppers", "closing"],
    ["RHCP", "Red Hot Chili Peppers", "initials"],
    ["OoS", "Origin of Symmetry", "initials"],
    ["TOP", "Twenty One Pilots", "initials"],
  ])("%s stands for %s (%s)", (alias, name, kind) => {
    expect(meanings(dictionary.find(alias))).toEqual([[name, kind]]);
  });

  test.each(["the", "of", "you", "someone", "like you", "and the", "on a"])("%j stands for nothing", (words) => {
    expect(meanings(dictionary.find(words))).toEqual([]);
  });
});

describe("respellings", () => {
  const respeller = new Respeller(domain.language, usage, compiled.index.words);

  function spot(text) {
    const tokens = new Tokenizer().comment(text);
    const words = Array.from({ length: tokens.count }, (_, token) => ({
      readings: respeller.read(tokens.word(token), usage.ofTokens(tokens, token, token)),
    }));
    return new Spotter(dictionary).spot(tokens, words);
  }

  /** The names that the whole text may spell. */
  function spelt(text) {
    const { count, starts, ends, names } = spot(text);
    const whole = names.subarray(0, count).filter((_, at) => ends[at] - starts[at] === text.length);
    return [...new Set([...whole].flatMap(meanings).map(([name]) => name))];
  }

  test.each([
    ["someone like u", "Someone like You"],
    ["umbrellllaaaa", "Umbrella"],
    ["metallicas", "Metallica"],
    ["rihana", "Rihanna"],
    ["metalika", "Metallica"],
    ["red hot chili pepers", "Red Hot Chili Peppers"],
    ["red hot chilli peppers", "Red Hot Chili Peppers"],
  ])("%s may spell %s", (text, name) => {
    expect(spelt(text)).toEqual([name]);
  });

  test("the readings of a repeated word do not multiply", () => {
    expect(spot("aaa ".repeat(20)).count).toBeLessThan(1000);
  });

  test.each(["must", "mouse", "music", "abuse", "stores", "brace"])("the ordinary word %s is not corrected", (word) => {
    expect(spelt(word)).toEqual([]);
  });
});
