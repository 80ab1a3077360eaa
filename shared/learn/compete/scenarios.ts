import { compare } from "../../core/annotate/compare.ts";
import { accepted } from "../../core/compete/queue.ts";
import { sigmoid } from "../../core/disambiguate/odds.ts";
import { type Score, score } from "../evaluate/score.ts";
import { seededRandom } from "../logistic.ts";
import type { Known, Scenario } from "./simulate.ts";

const SPOTS = 3;
/** The chance that a comment has each spot, that a spot is a mention, and that no model sees it. */
const CHANCES = { spot: 0.3, mention: 0.5, unseen: 0.05 };
/** The evidence for a mention, and the noise in it that every model shares. */
const SIGNAL = 1;
const SHARED_NOISE = 0.6;
/** Each model's own noise. */
export const NOISE = { good: 0.3, fair: 0.6, poor: 1 };
export const DEGRADES_ON = 10;

/** Invents comments, which each model reads with noise of its own, and with confidence that is calibrated to it. */
export function inventor(seed: number): (noises: Record<string, number>) => Known {
  const random = seededRandom(Math.imul(seed, 0x9e3779b1));
  const normal = (): number => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  return (noises) => {
    const known: Known = { labelled: { text: "a b c", mentions: [] }, readings: {} };
    for (const model in noises) known.readings[model] = [];
    for (let at = 0; at < SPOTS; at++) {
      if (random() >= CHANCES.spot) continue;
      const [start, end, type, entity] = [2 * at, 2 * at + 1, "thing", `e${at}`];
      const isMention = random() < CHANCES.mention;
      if (isMention) known.labelled.mentions.push({ start, end, type, entity });
      if (random() < CHANCES.unseen) continue;
      const evidence = (isMention ? SIGNAL : -SIGNAL) + SHARED_NOISE * normal();
      for (const [model, noise] of Object.entries(noises)) {
        const confidence = sigmoid((2 * SIGNAL * (evidence + noise * normal())) / (SHARED_NOISE ** 2 + noise ** 2));
        if (confidence >= 0.05) known.readings[model].push({ start, end, type, entity, confidence });
      }
    }
    return known;
  };
}

export const trueScore = (comments: Known[], model: string): Score =>
  score(comments.map(({ labelled, readings }) => compare(labelled, accepted(readings[model], 0.5))));

function duel(seed: number, share: number, days: number, noisesOn: (day: number) => [number, number]): Scenario {
  const invent = inventor(seed);
  return {
    models: [
      { name: "first", share },
      { name: "second", share: 100 - share },
    ],
    days,
    commentsADay: 1200,
    verdictsADay: 100,
    draw(day) {
      const [first, second] = noisesOn(day);
      return invent({ first, second });
    },
  };
}

export const SCENARIOS = {
  /** The better one starts at the floor. */
  better: (seed: number) => duel(seed, 5, 14, () => [NOISE.good, NOISE.fair]),
  degrades: (seed: number) =>
    duel(seed, 95, DEGRADES_ON + 14, (day) => [day < DEGRADES_ON ? NOISE.good : NOISE.poor, NOISE.fair]),
  equal: (seed: number) => duel(seed, 50, 30, () => [NOISE.fair, NOISE.fair]),
};
