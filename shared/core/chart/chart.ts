import type { Chart, ChartQuery, ChartRow, Counts, Vote } from "../../contracts/charts.ts";
import { NamedropError } from "../../contracts/errors.ts";
import type { Series } from "../count/series.ts";
import { describePeriod, divide, type Interval, isoOf, periodBefore } from "./period.ts";
import { castVotes, Ranking } from "./ranking.ts";
import type { Selection } from "./selection.ts";

const MAX_TREND_POINTS = 1_000_000;

/** What one period gives. */
interface Standings {
  ranking: Ranking;
  /** By place in the tally, for the entities with a mention. */
  counts: (Counts | undefined)[];
  votes?: Map<Series, Vote[]>;
  totals: Chart["totals"];
}

const share = (part: number, whole: number): number => (whole === 0 ? 0 : Math.round((part / whole) * 1e4) / 1e4);

const fieldOf = (by: Exclude<ChartQuery["by"], "combined">): keyof Counts => (by === "rising" ? "people" : by);
const pointsOf = (votes: Vote[]): number => Math.round(votes.reduce((sum, { points }) => sum + points, 0) * 100) / 100;

function stand(selection: Selection, interval: Interval, by: ChartQuery["by"]): Standings {
  const ranking = new Ranking();
  const bySource: Ranking[] = [];
  const counts: Standings["counts"] = new Array((selection.entities.at(-1)?.place ?? 0) + 1);
  const sums = { entities: 0, mentions: 0, people: 0, anonymous: 0, undated: 0 };
  for (const series of selection.entities) {
    const meter = selection.measure(series, interval);
    if (meter.mentions === 0) continue;
    counts[series.place] = meter.counts();
    sums.entities++;
    sums.mentions += meter.mentions;
    sums.people += meter.people;
    sums.anonymous += meter.anonymous;
    sums.undated += meter.undated;
    if (by !== "combined") ranking.add(series, meter[fieldOf(by)]);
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
  if (by !== "combined") return { ranking, counts, totals };

  const votes = castVotes(new Map(bySource.flatMap((own, source) => [[selection.sourceNames[source], own] as const])));
  for (const [series, cast] of votes) ranking.add(series, pointsOf(cast));
  return { ranking, counts, votes, totals };
}

/** Null for an entity that is not ranked. */
function rankIn({ ranking, counts, votes }: Standings, series: Series, by: ChartQuery["by"]): number | null {
  const cast = votes?.get(series);
  const score = by === "combined" ? cast && pointsOf(cast) : counts[series.place]?.[fieldOf(by)];
  return score === undefined ? null : ranking.ahead(score) + 1;
}

function gains({ entities, scores }: Ranking, past?: Standings): Ranking {
  const ranking = new Ranking();
  for (const [at, series] of entities.entries()) {
    const gain = scores[at] - (past?.counts[series.place]?.people ?? 0);
    if (gain > 0) ranking.add(series, gain);
  }
  return ranking;
}

export function makeChart(selection: Selection, { by, limit, trend, step, breakdown }: ChartQuery): Chart {
  const { period } = selection;
  const before = periodBefore(period, selection.now);
  const present = stand(selection, period, by);
  const past = before && stand(selection, before, by);
  const ranking = by === "rising" ? gains(present.ranking, past) : present.ranking;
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
    const previousRank = past ? rankIn(past, series, by) : null;
    // The rows of a rising chart move within the chart by people.
    const presentRank = by === "rising" ? (rankIn(present, series, by) as number) : rank;
    return {
      rank,
      ...selection.describe(series),
      score,
      ...(present.counts[series.place] as Counts),
      previousRank,
      change: previousRank === null ? null : previousRank - presentRank,
      previousPeople: past ? (past.counts[series.place]?.people ?? 0) : null,
      votes: present.votes?.get(series),
      topics: breakdown && selection.byTopic(series),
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
