import { Gap } from "../../text/fold.ts";
import { Shape } from "../../text/tokens.ts";
import { toLabels } from "../crf/spans.ts";
import type { Label, Labeller } from "./labeller.ts";
import type { Listed } from "./lists.ts";
import type { Word } from "./words.ts";

/** What a CRF may be told besides the words themselves. */
export const EVIDENCE = ["lists", "contrasts", "grammar"] as const;
export type Evidence = (typeof EVIDENCE)[number];

/** A text with all that the labeller finds in it. */
export interface Reading {
  words: Word[];
  listed: Listed[];
  labels: Label[];
}

const CASE = Shape.Lower | Shape.Upper | Shape.Digit | Shape.FirstCapital;

/** The features of each word. */
export function featuresOf(labeller: Labeller, reading: Reading, evidence: readonly Evidence[]): string[][] {
  const features = reading.words.map((_, at) => wordFeatures(reading.words, at));
  const add = (start: number, end: number, name: string): void => {
    for (let at = start; at < end; at++) features[at].push(`${name}@${+(at === start)}${+(at === end - 1)}`);
    features[start - 1]?.push(`${name}@before`);
    features[end]?.push(`${name}@after`);
  };
  if (evidence.includes("lists")) {
    for (const { start, end, types } of reading.listed) for (const type of types) add(start, end, `in=${type}`);
  }
  if (evidence.includes("contrasts")) {
    const all = labeller.lists.types;
    const covered = new Set<number>();
    for (const { start, end, types } of outermost(reading.listed)) {
      for (const type of types) {
        for (const other of all) if (!types.includes(other)) add(start, end, `in=${type},not=${other}`);
      }
      for (let at = start; at < end; at++) covered.add(at);
    }
    for (const at of features.keys()) if (!covered.has(at)) add(at, at + 1, "in=none");
  }
  if (evidence.includes("grammar")) {
    const { grammar } = labeller;
    const classes = reading.words.map(({ folded }) =>
      grammar.isOutside(folded) ? "-" : grammar.classesOf(folded).join(),
    );
    const labels = toLabels(reading.labels, features.length, "BILOU");
    for (const [at, own] of features.entries()) {
      const [before, here, after] = [classes[at - 1], classes[at], classes[at + 1]];
      own.push(`class=${here}`, `class-1=${before}|${here}`, `class+1=${here}|${after}`, `label=${labels[at]}`);
      own.push(`all=${labels[at]}|${here}|${reading.words[at].shape & CASE}`);
    }
    for (const { start, end, kind } of reading.labels) add(start, end, `kind=${kind}`);
  }
  return features;
}

/** The names that lie within no longer one. */
function outermost(listed: readonly Listed[]): Listed[] {
  let reach = 0;
  return listed.filter(({ start, end }, at) => {
    if (listed[at + 1]?.start === start || end <= reach) return false;
    reach = end;
    return true;
  });
}

function wordFeatures(words: readonly Word[], at: number): string[] {
  const word = (offset: number): string => words[at + offset]?.folded ?? "";
  const shape = (offset: number): number => (words[at + offset]?.shape ?? 0) & CASE;
  const gap = (offset: number): number => (words[at + offset]?.gap ?? Gap.Wall) & ~Gap.Space;
  const own = word(0);
  return [
    "bias",
    ...[-2, -1, 0, 1, 2].map((offset) => `word${offset}=${word(offset)}`),
    `pair-1=${word(-1)} ${own}`,
    `pair+1=${own} ${word(1)}`,
    `start=${own.slice(0, 4)}`,
    ...[2, 3, 4].map((length) => `end${length}=${own.slice(-length)}`),
    `end-1=${word(-1).slice(-3)}`,
    `end+1=${word(1).slice(-3)}`,
    `shape=${shape(0)}`,
    `shapes=${shape(-1)} ${shape(0)} ${shape(1)}`,
    `gap=${gap(0)}`,
    `gap+1=${gap(1)}`,
  ];
}
