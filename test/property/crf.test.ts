import * as fc from "fast-check";
import { expect, test } from "vitest";
import { marginals, viterbi } from "../../shared/core/discover/crf/chain.ts";
import { Crf } from "../../shared/core/discover/crf/crf.ts";
import { labelsOf, SCHEMES, toLabels, toSpans } from "../../shared/core/discover/crf/spans.ts";
import { scoreSpans } from "../../shared/learn/crf/score.ts";
import { trainCrf } from "../../shared/learn/crf/train.ts";
import { check } from "../support/arbitraries.ts";

const numbers = (length) => fc.array(fc.integer({ min: -40, max: 40 }), { minLength: length, maxLength: length });

/** A CRF with random weights, and the chain of a sequence in which each token has a feature of its own. */
const cases = fc
  .tuple(fc.constantFrom(...SCHEMES, undefined), fc.integer({ min: 1, max: 4 }))
  .chain(([scheme, length]) => {
    const labels = labelsOf(scheme === "BILOU" ? ["a"] : ["a", "b"], scheme ?? "BIO");
    return fc.tuple(numbers(length * labels.length), numbers((labels.length + 1) ** 2)).map(([weights, steps]) => {
      const features = Array.from({ length }, (_, at) => `f${at}`);
      const transitions = steps.map((step) => step / 10);
      const crf = new Crf({ labels, scheme, features, weights: Float32Array.from(weights), transitions });
      return { crf, scheme, length, chain: crf.chain(features.map((name) => [[name, 0.1], "unseen"])) };
    });
  });

function everyPath({ size, states, transitions }) {
  let paths = [[]];
  for (let at = 0; at < states.length; at += size) {
    paths = paths.flatMap((path) => Array.from({ length: size }, (_, label) => [...path, label]));
  }
  const scored = paths.map((path) => {
    const steps = [...path, size].map((to, at) => (path[at - 1] ?? size) * (size + 1) + to);
    const cells = path.map((label, at) => at * size + label);
    const score = sum(steps.map((step) => transitions[step])) + sum(cells.map((cell) => states[cell]));
    return { path, steps, cells, score };
  });
  const total = sum(scored.map(({ score }) => Math.exp(score)));
  return { total, paths: scored.map((path) => ({ ...path, chance: Math.exp(path.score) / total })) };
}

const sum = (values) => values.reduce((total, value) => total + value, 0);
const near = (values) => values.map((value) => expect.closeTo(value, 8));

test("Viterbi and forward-backward agree with trying every path", async () => {
  await check(
    fc.property(cases, ({ chain }) => {
      const { total, paths } = everyPath(chain);
      const best = viterbi(chain).join();
      expect(paths.find(({ path }) => path.join() === best).score).toBeCloseTo(Math.max(...paths.map((p) => p.score)));
      const states = Array.from(chain.states, () => 0);
      const transitions = Array.from(chain.transitions, () => 0);
      for (const { cells, steps, chance } of paths) {
        for (const cell of cells) states[cell] += chance;
        for (const step of steps) transitions[step] += chance;
      }
      const found = marginals(chain);
      expect(found.logSum).toBeCloseTo(Math.log(total), 8);
      expect([...found.states, ...found.transitions]).toEqual(near([...states, ...transitions]));
    }),
  );
});

test("a span's chance is that of all the paths that spell it, and the best path is well formed", async () => {
  await check(
    fc.property(cases, fc.nat(), fc.nat(), ({ crf, scheme, length, chain }, from, size) => {
      fc.pre(scheme !== undefined);
      const start = from % length;
      const end = start + 1 + (size % (length - start));
      const spelling = everyPath(chain).paths.filter(({ path }) =>
        toSpans(path.map((label) => crf.labels[label])).some(
          (s) => s.start === start && s.end === end && s.type === "a",
        ),
      );
      expect(crf.spanChances(chain)({ start, end, type: "a" })).toBeCloseTo(sum(spelling.map((p) => p.chance)), 8);
      expect(toLabels(crf.spans(chain), length, scheme)).toEqual(crf.tag(chain));
    }),
  );
});

test("a long sequence of large scores does not overflow", () => {
  const states = Float64Array.from({ length: 20_000 }, (_, at) => (at % 2) * 900);
  const found = marginals({ size: 2, states, transitions: new Float64Array(9) });
  expect([found.logSum, found.states[9_999]]).toEqual([9_000_000, 1]);
});

const read = (text) => text.split(" ").map((word, at, words) => [`word=${word}`, `before=${words[at - 1]}`]);
const example = (text, labels) => ({
  features: read(text),
  labels: labels.split(" ").map((label) => (label === "?" ? null : label)),
});
const EXAMPLES = [
  example("fly to rome now", "O O U-city O"),
  example("go to oslo", "O O U-city"),
  example("ride to new york now", "O O B-city ? O"),
  example("go now", "O O"),
];

test("training is seeded, learns from partial labels, and survives being stored", () => {
  const settings = { scheme: "BILOU", passes: 40, dropout: 0.1 };
  const stored = JSON.stringify(trainCrf(EXAMPLES, settings));
  expect(JSON.stringify(trainCrf(EXAMPLES.values(), settings))).toBe(stored);
  const crf = Crf.read(JSON.parse(stored));
  expect(crf.spans(crf.chain(read("fly to paris now")))).toMatchObject([{ start: 2, end: 3, type: "city" }]);
  expect(crf.tag(crf.chain(read("go to new york")))).toEqual(["O", "O", "B-city", "L-city"]);
  expect(crf.spans(crf.chain([]))).toEqual([]);
  expect(() => Crf.read({ ...JSON.parse(stored), format: 2 })).toThrow(/format 2/);
  expect(() => Crf.read({ ...JSON.parse(stored), features: [] })).toThrow(/damaged/);
});

test("labels that spell no spans are refused", () => {
  expect(() => trainCrf([example("a b", "O I-city")], { scheme: "BIO" })).toThrow(/do not spell spans/);
  expect(() => trainCrf([example("a b", "O U-city")], { scheme: "BIO" })).toThrow(/do not spell spans/);
  expect(() => trainCrf([example("a b", "O")])).toThrow(/2 tokens have 1 labels/);
  expect(() => trainCrf([])).toThrow(/no labels/);
});

test("strict scoring asks for the same start, end and type", () => {
  const span = (start, end, type) => ({ start, end, type });
  const scores = scoreSpans(
    [[span(0, 2, "a"), span(3, 4, "b")], [span(0, 1, "a")]],
    [[span(0, 2, "a"), span(3, 4, "c")], [span(0, 2, "a")]],
  );
  expect(scores).toMatchObject({ micro: { f1: 33.3 }, macro: 25, types: { a: { f1: 50 }, b: { recall: 0 } } });
});
