import type { Span } from "../../../contracts/comment.ts";
import { Gap } from "../../text/fold.ts";
import { LOW_BASE } from "../../text/hash.ts";
import { Shape, type Tokens } from "../../text/tokens.ts";
import type { Lexicon } from "./lexicon.ts";
import { Mood, type Opinion, OpinionScanner, type Target } from "./opinions.ts";
import { TIES, Tie, targetOf, tieOf } from "./ties.ts";
import { Scale, type Scales, Tone } from "./tone.ts";

const BITS = 16;
export const SENTIMENT_FEATURES = 1 << BITS;

/** How large each family of features is, and so how much the learner may lean on it. */
const SIZE = {
  bias: 2,
  tie: 0.6,
  balance: 2,
  tone: 0.3,
  wording: 0.4,
  setting: 0.4,
  nearby: 0.25,
  opening: 1.5,
  oneSided: 0.5,
};
/** How much the mood of the comment still counts for a target of which something is said directly. */
const DAMPING = 0.3;
const WINDOW = 8;
const MAX_STRENGTH = 6;
const OPENING = 64;
const MAX_FEATURES = 256;

/** A family of several kinds takes the numbers up to the next. */
const Kind = {
  Bias: 0,
  Tie: 1,
  Balance: 2,
  Polarity: 3,
  Genre: 4,
  Wording: 5,
  Setting: 12,
  Nearby: 24,
  Opening: 27,
  /** Added to a kind for what praise alone, or scorn alone, means. */
  Praise: 32,
  Scorn: 64,
};

const featureOf = (kind: number, key: number): number =>
  (Math.imul(key ^ Math.imul(kind, LOW_BASE), 0x9e3779b1) >>> (32 - BITS)) & ~1;

/**
 * Describes each target of a comment by hashed features. Weights come in pairs: feature `f` adds weight `f` to the case
 * for "positive", and weight `f ^ 1` to the case for "negative". Scorn is praise with the pair swapped, so the many
 * examples of the one teach the other.
 */
export class SentimentFeatures {
  /** The features of the target last described. */
  readonly features = new Int32Array(MAX_FEATURES);
  readonly values = new Float64Array(MAX_FEATURES);
  count = 0;
  private readonly scanner: OpinionScanner;
  private readonly tone: Tone;
  /** The praise and the scorn that the target has by each tie. */
  private readonly strengths = new Int32Array(TIES * 2);
  /** How many features, at the front, all targets of the comment have. */
  private common = 0;
  private sentenceCount = 0;
  /** From -1 for a comment that is all scorn to 1 for one that is all praise. */
  private balance = 0;
  private nextOpinion = 0;

  constructor(lexicon: Lexicon, scales: Scales) {
    this.scanner = new OpinionScanner(lexicon);
    this.tone = new Tone(scales);
  }

  /** Starts on a comment, and returns its targets, to be described in order. */
  read(tokens: Tokens, mentions: readonly Span[]): Target[] {
    this.scanner.scan(tokens, mentions);
    const { targets, opinions } = this.scanner;
    this.sentenceCount = this.tone.read(tokens, targets);
    this.nextOpinion = 0;
    let sum = 0;
    let strength = 0;
    for (const { valence, mood } of opinions) {
      if (mood !== Mood.Stated) continue;
      sum += valence;
      strength += Math.abs(valence);
    }
    this.balance = sum / (strength + 2);
    this.count = 0;
    this.add(Kind.Bias, 0, SIZE.bias);
    this.addOpeningWords(tokens);
    this.common = this.count;
    return targets;
  }

  describe(tokens: Tokens, at: number): void {
    const target = this.scanner.targets[at];
    this.count = this.common;
    const firmest = this.addOpinions(tokens, at);
    if (target.measure !== 0) this.addSigned(Kind.Tie, TIES, Math.sign(target.measure));
    const share = firmest === Tie.Direct || target.measure !== 0 ? DAMPING : 1;
    this.addSigned(Kind.Balance, 0, this.balance * SIZE.balance * share);
    this.addTone(0, 0, this.sentenceCount, share);
    this.addTone(1, target.sentence, target.sentence + 1, share);
    this.addSetting(tokens, target);
    this.addNearbyWords(tokens, at);
  }

  /** Adds the opinions that are about a target, and returns the firmest of their ties. */
  private addOpinions(tokens: Tokens, at: number): number {
    const { targets, opinions } = this.scanner;
    const { strengths } = this;
    const target = targets[at];
    let firmest: Opinion | undefined;
    let firmestTie = TIES;
    while (this.nextOpinion < opinions.length && opinions[this.nextOpinion].targetsBefore < at) this.nextOpinion++;
    for (let next = this.nextOpinion; next < opinions.length && opinions[next].targetsBefore <= at + 1; next++) {
      const opinion = opinions[next];
      if (targetOf(opinion, targets) !== target) continue;
      const tie = tieOf(tokens, opinion, target);
      strengths[2 * tie + Number(opinion.valence < 0)] += Math.abs(opinion.valence);
      if (tie >= firmestTie) continue;
      firmest = opinion;
      firmestTie = tie;
    }
    if (firmest === undefined) return TIES;
    for (let slot = 2 * firmestTie; slot < strengths.length; slot++) {
      if (strengths[slot] === 0) continue;
      const size = SIZE.tie * Math.sqrt(Math.min(strengths[slot], MAX_STRENGTH));
      this.addSigned(Kind.Tie, slot >> 1, slot % 2 === 0 ? size : -size);
      strengths[slot] = 0;
    }
    if (firmestTie < Tie.Unreal) this.addWording(tokens, firmest, target, firmestTie);
    return firmestTie;
  }

