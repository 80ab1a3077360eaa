import type { Span } from "../../contracts/comment.ts";
import { overlap } from "../../core/disambiguate/spot.ts";
import { compare } from "../evaluate/score.ts";
import type { Trial } from "../evaluate/trial.ts";
import { type Axis, plot } from "../plot.ts";
import { type NaiveReading, naiveMentions, ofPage } from "./naive-spots.ts";

/** A naive match of one of the titles of the page's owner. */
export interface TitleSpot extends Span {
  /** The owner's titles of that name: an album and its title track are one spot. */
  titles: (string | null)[];
  good: boolean;
}

export interface Verdict {
  pageOwner: number;
  good: boolean;
  /** 0 for a spot that the model dismissed, or took for something else. */
  confidence: number;
}

/** In per cent: the good spots that are kept, and the bad ones that are rejected. */
export interface TradeOff {
  kept: number;
  rejected: number;
}

export const PUBLISHED: TradeOff[] = [
  { kept: 90, rejected: 35 },
  { kept: 78, rejected: 50 },
  { kept: 42, rejected: 91 },
];
export const GOAL: TradeOff = { kept: 90, rejected: 91 };

/** Spots that the labels leave undecided are left out. */
export function titleSpots(reading: NaiveReading): TitleSpot[] {
  return naiveMentions(reading, ofPage).flatMap(({ spot, entity, owner }) => {
    if (entity === owner) return [];
    const senses = reading.spots
      .flat()
      .filter((sense) => sense.spot === spot && sense.owner === owner && sense.entity !== owner)
      .map(({ found }) => found);
    const { right, wrong } = compare(reading.comment, senses);
    if (right.length + wrong.length === 0) return [];
    return { ...spot, titles: senses.map(({ entity }) => entity), good: right.length > 0 };
  });
}

export function judgeTitleSpots(reading: NaiveReading, found: Trial["found"]): Verdict[] {
  return titleSpots(reading).map((spot) => {
    const mention = found.find((mention) => overlap(mention, spot) && spot.titles.includes(mention.entity));
    return { pageOwner: reading.pageOwner, good: spot.good, confidence: mention?.confidence ?? 0 };
  });
}

export function tradeOffAt(verdicts: readonly Verdict[], threshold: number): TradeOff {
  const keptOf = (good: boolean): number => {
    const spots = verdicts.filter((verdict) => verdict.good === good);
    return (100 * spots.filter(({ confidence }) => confidence >= threshold).length) / spots.length;
  };
  return { kept: keptOf(true), rejected: 100 - keptOf(false) };
}

/** The highest threshold that keeps at least so many per cent of the good spots. */
export function thresholdKeeping(verdicts: readonly Verdict[], kept: number): number {
  const good = verdicts.filter(({ good }) => good).sort((a, b) => b.confidence - a.confidence);
  return good[Math.max(Math.ceil((good.length * kept) / 100), 1) - 1].confidence;
}

export function tradeOffPlot(curves: Record<string, Verdict[]>): string {
  const axis = (label: string): Axis => ({ label, ticks: Array.from({ length: 11 }, (_, at) => 10 * at) });
  const place = ({ kept, rejected }: TradeOff): { x: number; y: number } => ({ x: kept, y: rejected });
  const lines = Object.entries(curves).map(([name, verdicts]) => {
    const thresholds = new Set(Array.from({ length: 101 }, (_, kept) => thresholdKeeping(verdicts, kept)));
    // At 0 every spot is kept, which is no choice of the model's.
    thresholds.delete(0);
    return { name, points: [...thresholds].map((threshold) => place(tradeOffAt(verdicts, threshold))) };
  });
  return plot("Title spots, with the artist known", axis("good spots kept, %"), axis("bad spots rejected, %"), [
    ...lines,
    { name: "published", points: PUBLISHED.map(place), scatter: true },
    { name: "goal", points: [place(GOAL)], scatter: true },
  ]);
}
