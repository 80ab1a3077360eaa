import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Lattice } from "../../shared/core/discover/generate/lattice.ts";
import { PitmanYor } from "../../shared/core/discover/generate/pitman-yor.ts";
import { placeOf, Story } from "../../shared/core/discover/generate/story.ts";
import { induce, plainToken } from "../../shared/learn/generate/induce.ts";
import { seededRandom } from "../../shared/learn/logistic.ts";

const SEEDED = { seed: 1, numRuns: 40 };
const [LABELS, LONGEST] = [3, 3];
const read = (text) => text.split(" ").map((word) => plainToken(word));
const sentence = fc
  .array(fc.constantFrom("we", "saw", "Ana", "Lee", "in", "Rome", "7"), { minLength: 1, maxLength: 5 })
  .map((words) => read(words.join(" ")));

function taught() {
  const story = new Story(LABELS);
  story.observeEntry(read("Ana Lee"), 1);
  story.observeEntry(read("Rome"), 2);
  story.observe(read("we saw Lee in Oslo"), [
    { first: 2, last: 2, label: 1 },
    { first: 4, last: 4, label: 2 },
  ]);
  return story;
}

/** Every tagging, with its chance as a plain product. */
function* taggings(story, tokens, first = 0, before = LABELS) {
  if (first === tokens.length) yield { segments: [], chance: 1 };
  for (let label = 0; label < LABELS; label++) {
    for (let last = first; last < Math.min(tokens.length, first + (label === 0 ? 1 : LONGEST)); last++) {
      let chance = story.openingChance(tokens, first, before, label, story.labelChance(before, label));
      let words = 1;
      for (let at = first; at <= last; at++) {
        const word = story.wordChance(tokens[at], label);
        words *= label === 0 ? word : story.placedChance(tokens[at], label, placeOf(at, first, last), word);
        if (at > first) chance *= story.innerLookChance(tokens, at, label);
      }
      chance *=
        label === 0
          ? story.ordinaryChance(tokens, first, before, words)
          : story.nameChance(tokens, first, last, label, words);
      for (const rest of taggings(story, tokens, last + 1, label))
        yield { segments: [{ first, last, label }, ...rest.segments], chance: chance * rest.chance };
    }
  }
}

test("a process's chances sum to one, whatever it has observed", async () => {
  await fc.assert(
    fc.property(fc.array(fc.nat(4)), (draws) => {
      const counts = new PitmanYor();
      for (const draw of draws) if (counts.observe(1, draw, 1)) counts.observe(2, draw, 1);
      const chances = [0, 1, 2, 3, 4].map((outcome) => counts.chance(1, outcome, counts.chance(2, outcome, 0.2)));
      expect(chances.reduce((sum, chance) => sum + chance)).toBeCloseTo(1, 9);
    }),
    SEEDED,
  );
});

test("the lattice gives each segment the chance that listing every tagging does", async () => {
  const story = taught();
  await fc.assert(
    fc.property(sentence, (tokens) => {
      const all = [...taggings(story, tokens)];
      const total = all.reduce((sum, { chance }) => sum + chance, 0);
      const lattice = new Lattice(story, tokens, LONGEST);
      const uses = all.flatMap(({ segments, chance }) => segments.map((segment) => ({ ...segment, chance })));
      for (const some of Map.groupBy(uses, ({ first, last, label }) => `${first} ${last} ${label}`).values()) {
        const { first, last, label } = some[0];
        expect(lattice.chance(first, last, label)).toBeCloseTo(
          some.reduce((sum, { chance }) => sum + chance, 0) / total,
          9,
        );
      }
    }),
    SEEDED,
  );
});

test("names are sampled as often as their chances say", () => {
  const lattice = new Lattice(taught(), read("Eva Bern met Ida Rose"), LONGEST);
  const random = seededRandom(1);
  const drawn = Array.from({ length: 5000 }, () => lattice.sample(random)).flat();
  const groups = Map.groupBy(drawn, (name) => JSON.stringify(name));
  expect(groups.size).toBeGreaterThan(3);
  for (const [{ first, last, label }, ...rest] of groups.values())
    expect(Math.abs((rest.length + 1) / 5000 - lattice.chance(first, last, label))).toBeLessThan(0.03);
});

test("sentences that are taken back, in any order, leave no trace", async () => {
  await fc.assert(
    fc.property(fc.array(sentence, { maxLength: 12 }), (sentences) => {
      const story = taught();
      const random = seededRandom(1);
      const names = sentences.map((tokens) => new Lattice(story, tokens, LONGEST).sample(random));
      for (const change of [1, -1])
        for (const [at, tokens] of sentences.entries()) story.observe(tokens, names[at], change);
      expect(story.counts.store()).toEqual(taught().counts.store());
    }),
    SEEDED,
  );
});

test("with no labelled sentence, catalog entries teach how each type is spelled", () => {
  const story = new Story(LABELS);
  for (const name of ["Karlsson", "Eriksson", "Nilsson", "Larsson"]) story.observeEntry(read(name), 1);
  for (const name of ["Hamburg", "Freiburg", "Salzburg", "Marburg"]) story.observeEntry(read(name), 2);
  const raw = ["we met Nilsson in Hamburg", "we met Larsson in Marburg", "they met in Salzburg"].map((text) =>
    read(text).map((token) => ({ ...token, labels: token.look === 0 ? 1 : undefined })),
  );
  induce(story, raw, { longest: LONGEST, sweeps: 3, random: seededRandom(1) });
  const lattice = new Lattice(story, read("they met Olsson in Duisburg"), LONGEST);
  expect(lattice.chance(2, 2, 1)).toBeGreaterThan(0.9);
  expect(lattice.chance(4, 4, 2)).toBeGreaterThan(0.9);
});

test("a long run of unheard-of words keeps its chances finite", () => {
  const tokens = read(
    Array.from({ length: 300 }, (_, at) => `Ж${String.fromCharCode(0x4e00 + at).repeat(30)}`).join(" "),
  );
  const lattice = new Lattice(taught(), tokens, 8);
  for (const at of tokens.keys()) expect(lattice.chance(at, at, 1)).toBeLessThanOrEqual(1 + 1e-9);
});