  /** The words of and around an opinion say how far to trust it. */
  private addWording(tokens: Tokens, opinion: Opinion, target: Target, tie: number): void {
    const side = Number(opinion.valence < 0);
    const size = SIZE.wording * (tie <= Tie.Clause ? 1 : 0.6);
    this.push(featureOf(Kind.Wording, wordAt(tokens, opinion.last)) ^ side, size);
    this.push(featureOf(Kind.Wording + 1, opinion.role * 8 + opinion.valence) ^ side, size);
    this.push(featureOf(Kind.Wording + 2, tie * 2 + Number(opinion.last < target.first)) ^ side, size);
    this.push(featureOf(Kind.Wording + 3, wordAt(tokens, opinion.first - 1, target)) ^ side, size);
    this.push(featureOf(Kind.Wording + 4, wordAt(tokens, opinion.last + 1, target)) ^ side, size);
    this.push(featureOf(Kind.Wording + 5, wordAt(tokens, target.first - 1)) ^ side, size);
    this.push(featureOf(Kind.Wording + 6, wordAt(tokens, target.last + 1)) ^ side, size);
  }

  private addTone(scope: number, from: number, to: number, share: number): void {
    this.addSigned(Kind.Polarity, scope, SIZE.tone * share * this.tone.of(Scale.Polarity, from, to));
    this.add(Kind.Genre, 2 * scope, SIZE.tone * this.tone.of(Scale.Review, from, to));
    this.add(Kind.Genre, 2 * scope + 1, SIZE.tone * this.tone.of(Scale.Headline, from, to));
  }

  /** The form of the comment, and the target's place in it. */
  private addSetting(tokens: Tokens, target: Target): void {
    const size = SIZE.setting;
    this.add(Kind.Setting, Math.min(32 - Math.clz32(tokens.count), 7), size);
    this.add(Kind.Setting + 1, Math.min(target.size, 4), size);
    this.add(Kind.Setting + 2, Math.min(this.scanner.targets.length, 5), size);
    this.add(Kind.Setting + 3, Math.min(target.sentence, 3), size);
    this.add(Kind.Setting + 4, Number(target.isAsked) + Number(this.scanner.hasQuestion), 2 * size);
    this.add(Kind.Setting + 5, Number(tokens.hidden.length > 0), 2 * size);
    this.add(
      Kind.Setting + 6,
      target.last < target.first ? 0 : tokens.shapes[target.first] & (Shape.Lower | Shape.Upper),
      size,
    );
    this.add(Kind.Setting + 7, tokens.gaps[target.first] & ~Gap.Space, size);
    this.add(Kind.Setting + 8, tokens.gaps[target.last + 1] & ~Gap.Space, size);
    this.add(Kind.Setting + 9, target.roleAfter, size);
  }

  /** The first words of the comment, less its mentions. */
  private addOpeningWords(tokens: Tokens): void {
    const { targets } = this.scanner;
    const end = Math.min(tokens.count, OPENING);
    const size = SIZE.opening / Math.sqrt(end);
    for (let token = 0, next = 0; token < end; ) {
      if (next < targets.length && token >= targets[next].first) token = targets[next++].last + 1;
      else this.add(Kind.Opening, tokens.highs[token++], size);
    }
  }

  /** The words on either side, as far as the next target. */
  private addNearbyWords(tokens: Tokens, at: number): void {
    const { targets } = this.scanner;
    const { first, last } = targets[at];
    const from = Math.max(first - WINDOW, at > 0 ? targets[at - 1].last + 1 : 0);
    const to = Math.min(last + 1 + WINDOW, at + 1 < targets.length ? targets[at + 1].first : tokens.count);
    this.add(Kind.Nearby + 1, first > from ? tokens.highs[first - 1] : 0, SIZE.setting);
    this.add(Kind.Nearby + 2, last + 1 < to ? tokens.highs[last + 1] : 0, SIZE.setting);
    for (let token = from; token < first; token++) this.add(Kind.Nearby, tokens.highs[token], SIZE.nearby);
    for (let token = last + 1; token < to; token++) this.add(Kind.Nearby, tokens.highs[token], SIZE.nearby);
  }

  /** Adds evidence of praise (above 0) or of scorn (below). */
  private addSigned(kind: number, key: number, value: number): void {
    if (value === 0) return;
    this.push(featureOf(kind, key) ^ Number(value < 0), Math.abs(value));
    this.add(kind + (value < 0 ? Kind.Scorn : Kind.Praise), key, Math.abs(value) * SIZE.oneSided);
  }

  private add(kind: number, key: number, value: number): void {
    this.push(featureOf(kind, key), value);
  }

  private push(feature: number, value: number): void {
    this.features[this.count] = feature;
    this.values[this.count++] = value;
  }
}

/** The hash of a word. Past the ends of the text it is 0, and inside the target 1, so that no name is learned. */
function wordAt(tokens: Tokens, token: number, target?: Target): number {
  if (token < 0 || token >= tokens.count) return 0;
  return target !== undefined && token >= target.first && token <= target.last ? 1 : tokens.highs[token];
}
