// The queue is a priority sample (Duffield, Lund and Thorup). A comment's priority is its weight, which is its doubt,
// over a random number from 0 to 1. So the doubtful come first, and yet the chance that any comment had is known.
import type { AnnotatedComment } from "../../contracts/comment.ts";
import type { Found } from "../annotate/compare.ts";
import type { Id } from "../count/entry.ts";
import { type Book, type Case, dayOf, HISTORY_DAYS, isWithin, type Readings } from "./book.ts";
import { NO_MOMENTS, withValue } from "./moments.ts";

/** How many days a comment waits, counting its own. */
const WAITING_DAYS = 7;
const WAITING_A_DAY = 1000;
const MAX_QUEUED_LENGTH = 5000;
const MAX_TITLE = 500;
/** The weight of a comment in which nothing is found. Reading some of these is what measures recall. */
const LEAST_WEIGHT = 0.04;
/** What even a sure mention adds. */
const MENTION_WEIGHT = 0.05;
/** The most that one model's doubt gives. A comment on which the models differ has 1. */
const MOST_DOUBT = 0.5;

/** A comment of the output topic. */
export interface Arrival {
  key: Id;
  comment: AnnotatedComment & { id: string };
  time: number;
}

const randomOf = (key: Id): number => (Number.parseInt(key.slice(0, 13), 16) + 1) / 2 ** 52;
const priorityOf = ({ draw }: Case): number => draw?.priority ?? 0;
export const accepted = (found: Found[], threshold: number): Found[] =>
  found.filter(({ confidence }) => confidence >= threshold);

/** The fields that annotation reads. The author is left out. */
export function essentials({ id, source, text, about, thread, createdAt }: Case["comment"]): Case["comment"] {
  return { id, source, text, about: about?.slice(0, MAX_TITLE), thread: thread?.slice(0, MAX_TITLE), createdAt };
}

function weightOf(readings: Readings, threshold: number): number {
  const all = Object.values(readings);
  const outputs = all.map((found) => JSON.stringify(accepted(found, threshold).map(({ entity }) => entity)));
  if (new Set(outputs).size > 1) return 1;
  const doubts = all.map((found) =>
    found.reduce((sum, { confidence }) => sum + MENTION_WEIGHT + Math.min(confidence, 1 - confidence), LEAST_WEIGHT),
  );
  return Math.min(Math.max(...doubts), all.length > 1 ? MOST_DOUBT : 1);
}

/** Whether the greatest weight would get it into the queue. Only these need to be read by every model. */
export function isCandidate(book: Book, { key, comment, time }: Arrival, now: number): boolean {
  const day = dayOf(time);
  if (!isWithin(WAITING_DAYS, day, now) || 1 / randomOf(key) <= (book.days.get(day)?.bar ?? 0)) return false;
  return !comment.spam && comment.text.length <= MAX_QUEUED_LENGTH;
}

/** Counts who served each comment. A waiting comment that was edited leaves the queue, to be drawn anew. */
export function noteArrivals(book: Book, arrivals: Arrival[], now: number): void {
  for (const { key, comment, time } of arrivals) {
    const waiting = book.waiting.get(key);
    if (waiting && waiting.comment.text !== comment.text) withdraw(book, key);
    if (!isWithin(HISTORY_DAYS, dayOf(time), now)) continue;
    const day = book.editDay(dayOf(time));
    day.comments++;
    for (const version of comment.versions.model.split("+")) day.served[version] = (day.served[version] ?? 0) + 1;
  }
}

