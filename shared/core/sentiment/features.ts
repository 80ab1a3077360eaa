import type { Span } from "../../contracts/comment.ts";
import { Gap } from "../text/fold.ts";
import { mix } from "../text/hash.ts";
import type { Tokens } from "../text/tokens.ts";
import type { Lexicon } from "./lexicon.ts";
import { type Opinion, OpinionScanner, type Target } from "./opinions.ts";

const BITS = 16;
export const SENTIMENT_FEATURES = 1 << BITS;

/**
 * Weights come in pairs: feature `f` adds weight `f` to the case for "positive", and weight `f ^ 1` to that for
 * "negative". Scorn is praise with the pair swapped, so the many examples of one teach the other.
 */
export interface FeatureSink {
  add(target: number, feature: number, value: number): void;
}

const Kind = { Bias: 1, Tie: 2, Tone: 3, Before: 4, After: 5, Near: 6, Shape: 7, Gap: 8 };

const Tie = { Close: 0, Clause: 1, Sentence: 2, Later: 3, Earlier: 4, Unreal: 5, Measure: 6 };
const CLOSE = 4;
const WINDOW = 8;
const NEAR = 0.25;
const SIDE = 0.4;

const index = (kind: number, hash: number): number => (mix(kind, hash) >>> (32 - BITS)) & ~1;

export class SentimentFeatures {
  readonly scanner: OpinionScanner;

  constructor(lexicon: Lexicon) {
    this.scanner = new OpinionScanner(lexicon);
  }

  read(tokens: Tokens, mentions: readonly Span[], sink: FeatureSink): Target[] {
    this.scanner.scan(tokens, mentions);
    const { targets, opinions } = this.scanner;
    const sums = new Float64Array(targets.length * 14);
    let good = 0;
    let bad = 0;
    for (const opinion of opinions) {
      const before = targets[opinion.targetsBefore - 1];
      const after = targets[opinion.targetsBefore];
      const takesAfter = before === undefined || (after !== undefined && prefers(opinion, after, before));
      const target = opinion.targetsBefore - (takesAfter ? 0 : 1);
      const { valence } = opinion;
      sums[target * 14 + tie(opinion, targets[target]) * 2 + (valence < 0 ? 1 : 0)] += Math.abs(valence);
      if (valence > 0) good += valence;
      else bad -= valence;
    }
    targets.forEach((target, at) => {
      const signed = (kind: number, hash: number, negative: number, value: number) => {
        sink.add(at, index(kind, hash) ^ negative, value);
        sink.add(at, index(kind, hash + 1000 + 1000 * negative), value * 0.5);
      };
      sink.add(at, index(Kind.Bias, 0), 2);
      if (target.measure) signed(Kind.Tie, Tie.Measure, target.measure.valence < 0 ? 1 : 0, 1);
      for (let n = 0; n < 14; n++)
        if (sums[at * 14 + n] > 0) signed(Kind.Tie, n >> 1, n & 1, Math.sqrt(Math.min(sums[at * 14 + n], 6)));
      const tone = (good - bad) / (good + bad + 2);
      if (tone !== 0) signed(Kind.Tone, 0, tone < 0 ? 1 : 0, Math.abs(tone) * 2);
      sink.add(at, index(Kind.Shape, 32 - Math.clz32(tokens.count)), SIDE);
      sink.add(at, index(Kind.Shape, 100 + Math.min(target.size, 4)), SIDE);
      sink.add(at, index(Kind.Gap, tokens.gaps[target.first] & ~Gap.Space), SIDE);
      sink.add(at, index(Kind.Gap, ~(tokens.gaps[target.last + 1] & ~Gap.Space)), SIDE);
      const from = Math.max(target.first - WINDOW, at > 0 ? targets[at - 1].last + 1 : 0);
      const to = Math.min(target.last + 1 + WINDOW, at + 1 < targets.length ? targets[at + 1].first : tokens.count);
      sink.add(at, index(Kind.Before, target.first > from ? tokens.highs[target.first - 1] : 0), SIDE);
      sink.add(at, index(Kind.After, target.last + 1 < to ? tokens.highs[target.last + 1] : 0), SIDE);
      for (let token = from; token < target.first; token++) sink.add(at, index(Kind.Near, tokens.highs[token]), NEAR);
      for (let token = target.last + 1; token < to; token++) sink.add(at, index(Kind.Near, tokens.highs[token]), NEAR);
    });
    return targets;
  }
}

function prefers(opinion: Opinion, after: Target, before: Target): boolean {
  if (after.measure === opinion) return false;
  if (after.clause === opinion.clause) {
    return before.clause !== opinion.clause || opinion.isVerb || after.first - opinion.last === 1;
  }
  return after.sentence === opinion.sentence && before.sentence !== opinion.sentence;
}

function tie(opinion: Opinion, target: Target): number {
  if (opinion.isUnreal) return Tie.Unreal;
  if (opinion.clause === target.clause) {
    return Math.max(opinion.first - target.last, target.first - opinion.last) <= CLOSE ? Tie.Close : Tie.Clause;
  }
  if (opinion.sentence === target.sentence) return Tie.Sentence;
  return opinion.sentence > target.sentence ? Tie.Later : Tie.Earlier;
}
