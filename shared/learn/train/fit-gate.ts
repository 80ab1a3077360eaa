import type { GateWeights } from "../../core/disambiguate/gate.ts";
import { GATE_SIZE } from "../../core/disambiguate/gate-features.ts";
import { overlap, type Spot } from "../../core/disambiguate/spot.ts";
import { NO_NAME } from "../../core/spot/dictionary.ts";
import { type Example, logOdds, seededRandom, trainLogistic } from "../logistic.ts";
import { closestFits, type Lesson, sceneOf } from "./lessons.ts";

/** Lets every spot through, and takes none for likely. */
export const OPEN_GATE: GateWeights = { weights: new Float32Array(GATE_SIZE), bias: -3, cut: -100 };

/** The share of true mentions that the gate may dismiss. */
const LOST = 0.012;
/** Nearly all spots are ordinary words, so a sample of them is enough. */
const NEGATIVE_SHARE = 0.4;

/** The gate's own verdicts feed its features, so it is fitted twice. The lessons' readers are left using it. */
export function fitGate(lessons: readonly Lesson[], seed: number): GateWeights {
  const readers = new Set(lessons.map(({ room }) => room.reader));
  let gate = OPEN_GATE;
  for (let round = 0; round < 2; round++) {
    for (const reader of readers) reader.useGate({ ...gate, cut: Number.POSITIVE_INFINITY });
    const random = seededRandom(seed);
    const examples = lessons.flatMap((lesson) => gateExamples(lesson, random));
    const model = trainLogistic(examples, { size: GATE_SIZE, cost: 0.3, passes: 10, seed });
    const odds = examples.filter(({ label }) => label).map((example) => logOdds(model, example));
    gate = { ...model, cut: odds.sort((a, b) => a - b)[Math.floor(odds.length * LOST)] };
  }
  for (const reader of readers) reader.useGate(gate);
  return gate;
}

function gateExamples(lesson: Lesson, random: () => number): Example[] {
  const { comment, room } = lesson;
  const { catalog, dictionary } = room.reader.compiled;
  const seen = new Map<Spot, Int32Array>();
  const labelled = [...comment.mentions, ...(comment.ignore ?? [])];
  const examples: Example[] = [];
  room.reader.spots(sceneOf(lesson), (spot, features) => {
    if (labelled.some((span) => overlap(span, spot))) seen.set(spot, features.slice());
    else if (random() < NEGATIVE_SHARE * lesson.weight)
      examples.push({ features: features.slice(), label: false, weight: 1 / NEGATIVE_SHARE });
  });
  const means = (spot: Spot, id: string): boolean => {
    const entity = catalog.find(id);
    for (let posting = spot.name; posting !== NO_NAME; posting = dictionary.next(posting)) {
      if (dictionary.postings[posting] === entity) return true;
    }
    return false;
  };
  for (const spot of closestFits(comment, [...seen.keys()], (spot) => spot, means)) {
    examples.push({ features: seen.get(spot) as Int32Array, label: true, weight: lesson.weight });
  }
  return examples;
}