/** Has every model read the candidates, and queues those of the highest priority. */
export function admit(
  book: Book,
  candidates: Arrival[],
  read: (comment: Arrival["comment"]) => Readings,
  now: number,
): void {
  for (const [number, arrivals] of Map.groupBy(candidates, ({ time }) => dayOf(time))) {
    const day = book.editDay(number);
    for (const { key, comment } of arrivals) {
      const { threshold } = comment.versions;
      const readings = read(comment);
      for (const [version, found] of Object.entries(readings)) {
        for (const { confidence } of accepted(found, threshold)) {
          // A comment is a candidate with a chance of one over the bar.
          day.scores[version] = withValue(day.scores[version] ?? NO_MOMENTS, confidence, Math.max(day.bar, 1));
        }
      }
      const weight = weightOf(readings, threshold);
      const priority = weight / randomOf(key);
      if (priority <= day.bar || book.cases.has(key)) continue;
      const draw = { weight, priority, step: book.nextStep(now) };
      book.put(key, { comment: essentials(comment), day: number, threshold, draw });
    }
    for (const { key, priority } of inOrder(book, number).slice(WAITING_A_DAY)) {
      day.bar = Math.max(day.bar, priority);
      withdraw(book, key);
    }
  }
}

/** The waiting comments, of one day or of all, with the first to be reviewed first. */
export function inOrder(book: Book, day?: number): { key: Id; priority: number }[] {
  const waiting: { key: Id; priority: number }[] = [];
  for (const [key, each] of book.waiting) {
    if (day === undefined || each.day === day) waiting.push({ key, priority: priorityOf(each) });
  }
  return waiting.sort((a, b) => b.priority - a.priority);
}

/** Takes a comment out of the queue. Its text goes too, unless it has a verdict. */
export function withdraw(book: Book, key: Id): void {
  const waiting = book.waiting.get(key);
  if (waiting) book.put(key, waiting.verdict && { ...waiting, draw: undefined });
}

export function expire(book: Book, now: number): void {
  for (const [key, { day }] of book.waiting) if (!isWithin(WAITING_DAYS, day, now)) withdraw(book, key);
  for (const day of book.days.keys()) if (!isWithin(HISTORY_DAYS, day, now)) book.dropDay(day);
}

/** How the queue stands as a comment leaves it with a verdict. */
export function exitOf(book: Book, leaving: Case, now: number): Case["exit"] {
  let level = 0;
  for (const other of book.waiting.values()) if (other !== leaving) level = Math.max(level, priorityOf(other));
  return { level, bar: book.days.get(leaving.day)?.bar ?? 0, step: book.nextStep(now), day: dayOf(now) };
}

/**
 * The chance that each judged comment had of being judged, where that is known. Reviewers went down to some level while
 * a comment could wait, and every comment above that level was judged: the chance is its weight over that level. One
 * that was judged out of turn has none, until the queue comes down to it.
 */
export function chancesOf(book: Book): Map<Case, number> {
  if (known.get(book)?.at !== book.verdictChanges) known.set(book, { at: book.verdictChanges, chances: weigh(book) });
  return known.get(book)?.chances as Map<Case, number>;
}

const known = new WeakMap<Book, { at: number; chances: Map<Case, number> }>();

function weigh(book: Book): Map<Case, number> {
  const chances = new Map<Case, number>();
  const events: { step: number; judged: Case; isExit: boolean }[] = [];
  for (const judged of book.cases.values()) {
    const { draw, exit, verdict } = judged;
    if (verdict?.chance) chances.set(judged, verdict.chance);
    if (draw && exit)
      events.push({ step: draw.step, judged, isExit: false }, { step: exit.step, judged, isExit: true });
  }
  /** By day: the lowest level from the present event on. */
  const lowest = new Map<number, number>();
  for (const { judged, isExit } of events.sort((a, b) => b.step - a.step)) {
    const { day, draw, exit } = judged as Required<Case>;
    if (isExit) lowest.set(exit.day, Math.min(exit.level, lowest.get(exit.day) ?? Infinity));
    else if (!chances.has(judged)) {
      let reached = Infinity;
      for (let at = day - 1; at < day + WAITING_DAYS; at++) reached = Math.min(reached, lowest.get(at) ?? Infinity);
      const level = Math.max(reached, exit.bar);
      if (draw.priority > level) chances.set(judged, Math.min(draw.weight / level, 1));
    }
  }
  return chances;
}
