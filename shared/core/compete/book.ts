import type { Comment } from "../../contracts/comment.ts";
import type { ModelsReport } from "../../contracts/models.ts";
import type { Mark } from "../../contracts/verdict.ts";
import type { Found } from "../annotate/compare.ts";
import type { Id } from "../count/entry.ts";
import type { Moments } from "./moments.ts";

const DAY_MS = 86_400_000;
export const HISTORY_DAYS = 90;

export const dayOf = (time: number): number => Math.floor(time / DAY_MS);
/** Whether a day is among the last so many. Tomorrow is too, since clocks differ. */
export const isWithin = (days: number, day: number, now: number): boolean =>
  day > dayOf(now) - days && day <= dayOf(now) + 1;
export const dateOf = (day: number): string => new Date(day * DAY_MS).toISOString().slice(0, 10);

/** What each model makes of a comment, by its version, with the mentions that fall short of the threshold. */
export type Readings = Record<string, Found[]>;

export interface Verdict {
  /** Each with the time at which it was made. */
  marks: (Mark & { at: number })[];
  /** When someone last said that the marks hold every mention. */
  completeAt: number | null;
  /** The chance with which the sender drew the comment, and the model whose output was judged. */
  chance?: number;
  model?: string;
  /** From the models that were live at the first verdict. A later one may have been trained on it. */
  readings: Readings;
}

/** A comment that waits for review, or has a verdict. */
export interface Case {
  comment: Comment & { id: string };
  day: number;
  threshold: number;
  /** How it entered the queue. */
  draw?: { weight: number; priority: number; step: number };
  /** How the queue stood when it left: the highest priority that still waited, and its day's bar. */
  exit?: { level: number; bar: number; step: number; day: number };
  verdict?: Verdict;
}

export interface Day {
  /** The highest priority that was turned away. */
  bar: number;
  comments: number;
  /** By model: how many of the comments it annotated. */
  served: Record<string, number>;
  /** By model: the confidence of its mentions. */
  scores: Record<string, Moments>;
}

export interface Head {
  step: number;
  /** By output topic and partition: the next record to read, and the latest timestamp read. */
  places: Record<string, { offset: number; time: number }>;
}

/** How far the verdict topic has been read, by topic and partition, and its bad records. */
export interface Inbox extends Pick<ModelsReport, "refused" | "refusals"> {
  offsets: Record<string, number>;
}

export const isWaiting = ({ draw, exit }: Case): boolean => draw !== undefined && exit === undefined;

const HEAD = "head";
const INBOX = "inbox";
const DAY = "day:";
const newHead = (): Head => ({ step: 0, places: {} });
const newInbox = (): Inbox => ({ offsets: {}, refused: 0, refusals: [] });

/** The review queue, the verdicts and each day's traffic, as records by key. It notes which ones change. */
export class Book {
  readonly cases = new Map<Id, Case>();
  readonly waiting = new Map<Id, Case>();
  readonly days = new Map<number, Day>();
  head = newHead();
  inbox = newInbox();
  /** The keys that have changed here and are not yet stored. */
  readonly changed = new Set<string>();
  /** The cases that have come since their comments were last looked up for erasure. */
  readonly unchecked = new Set<Id>();
  /** Grows whenever a verdict comes, changes or goes. */
  verdictChanges = 0;

  editHead(): Head {
    this.changed.add(HEAD);
    return this.head;
  }

  editInbox(): Inbox {
    this.changed.add(INBOX);
    return this.inbox;
  }

  /** Orders the entries and exits of the queue. It keeps up with the clock, so that imported verdicts come before. */
  nextStep(now: number): number {
    const head = this.editHead();
    head.step = Math.max(head.step + 1, now);
    return head.step;
  }

  editDay(day: number): Day {
    this.changed.add(DAY + day);
    return this.days.getOrInsertComputed(day, () => ({ bar: 0, comments: 0, served: {}, scores: {} }));
  }

  dropDay(day: number): void {
    this.put(DAY + day, undefined);
  }

  /** A case is never changed in place. */
  put(key: Id, record: Case | undefined): void {
    this.changed.add(key);
    this.load(key, record);
  }

  /** Whether a record holds what cannot be made again from the output topic. */
  isLasting(key: string): boolean {
    return key === INBOX || this.cases.get(key)?.verdict !== undefined;
  }

  record(key: string): object | undefined {
    if (key === HEAD) return this.head;
    if (key === INBOX) return this.inbox;
    return key.startsWith(DAY) ? this.days.get(Number(key.slice(DAY.length))) : this.cases.get(key);
  }

  /** Takes a record as it is stored. */
  load(key: string, record: object | undefined): void {
    if (key === HEAD) this.head = (record as Head | undefined) ?? newHead();
    else if (key === INBOX) this.inbox = (record as Inbox | undefined) ?? newInbox();
    else if (key.startsWith(DAY)) assign(this.days, Number(key.slice(DAY.length)), record as Day | undefined);
    else {
      const next = record as Case | undefined;
      if (next?.verdict || this.cases.get(key)?.verdict) this.verdictChanges++;
      if (next) this.unchecked.add(key);
      assign(this.cases, key, next);
      assign(this.waiting, key, next && isWaiting(next) ? next : undefined);
    }
  }
}

function assign<Key, Value>(map: Map<Key, Value>, key: Key, value: Value | undefined): void {
  if (value === undefined) map.delete(key);
  else map.set(key, value);
}
