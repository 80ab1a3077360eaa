import { describe, expect, test } from "vitest";
import { forestScore } from "../../shared/core/disambiguate/forest.ts";
import { readLabelled } from "../../shared/learn/evaluate/labels.ts";
import { calibrationError, summarise } from "../../shared/learn/evaluate/report.ts";
import { compare, score } from "../../shared/learn/evaluate/score.ts";
import { seededRandom } from "../../shared/learn/logistic.ts";
import { Binned, boost } from "../../shared/learn/train/boost.ts";
import { FOLDS, foldsByPage } from "../../shared/learn/train/lessons.ts";
import { foldSvm, withSvm } from "../../shared/learn/train/libsvm.ts";

describe("the SVM as a weight vector", () => {
  test.each([true, false])("gives libsvm's own labels, when the first sample is %s", async (firstLabel) => {
    const random = seededRandom(7);
    const draw = () => Array.from({ length: 12 }, () => (random() < 0.4 ? 0 : random() * 2 - 1));
    const rows = Array.from({ length: 300 }, draw);
    const labels = rows.map((row, at) => (at === 0 ? firstLabel : row[0] - 2 * row[5] + row[11] + random() > 0.8));
    await withSvm(rows, labels, 1, (svm) => {
      const { weights, bias } = foldSvm(svm.serializeModel(), 12);
      const unseen = Array.from({ length: 500 }, draw);
      const folded = unseen.map((row) => Math.sign(row.reduce((sum, value, at) => sum + value * weights[at], bias)));
      expect(folded).toEqual(unseen.map((row) => svm.predictOne(row)));
      expect(new Set(folded).size).toBe(2);
    });
  });

  test("leaves no handler of libsvm's behind, and fetch in place", async () => {
    const handlers = process.listeners("unhandledRejection");
    await withSvm([[0], [1]], [false, true], 1, () => {});
    expect(process.listeners("unhandledRejection")).toEqual(handlers);
    expect(typeof fetch).toBe("function");
  });
});

describe("boosted trees", () => {
  const random = seededRandom(3);
  const samples = Array.from({ length: 2000 }, (_, at) => {
    const row = Float32Array.of(random(), random(), random());
    return { row, label: row[0] > 0.5 && row[1] < 0.5, weight: 1, fold: at % 2 };
  });
  const settings = { features: [0, 1, 2], trends: [0, 0, 0], trees: 48, rate: 0.2, seed: 1 };

  test("score rows that they did not see", () => {
    const forest = boost(new Binned(samples, settings.features), 1, settings);
    const unseen = samples.filter(({ fold }) => fold === 1);
    const right = unseen.filter(({ row, label }) => forestScore(forest, row, 0) > 0 === label);
    expect(right.length / unseen.length).toBeGreaterThan(0.96);
  });

  test("learn nothing from the fold that is held out", () => {
    const flipped = samples.map((sample) => (sample.fold === 1 ? { ...sample, label: !sample.label } : sample));
    const [a, b] = [samples, flipped].map((each) => boost(new Binned(each, settings.features), 1, settings));
    expect(a).toEqual(b);
  });
});

test("a page's comments all fall in one fold", () => {
  const comments = Array.from({ length: 200 }, (_, at) => ({ text: `${at}`, about: `page ${at % 11}`, mentions: [] }));
  const folds = foldsByPage(comments);
  expect(folds.every((fold, at) => fold === folds[at % 11])).toBe(true);
  expect(new Set(folds).size).toBe(FOLDS);
});

describe("scoring", () => {
  const span = (start, entity, type = "track", confidence = 0.9) => ({
    start,
    end: start + 4,
    entity,
    type,
    confidence,
  });
  const comment = {
    text: "x".repeat(60),
    mentions: [span(0, "a"), span(10, "b"), span(20, null), span(50, "e")],
    ignore: [{ start: 30, end: 34 }],
  };
  const found = [span(2, "a"), span(3, "a"), span(10, "c"), span(20, "d"), span(30, "d"), span(40, "d")];

  test("linked: overlap and entity, each label once, unlisted and ignored spans neither way", () => {
    expect(score([compare(comment, found)])).toEqual({ precision: 25, recall: 33.3, f1: 28.6, mentions: 3 });
  });

  test("named: overlap and type, over all labels", () => {
    expect(score([compare(comment, found, "named")])).toEqual({ precision: 60, recall: 75, f1: 66.7, mentions: 4 });
  });

  test("errors are told apart by kind", () => {
    const { errors, candidateRecall } = summarise([{ comment, found, candidates: [span(0, "a"), span(50, "e")] }]);
    expect(errors).toEqual({
      "not a mention": 2,
      "wrong type": 0,
      "wrong entity": 1,
      "too unsure": 1,
      "no candidate": 0,
    });
    expect(candidateRecall).toBe(66.7);
  });

  test("calibration error is the gap between confidence and the share that is right", () => {
    const right = [span(0, "a", "track", 0.75), span(0, "a", "track", 0.25)];
    const wrong = [span(0, "a", "track", 0.75), span(0, "a", "track", 0.25)];
    expect(calibrationError([{ comment, right, wrong, missed: [] }])).toBe(0.25);
  });
});

test("a label whose span does not fit its text is refused", () => {
  const mentions = [{ start: 2, end: 7, surface: "Adele", type: "artist", entity: "a" }];
  expect(() => readLabelled({ text: "🔥 Adele", mentions })).toThrow(/UTF-16/);
  expect(readLabelled({ text: "a Adele", mentions }).mentions).toEqual(mentions);
});
