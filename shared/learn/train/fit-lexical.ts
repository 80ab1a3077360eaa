import type { LabelledComment } from "../../contracts/comment.ts";
import {
  LEXICAL_FEATURES,
  LEXICAL_SIZE,
  LEXICAL_STEP,
  type LexicalWeights,
  lexicalFeatures,
  QUESTIONS,
  Question,
} from "../../core/disambiguate/lexical.ts";
import { overlap } from "../../core/disambiguate/spot.ts";
import { Role, type Rules, roleOfType } from "../../core/domain/rules.ts";
import type { Tokens } from "../../core/text/tokens.ts";
import { trainLogistic } from "../logistic.ts";
import { type Lesson, sceneOf } from "./lessons.ts";

const NOT_A_NAME = -1;

/** The words around a mention of some role, or around a spot that is none. */
export interface Context {
  features: Int32Array;
  role: number;
  weight: number;
  fold: number;
}

export function readContexts(lesson: Lesson, rules: Rules): Context[] {
  const { comment, room, weight, fold } = lesson;
  const scene = sceneOf(lesson);
  const context = (first: number, last: number, role: number): Context => {
    const features = new Int32Array(LEXICAL_FEATURES);
    lexicalFeatures(scene.tokens, first, last, features);
    return { features, role, weight, fold };
  };
  const labelled = [...comment.mentions, ...(comment.ignore ?? [])];
  const others = room.reader.spots(scene).filter((spot) => !labelled.some((span) => overlap(span, spot)));
  return [
    ...comment.mentions.map((mention) => {
      const role = roleOfType(rules, mention.type);
      return context(...tokensOf(scene.tokens, mention), role < 0 ? Role.Work : role);
    }),
    ...others.map((spot) => context(spot.first, spot.last, NOT_A_NAME)),
  ];
}

function tokensOf(
  { starts, ends, count }: Tokens,
  { start, end }: LabelledComment["mentions"][number],
): [number, number] {
  let first = 0;
  while (first < count && ends[first] <= start) first++;
  let last = first - 1;
  while (last + 1 < count && starts[last + 1] < end) last++;
  return [first, last];
}

/** For each question: which contexts it is asked of, and the role that answers yes. */
const ANSWERS: [number, (role: number) => boolean, (role: number) => boolean][] = [
  [Question.IsName, () => true, (role) => role !== NOT_A_NAME],
  [Question.IsOwner, (role) => role !== NOT_A_NAME, (role) => role === Role.Owner],
  [Question.IsCollection, (role) => role > Role.Owner, (role) => role === Role.Collection],
];

export function fitLexical(contexts: readonly Context[], seed: number): LexicalWeights {
  const lexical = { weights: new Int8Array(LEXICAL_SIZE * QUESTIONS), biases: new Array<number>(QUESTIONS) };
  for (const [question, isAsked, isYes] of ANSWERS) {
    const examples = contexts
      .filter(({ role }) => isAsked(role))
      .map(({ features, role, weight }) => ({ features, weight, label: isYes(role) }));
    const { weights, bias } = trainLogistic(examples, { size: LEXICAL_SIZE, cost: 0.15, passes: 5, seed });
    lexical.biases[question] = bias;
    weights.forEach((weight, feature) => {
      lexical.weights[feature * QUESTIONS + question] = Math.max(
        Math.min(Math.round(weight / LEXICAL_STEP), 127),
        -127,
      );
    });
  }
  return lexical;
}
