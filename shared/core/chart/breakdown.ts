import type { TopicCounts } from "../../contracts/charts.ts";
import { ROW, type Series, STRIDE } from "../count/series.ts";
import type { Tally } from "../count/tally.ts";
import { IntList } from "../tables/int-list.ts";
import type { Meter, Runs, Sieve } from "./meter.ts";
import type { Interval } from "./period.ts";

/** What a filter by each topic would give for a group, most people first. One pass deals the mentions out by topic. */
export function breakDown(
  tally: Tally,
  meter: Meter,
  group: readonly Series[],
  { from, to }: Interval,
  sieve: Sieve,
): TopicCounts[] {
  const { topicSets, topicSetOf } = tally;
  if (topicSets.names.length === 0) return [];
  const dealt: (Runs & { last?: Series })[] = [];
  for (const series of group) {
    const { items } = series;
    const start = series.find(from);
    for (let at = start, end = series.find(to, start); at < end; at += STRIDE) {
      for (const topic of topicSets.members[topicSetOf[items[at + ROW]]]) {
        dealt[topic] ??= { mentions: new IntList(), starts: [] };
        const runs = dealt[topic];
        if (runs.last !== series) runs.starts.push(runs.mentions.length);
        runs.last = series;
        for (let field = 0; field < STRIDE; field++) runs.mentions.push(items[at + field]);
      }
    }
  }
  return dealt
    .flatMap((runs, topic) => ({ topic: topicSets.names[topic], ...meter.measureRuns(runs, sieve).counts() }))
    .filter(({ mentions }) => mentions > 0)
    .sort((a, b) => b.people - a.people || (a.topic < b.topic ? -1 : 1));
}
