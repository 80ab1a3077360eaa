import type { Outcome } from "../../core/annotate/compare.ts";

export { compare, type Found, type Label, type Outcome } from "../../core/annotate/compare.ts";

export interface Score {
  precision: number;
  recall: number;
  f1: number;
  /** How many labelled mentions it rests on. */
  mentions: number;
}

export const percent = (part: number, whole: number): number =>
  whole === 0 ? 0 : Math.round((1000 * part) / whole) / 10;

/** In per cent, over all mentions or those of one type. */
export function score(outcomes: readonly Outcome[], type?: string): Score {
  const count = (kind: "right" | "wrong" | "missed"): number =>
    outcomes.reduce((sum, outcome) => sum + outcome[kind].filter((item) => !type || item.type === type).length, 0);
  return scoreOf(count("right"), count("wrong"), count("missed"));
}

export function scoreOf(right: number, wrong: number, missed: number): Score {
  return {
    precision: percent(right, right + wrong),
    recall: percent(right, right + missed),
    f1: percent(2 * right, 2 * right + wrong + missed),
    mentions: right + missed,
  };
}
