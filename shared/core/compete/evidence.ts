import { compare } from "../annotate/compare.ts";
import { type Book, type Case, dayOf, HISTORY_DAYS, isWithin, type Verdict } from "./book.ts";
import { accepted, chancesOf } from "./queue.ts";
import { labelsOf } from "./verdicts.ts";

const HALF_LIFE_DAYS = 3;

/** How one model did on one comment. */
export interface Marking {
  right: number;
  wrong: number;
  missed: number;
  /** The squared errors of its confidences, and how many there are. A mention that it never saw had confidence 0. */
  squares: number;
  scored: number;
}

/** A judged comment that counts toward the figures. */
export interface Sample {
  day: number;
  /** How many comments it stands for: one over its chance. */
  weight: number;
  complete: boolean;
  markings: Map<string, Marking>;
}

export interface Lead {
  gap: number;
  error: number;
  judged: number;
}

export const recency = (day: number, today: number, halfLife = HALF_LIFE_DAYS): number =>
  0.5 ** ((today - day) / halfLife);

const markingsKept = new WeakMap<Case, Map<string, Marking>>();

function mark({ comment, threshold }: Case, verdict: Verdict): Map<string, Marking> {
  const labels = labelsOf(comment, verdict);
  const complete = verdict.completeAt !== null;
  const markings = new Map<string, Marking>();
  for (const [version, found] of Object.entries(verdict.readings)) {
    // Marks on one model's output say nothing of what only another finds.
    if (!complete && !verdict.model?.split("+").includes(version)) continue;
    const { right, wrong, missed } = compare(labels, accepted(found, threshold));
    const all = compare(labels, found);
    const errors = [
      ...all.right.map(({ confidence }) => 1 - confidence),
      ...all.wrong.map(({ confidence }) => confidence),
      ...all.missed.map(() => 1),
    ];
    const squares = errors.reduce((sum, error) => sum + error ** 2, 0);
    const counts = { right: right.length, wrong: wrong.length, missed: missed.length };
    markings.set(version, { ...counts, squares, scored: errors.length });
  }
  return markings;
}

export function samplesOf(book: Book, now: number): Sample[] {
  const samples: Sample[] = [];
  for (const [judged, chance] of chancesOf(book)) {
    const { day, verdict } = judged;
    if (!verdict || !isWithin(HISTORY_DAYS, day, now)) continue;
    const markings = markingsKept.getOrInsertComputed(judged, () => mark(judged, verdict));
    samples.push({ day, weight: 1 / chance, complete: verdict.completeAt !== null, markings });
  }
  return samples;
}

/**
 * By how much one model's F1 passes another's, on the comments that both read, with recent days weighing more. The error
 * comes from each comment's pull on the two ratios, so what the models agree on adds next to nothing to it.
 */
export function leadOf(samples: Sample[], version: string, other: string, now: number, halfLife?: number): Lead | null {
  const shared = samples.filter(({ complete, markings }) => complete && markings.has(version) && markings.has(other));
  const weights = shared.map(({ day, weight }) => weight * recency(day, dayOf(now), halfLife));
  const [a, b] = [version, other].map((each) => {
    const markings = shared.map(({ markings }) => markings.get(each) as Marking);
    const sizeOf = ({ right, wrong, missed }: Marking): number => 2 * right + wrong + missed;
    const size = markings.reduce((sum, marking, at) => sum + weights[at] * sizeOf(marking), 0);
    const f1 = markings.reduce((sum, { right }, at) => sum + weights[at] * 2 * right, 0) / size;
    return {
      f1,
      pulls: markings.map((marking, at) => (weights[at] * (2 * marking.right - f1 * sizeOf(marking))) / size),
    };
  });
  const error = Math.sqrt(a.pulls.reduce((sum, pull, at) => sum + (pull - b.pulls[at]) ** 2, 0));
  return Number.isNaN(a.f1 - b.f1) ? null : { gap: a.f1 - b.f1, error, judged: shared.length };
}
