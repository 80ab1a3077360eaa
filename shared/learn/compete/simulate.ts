import type { AnnotatedComment, LabelledComment } from "../../contracts/comment.ts";
import { Book, type Case, type Readings } from "../../core/compete/book.ts";
import { samplesOf } from "../../core/compete/evidence.ts";
import { DEFAULT_FLOOR, type Seat } from "../../core/compete/lineup.ts";
import { type Arrival, admit, expire, inOrder, isCandidate, noteArrivals } from "../../core/compete/queue.ts";
import { chooseFor } from "../../core/compete/split.ts";
import { steer } from "../../core/compete/steer.ts";
import { caseKey, takeVerdict } from "../../core/compete/verdicts.ts";

const DAY_MS = 86_400_000;
const THRESHOLD = 0.5;
/** Each day's comments and verdicts come in so many parts, and the shares may move after each. */
const SITTINGS = 4;

/** A comment with its true mentions, and what each model makes of it. */
export interface Known {
  labelled: LabelledComment;
  readings: Readings;
}

export interface Scenario {
  /** Each name is also its version. */
  models: Seat[];
  days: number;
  commentsADay: number;
  verdictsADay: number;
  draw(day: number): Known;
}

export interface Run {
  book: Book;
  now: number;
  /** The first model's share after each sitting. */
  shares: number[];
  /** The part of each day's comments that went to the first model. */
  traffic: number[];
}

/** Plays a scenario through the dashboard's own queue, figures and steering, with a reviewer who knows the labels. */
export function simulate(name: string, scenario: Scenario): Run {
  const { days, commentsADay, verdictsADay } = scenario;
  const models = scenario.models.map((model) => ({ ...model, version: model.name }));
  const known = new Map<string | undefined, Known>();
  const panel = {
    read: ({ id }: { id?: string }): Readings => (known.get(id) as Known).readings,
    find: () => undefined,
  };
  const run: Run = { book: new Book(), now: 0, shares: [], traffic: [] };
  const { book } = run;
  for (let sitting = 0; sitting < days * SITTINGS; sitting++) {
    const day = Math.floor(sitting / SITTINGS);
    const now = ((sitting + 0.5) * DAY_MS) / SITTINGS;
    run.now = now;
    const arrivals = Array.from({ length: commentsADay / SITTINGS }, (): Arrival => {
      const id = `${name}/${known.size}`;
      const drawn = scenario.draw(day);
      known.set(id, drawn);
      const { text } = drawn.labelled;
      const versions = { model: chooseFor({ id, text }, models).version, threshold: THRESHOLD };
      const comment = { id, text, versions } as AnnotatedComment & { id: string };
      return { key: caseKey(comment), comment, time: now };
    });
    expire(book, now);
    noteArrivals(book, arrivals, now);
    const candidates = arrivals.filter((arrival) => isCandidate(book, arrival, now));
    admit(book, candidates, panel.read, now);

    for (const { key } of inOrder(book).slice(0, verdictsADay / SITTINGS)) {
      const { comment } = book.cases.get(key) as Case;
      const { mentions, ignore = [] } = (known.get(comment.id) as Known).labelled;
      const marks = [
        ...mentions.map((mention) => ({ ...mention, verdict: "right" as const })),
        ...ignore.map((span) => ({ ...span, verdict: "unsure" as const })),
      ];
      const message = { schema: 1 as const, comment: { id: comment.id, text: comment.text }, marks, complete: true };
      takeVerdict(book, message, { panel, threshold: THRESHOLD, received: now, now });
    }
    const move = steer(models, DEFAULT_FLOOR, samplesOf(book, now), now);
    for (const [at, share] of move?.shares.entries() ?? []) models[at].share = share;
    run.shares.push(models[0].share);
    const { served, comments } = book.editDay(day);
    run.traffic[day] = (served[models[0].version] ?? 0) / comments;
  }
  return run;
}

/** How often a series that was rising fell, or the other way round. */
export function reversalsOf(series: number[]): number {
  const moves = series.flatMap((value, at) => (at === 0 || value === series[at - 1] ? [] : value > series[at - 1]));
  return moves.filter((isUp, at) => at > 0 && isUp !== moves[at - 1]).length;
}
