import type { TopicScore } from "../../../contracts/comment.ts";
import { sigmoid } from "../../disambiguate/odds.ts";
import type { Tokens } from "../../text/tokens.ts";
import { round } from "../round.ts";
import type { TopicModel, TopicRule } from "./model.ts";
import { TopicReader } from "./reader.ts";
import { Scorer } from "./scorer.ts";

/** Between topics that compete: the log odds that one gains with each unit of score. */
const CONTEST_SLOPE = 15;
/** A comment that says less than this, such as `lol`, has no topic. */
const LEAST_SAID = 0.25;

/** Finds the topics of comments. */
export class TopicClassifier {
  private readonly rules: TopicRule[];
  private readonly reader: TopicReader;
  private readonly scorer: Scorer;

  constructor({ topics, lexicon, weights }: TopicModel, shortlist?: number) {
    this.rules = topics;
    this.reader = new TopicReader(lexicon);
    this.scorer = new Scorer(weights, shortlist);
  }

  /** Best first. */
  topicsOf(tokens: Tokens): TopicScore[] {
    const { rules, scorer } = this;
    const reading = this.reader.read(tokens);
    if (reading.count === 0) return [];
    scorer.score(reading);
    const found: TopicScore[] = [];
    for (let at = 0; at < scorer.count; at++) {
      const { id, threshold, slope, competes } = rules[scorer.topics[at]];
      const excess = scorer.scores[at] - threshold;
      if (excess >= 0 && !competes) found.push({ id, score: slope * excess });
    }
    const winner = found.length === 0 && reading.said >= LEAST_SAID ? contest(scorer, rules) : undefined;
    if (winner) return [{ id: rules[winner.topic].id, score: round(winner.chance) }];
    // Sorted by log odds, since many chances round to 1.
    return found.sort((a, b) => b.score - a.score).map(({ id, score }) => ({ id, score: round(sigmoid(score)) }));
  }
}

/** The best of the scored topics that compete, and its chance against the others. */
export function contest(
  { topics, scores, count }: Scorer,
  rules: Pick<TopicRule, "competes">[],
): { topic: number; chance: number } | undefined {
  let best = -1;
  for (let at = 0; at < count; at++)
    if (rules[topics[at]].competes && (best < 0 || scores[at] > scores[best])) best = at;
  if (best < 0) return undefined;
  let odds = 0;
  for (let at = 0; at < count; at++) {
    if (rules[topics[at]].competes) odds += Math.exp(CONTEST_SLOPE * (scores[at] - scores[best]));
  }
  return { topic: topics[best], chance: 1 / odds };
}
