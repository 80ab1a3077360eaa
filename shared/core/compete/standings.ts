import type { Figures, Period, Progress, Standing } from "../../contracts/models.ts";
import { type Book, dateOf, dayOf } from "./book.ts";
import { leadOf, recency, type Sample } from "./evidence.ts";
import { leaderOf, type Seat } from "./lineup.ts";
import { joinMoments, type Moments, NO_MOMENTS } from "./moments.ts";
import { chancesOf } from "./queue.ts";
import { trendOf } from "./trend.ts";

const FIGURES = ["f1", "precision", "recall", "mse", "mean", "variance"] as const;

/** All that is known of one model on one day. */
interface Entry {
  day: number;
  samples: Sample[];
  scores: Moments;
}

const ratio = (part: number, whole: number): number | null => (whole > 0 ? part / whole : null);

/** Recall and F1 take only the comments that were read whole. */
function figuresOf(entries: Entry[], version: string, today: number): Figures {
  const sums = { right: 0, found: 0, squares: 0, scored: 0, recalled: 0, mentions: 0, offered: 0 };
  let scores = NO_MOMENTS;
  for (const entry of entries) {
    const scale = recency(entry.day, today);
    scores = joinMoments(scores, entry.scores, scale);
    for (const { markings, weight, complete } of entry.samples) {
      const marking = markings.get(version);
      if (!marking) continue;
      const [times, { right, wrong, missed }] = [weight * scale, marking];
      sums.right += times * right;
      sums.found += times * (right + wrong);
      sums.squares += times * marking.squares;
      sums.scored += times * marking.scored;
      if (!complete) continue;
      sums.recalled += times * right;
      sums.mentions += times * (right + missed);
      sums.offered += times * (right + wrong);
    }
  }
  return {
    f1: ratio(2 * sums.recalled, sums.mentions + sums.offered),
    precision: ratio(sums.right, sums.found),
    recall: ratio(sums.recalled, sums.mentions),
    mse: ratio(sums.squares, sums.scored),
    mean: scores.weight > 0 ? scores.mean : null,
    variance: ratio(scores.squares, scores.weight),
  };
}

/** Recent days weigh more in the fit, and so do days with more behind them. */
function trendsOf(entries: Entry[], daily: Figures[], today: number): Pick<Period, "velocity" | "acceleration"> {
  const [velocity, acceleration] = [{}, {}] as Figures[];
  for (const name of FIGURES) {
    const points = entries.flatMap(({ day, samples, scores }, at) => {
      const amount = name === "mean" || name === "variance" ? scores.weight : samples.length;
      const value = daily[at][name];
      return value === null ? [] : { time: day - today, value, weight: amount * recency(day, today) };
    });
    ({ velocity: velocity[name], acceleration: acceleration[name] } = trendOf(points));
  }
  return { velocity, acceleration };
}

/** Each model's figures for each day, and over all days with the recent weighing more. */
export function standingsOf(
  book: Book,
  samples: Sample[],
  models: (Seat & { version: string })[],
  now: number,
): Standing[] {
  const today = dayOf(now);
  const byDay = Map.groupBy(samples, ({ day }) => day);
  const days = [...new Set([...book.days.keys(), ...byDay.keys()])].sort((a, b) => a - b);
  const leader = leaderOf(models);
  return models.map(({ name, version, share }) => {
    const entries = days.flatMap((day) => {
      const { scores, served, comments: all = 0 } = book.days.get(day) ?? {};
      const samples = byDay.get(day)?.filter(({ markings }) => markings.has(version)) ?? [];
      const comments = served?.[version] ?? 0;
      const entry = { day, samples, scores: scores?.[version] ?? NO_MOMENTS, comments, all };
      return samples.length + entry.scores.weight + comments > 0 ? entry : [];
    });
    const daily = entries.map((entry) => figuresOf([entry], version, entry.day));
    const history = entries.map(({ day, samples, comments, all }, at) => ({
      day: dateOf(day),
      comments,
      traffic: ratio(comments, all) ?? 0,
      judged: samples.length,
      figures: daily[at],
      ...trendsOf(entries.slice(0, at + 1), daily, day),
    }));
    const lead = version === leader.version ? null : leadOf(samples, version, leader.version, now);
    return {
      name,
      version,
      share,
      judged: history.reduce((sum, { judged }) => sum + judged, 0),
      figures: figuresOf(entries, version, today),
      ...trendsOf(entries, daily, today),
      lead: lead && { gap: lead.gap, error: lead.error },
      history,
    };
  });
}

export function progressOf(book: Book): Progress {
  const judged = book.cases.values().reduce((sum, { verdict }) => sum + (verdict ? 1 : 0), 0);
  return { waiting: book.waiting.size, judged, counted: chancesOf(book).size };
}
