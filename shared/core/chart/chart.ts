import type { Chart, ChartQuery, ChartRow, Vote } from "../../contracts/charts.ts";
import { NamedropError } from "../../contracts/errors.ts";
import type { Series } from "../count/series.ts";
import { describePeriod, divide, type Interval, isoOf, periodBefore } from "./period.ts";
import { castVotes, Ranking } from "./ranking.ts";
import type { Selection } from "./selection.ts";

const MAX_TREND_POINTS = 1_000_000;

/** What one period gives. */
interface Standings {
  ranking: Ranking;
  votes?: Map<Series, Vote[]>;
  totals: Chart["totals"];
}

const share = (part: number, whole: number): number => (whole === 0 ? 0 : Math.round((part / whole) * 1e4) / 1e4);

function stand(selection: Selection, interval: Interval, by: ChartQuery["by"]): Standings {
  const ranking = new Ranking();
  const bySource: Ranking[] = [];
  const sums = { entities: 0, mentions: 0, people: 0, anonymous: 0, undated: 0 };
  for (const series of selection.entities) {
    const meter = selection.measure(series, interval);
    if (meter.mentions === 0) continue;
    sums.entities++;
    sums.mentions += meter.mentions;
    sums.people += meter.people;
    sums.anonymous += meter.anonymous;
    sums.undated += meter.undated;
    if (by !== "combined") ranking.add(series, meter[by === "rising" ? "people" : by]);
    else {
      for (const source of meter.sources) {
        bySource[source] ??= new Ranking();
        bySource[source].add(series, meter.bySource[source]);
      }
    }
  }
  const totals = {
    entities: sums.entities,
    mentions: sums.mentions,
    anonymousShare: share(sums.anonymous, sums.people),
    undatedShare: share(sums.undated, sums.mentions),
  };
  if (by !== "combined") return { ranking, totals };

  const votes = castVotes(new Map(bySource.flatMap((own, source) => [[selection.sourceNames[source], own] as const])));
  for (const [series, cast] of votes) {
    ranking.add(series, Math.round(cast.reduce((sum, { points }) => sum + points, 0) * 100) / 100);
  }
  return { ranking, votes, totals };
}

/** By place in the tally; NaN for an entity that is not ranked. */
function scoresByPlace({ entities, scores }: Ranking): (series: Series) => number {
  const size = entities.reduce((most, { place }) => Math.max(most, place + 1), 0);
  const byPlace = new Float64Array(size).fill(Number.NaN);
  for (const [at, { place }] of entities.entries()) byPlace[place] = scores[at];
  return ({ place }) => (place < size ? byPlace[place] : Number.NaN);
}

function gains({ entities, scores }: Ranking, earlier: (series: Series) => number): Ranking {
  const ranking = new Ranking();
  for (const [at, series] of entities.entries()) {
    const gain = scores[at] - (earlier(series) || 0);
    if (gain > 0) ranking.add(series, gain);
  }
  return ranking;
}

export function makeChart(selection: Selection, { by, limit, trend, step }: ChartQuery): Chart {
  const { period } = selection;
  const before = periodBefore(period, selection.now);
  const present = stand(selection, period, by);
  const past = before ? stand(selection, before, by).ranking : new Ranking();
  const pastScore = scoresByPlace(past);
  const ranking = by === "rising" ? gains(present.ranking, pastScore) : present.ranking;
  const top = ranking.top(limit);
  const parts = trend ? divide(selection.span(top.map((at) => ranking.entities[at])), step).parts : undefined;
  if (parts && parts.length * top.length > MAX_TREND_POINTS) {
    throw new NamedropError("BAD_QUERY", `trend: at most ${MAX_TREND_POINTS} points in all; lower the limit`);
  }

  let rank = 0;
  const rows = top.map((at, place): ChartRow => {
    const series = ranking.entities[at];
    const score = ranking.scores[at];
    if (place === 0 || score !== ranking.scores[top[place - 1]]) rank = place + 1;
    const previousRank = Number.isNaN(pastScore(series)) ? null : past.ahead(pastScore(series)) + 1;
    // The rows of a rising chart move within the chart by people.
    const presentRank = by === "rising" ? present.ranking.ahead(score + (pastScore(series) || 0)) + 1 : rank;
    return {
      rank,
      ...selection.describe(series),
      score,
      ...selection.measure(series).counts(),
      previousRank,
      change: previousRank === null ? null : previousRank - presentRank,
      previousPeople: before ? selection.measure(series, before).people : null,
      votes: present.votes?.get(series),
      trend: parts?.map((part) => selection.measure(series, part).people),
    };
  });
  return {
    by,
    ...describePeriod(period),
    previousFrom: before ? isoOf(before.from, period.zone) : null,
    totals: present.totals,
    times: parts?.map(({ from }) => isoOf(from, period.zone)),
    rows,
  };
}
