import type { Vote } from "../../contracts/charts.ts";
import type { Series } from "../count/series.ts";
import { Best } from "./best.ts";

/** What a source gives to its first entity. Each later place gets one less. */
const TOP_POINTS = 100;

/** Entities with their scores. Those with equal scores share a rank, and are listed by id. */
export class Ranking {
  readonly entities: Series[] = [];
  readonly scores: number[] = [];
  private sorted?: Float64Array;

  add(series: Series, score: number): void {
    this.entities.push(series);
    this.scores.push(score);
  }

  /** How many scores are above this one, or not below it. */
  ahead(score: number, orEqual = false): number {
    this.sorted ??= new Float64Array(this.scores).sort();
    let low = 0;
    for (let high = this.sorted.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if (this.sorted[middle] < score || (!orEqual && this.sorted[middle] === score)) low = middle + 1;
      else high = middle;
    }
    return this.sorted.length - low;
  }

  /** The places in `entities` of the best, in order. */
  top(limit: number): number[] {
    const { entities, scores } = this;
    const compare = (a: number, b: number): number =>
      scores[b] - scores[a] || (entities[a].entity < entities[b].entity ? -1 : 1);
    const best = new Best(limit, compare);
    for (let at = 0; at < scores.length; at++) best.offer(at);
    return best.sorted();
  }
}

/** The Borda count: every source has the same points to give, however loud it is. Ties share their places' points. */
export function castVotes(bySource: Map<string, Ranking>): Map<Series, Vote[]> {
  const votes = new Map<Series, Vote[]>();
  for (const source of [...bySource.keys()].sort()) {
    const ranking = bySource.get(source) as Ranking;
    const least = ranking.scores[ranking.top(TOP_POINTS).at(-1) as number];
    for (const [at, people] of ranking.scores.entries()) {
      if (people < least) continue;
      const first = ranking.ahead(people);
      const end = ranking.ahead(people, true);
      const paid = Math.min(end, TOP_POINTS) - first;
      const points = (paid * (TOP_POINTS - first - (paid - 1) / 2)) / (end - first);
      const series = ranking.entities[at];
      const cast = votes.get(series) ?? [];
      cast.push({ source, rank: first + 1, people, points: Math.round(points * 100) / 100 });
      votes.set(series, cast);
    }
  }
  return votes;
}
