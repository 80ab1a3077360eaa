import * as fc from "fast-check";
import { expect, test } from "vitest";
import { highHash, joinHigh, joinLow, lowHash } from "../../shared/core/text/hash.ts";
import { findHidden, isHidden } from "../../shared/core/text/hidden.ts";
import { foldWords, Tokenizer } from "../../shared/core/text/tokenize.ts";
import { awkwardText, check, joined, wordOf } from "../support/arbitraries.ts";

const tokenizer = new Tokenizer();

const listed = (tokens) =>
  Array.from({ length: tokens.count }, (_, at) => ({
    word: tokens.word(at),
    start: tokens.starts[at],
    end: tokens.ends[at],
    hashes: [tokens.highs[at], tokens.lows[at]],
    shape: tokens.shapes[at],
    gap: tokens.gaps[at],
    sentence: tokens.sentences[at],
  }));

test("tokens and markup lie in order within the text, never overlap, and never split a character", async () => {
  await check(
    fc.property(awkwardText, (text) => {
      const tokens = tokenizer.comment(text);
      const [words, hidden] = [listed(tokens), [...tokens.hidden]];
      const byStart = (a, b) => a.start - b.start;
      expect([words.toSorted(byStart), hidden.toSorted(byStart)]).toEqual([words, hidden]);
      let reached = 0;
      for (const { start, end } of [...words, ...hidden].sort(byStart)) {
        expect(reached <= start && start < end && end <= text.length).toBe(true);
        expect(text.codePointAt(start - 1) > 0xffff || text.codePointAt(end - 1) > 0xffff).toBe(false);
        reached = end;
      }
    }),
    2000,
  );
});

test("a token's hashes are those of its folded word", async () => {
  await check(
    fc.property(awkwardText, (text) => {
      const tokens = listed(tokenizer.comment(text));
      expect(tokens.map(({ hashes }) => hashes)).toEqual(tokens.map(({ word }) => [highHash(word), lowHash(word)]));
      expect(tokens.map(({ word }) => word)).not.toContain("");
    }),
  );
});

test("the hashes of joined words follow from the words' own", async () => {
  await check(
    fc.property(fc.string(), fc.string({ maxLength: 255, size: "max" }), (text, word) => {
      expect(joinHigh(highHash(text), highHash(word), word.length)).toBe(highHash(text + word));
      expect(joinLow(lowHash(text), lowHash(word), word.length)).toBe(lowHash(text + word));
    }),
    100,
  );
});

test("a used tokenizer reads as a new one does, also when its arrays must grow", async () => {
  await check(
    fc.property(joined(awkwardText, 20), awkwardText, (before, text) => {
      expect(listed(tokenizer.comment(before))).toEqual(listed(new Tokenizer().comment(before)));
      expect(listed(tokenizer.comment(text))).toEqual(listed(new Tokenizer().comment(text)));
    }),
    100,
  );
});

test("isHidden agrees with a scan of the markup", async () => {
  await check(
    fc.property(awkwardText, fc.nat(120), (text, offset) => {
      const hidden = findHidden(text);
      expect(isHidden(hidden, offset)).toBe(hidden.some(({ start, end }) => start <= offset && offset < end));
    }),
  );
});

const shifted = (letter, to) => String.fromCodePoint(letter.charCodeAt(0) - 97 + to);
const DISGUISES = {
  capitals: (letter) => letter.toUpperCase(),
  "combining accents": (letter) => `${letter}\u0301`,
  "composed accents": (letter) => `${letter}\u0308`.normalize("NFC"),
  "full-width forms": (letter) => shifted(letter, 0xff41),
  "bold forms": (letter) => shifted(letter, 0x1d400),
  "invisible characters": (letter) => `${letter}\u200b`,
  "HTML entities": (letter) => `&#${letter.charCodeAt(0)};`,
};

test.each(Object.entries(DISGUISES))("%s change no word", async (_, disguise) => {
  const phrase = joined(wordOf("abeinosuz", 1, 6), 5, " ");
  await check(
    fc.property(phrase, fc.func(fc.boolean()), (text, chosen) => {
      const disguised = text.replace(/[a-z]/g, (letter, at) => (chosen(at) ? disguise(letter) : letter));
      expect(foldWords(disguised)).toEqual(text.match(/\S+/g) ?? []);
    }),
    100,
  );
});

test("every letter of Unicode folds as its other case and its decomposed form do", () => {
  const letters = (text) => foldWords(text).join("");
  const unlike = [];
  for (let code = 0; code < 0x20000; code++) {
    const char = String.fromCodePoint(code);
    if (!/\p{L}/u.test(char)) continue;
    const forms = [char.toLowerCase(), char.normalize("NFD")];
    if (forms.some((form) => letters(form) !== letters(char))) unlike.push(char);
  }
  expect(unlike.slice(0, 40)).toEqual([]);
});
