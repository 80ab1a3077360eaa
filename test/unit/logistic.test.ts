import { describe, expect, it } from "vitest";
import { logOdds, seededRandom, sigmoid, trainLogistic } from "../../shared/learn/logistic.ts";

describe("trainLogistic", () => {
  const random = seededRandom(7);
  const examples = Array.from({ length: 200 }, (_, index) => {
    const features = Array.from({ length: 4 }, () => Math.floor(random() * 10));
    const values = index % 2 === 0 ? 0.5 : features.map(() => random() * 2);
    return { features, values, label: random() < (features[0] < 5 ? 0.9 : 0.2), weight: 0.5 + random() };
  });

  it("reaches the point where the regularised loss has no slope", () => {
    const cost = 0.5;
    const model = trainLogistic(examples, { size: 10, cost, passes: 100 });
    const slopes = [...model.weights, model.bias];
    for (const example of examples) {
      const { features, values, label, weight } = example;
      const pull = cost * weight * (sigmoid(logOdds(model, example)) - Number(label));
      features.forEach((feature, at) => {
        slopes[feature] += pull * (typeof values === "number" ? values : values[at]);
      });
      slopes[10] += pull;
    }
    for (const slope of slopes) expect(slope).toBeCloseTo(0, 3);
  });

  it("counts an example as often as its weight says", () => {
    const yes = { features: [0], label: true, weight: 300 };
    const no = { features: [0], label: false, weight: 100 };
    const model = trainLogistic([yes, no], { size: 1, cost: 1, passes: 1000 });
    expect(sigmoid(logOdds(model, yes))).toBeCloseTo(0.75, 2);
  });

  it("gives the same model for the same seed", () => {
    const settings = { size: 10, cost: 1, passes: 2, seed: 3 };
    expect(trainLogistic(examples, settings)).toEqual(trainLogistic(examples, settings));
  });
});
