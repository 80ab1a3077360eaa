import { Memo } from "../../tables/memo.ts";
import { mix } from "../../text/hash.ts";
import { PitmanYor } from "./pitman-yor.ts";
import { observeSpelling, spellingChance } from "./spelling.ts";

export interface Token {
  /** The folded word, and the hash by which it is remembered. */
  text: string;
  key: number;
  /** How it is written, as a number below `LOOKS`: its capitals, and the punctuation before it. */
  look: number;
  /** A bit for each label that it may have; any, if not given. */
  labels?: number;
}

/** Tokens `first` to `last` under one label. */
export interface Segment {
  first: number;
  last: number;
  label: number;
}

/** The label of ordinary words, one to a segment. Types of names count from 1. */
export const OUTSIDE = 0;
const LOOKS = 64;
const WORDS_KEPT = 50_000;
export const Place = { Alone: 0, First: 1, Middle: 2, Last: 3 } as const;

const Part = { Label: 1, Look: 2, InnerLook: 3, Name: 4, Length: 5, Word: 6, Letter: 7, Bigram: 8 } as const;
const contextOf = (part: number, label: number): number => mix(Math.imul(part, 0x9e3779b1), label);

export const placeOf = (token: number, first: number, last: number): number =>
  token === first ? (first === last ? Place.Alone : Place.First) : token === last ? Place.Last : Place.Middle;

/**
 * How a sentence comes to be. A label is drawn given the one before, and given the word before if that was ordinary.
 * A type then reuses a name that it has drawn before, or makes one of words, each in turn reused or newly spelled.
 * Every choice is a Pitman-Yor process that backs off to a plainer one.
 */
export class Story {
  /** How many labels there are, `OUTSIDE` among them. The number itself stands for the start of a sentence. */
  readonly labels: number;
  readonly counts: PitmanYor;
  /** By label: the chance of spelling each word, until more is observed. */
  private spelled?: Memo<string, number>[];

  constructor(labels: number, counts: PitmanYor = new PitmanYor()) {
    this.labels = labels;
    this.counts = counts;
  }

  /** A catalog entry is a name that its type has drawn once, in no sentence. */
  observeEntry(name: readonly Token[], label: number): void {
    this.observeName(name, { first: 0, last: name.length - 1, label }, 1);
    for (const [at, { look }] of name.entries())
      this.counts.observe(contextOf(at === 0 ? Part.Look : Part.InnerLook, label), look, 1);
  }

  /** Adds a sentence with its names in order (1), or takes it back (-1). */
  observe(tokens: readonly Token[], names: readonly Segment[], change = 1): void {
    let before = this.labels;
    for (let token = 0, next = 0; token < tokens.length; token++) {
      const name = names[next]?.first === token ? names[next++] : undefined;
      const label = name?.label ?? OUTSIDE;
      const after = contextOf(Part.Label, before);
      if (before !== OUTSIDE || this.counts.observe(mix(after, tokens[token - 1].key), label, change))
        this.observeBoth(after, contextOf(Part.Label, -1), label, change);
      const look = contextOf(Part.Look, label);
      this.observeBoth(mix(look, this.lookBefore(tokens, token, before)), look, tokens[token].look, change);
      if (name) {
        this.observeName(tokens, name, change);
        const inner = contextOf(Part.InnerLook, label);
        for (; token < name.last; token++)
          this.observeBoth(mix(inner, tokens[token].look), inner, tokens[token + 1].look, change);
      } else if (this.counts.observe(this.bigram(tokens, token, before), tokens[token].key, change))
        this.observeWord(tokens[token], OUTSIDE, change);
      before = label;
    }
  }

  labelChance(before: number, label: number): number {
    const any = this.counts.chance(contextOf(Part.Label, -1), label, 1 / this.labels);
    return this.counts.chance(contextOf(Part.Label, before), label, any);
  }

  /** The chance that a segment with this label starts at a token, written as it is. `plain` is `labelChance`. */
  openingChance(tokens: readonly Token[], token: number, before: number, label: number, plain: number): number {
    const { counts } = this;
    const { look } = tokens[token];
    const looks = contextOf(Part.Look, label);
    const anywhere = counts.chance(looks, look, 1 / LOOKS);
    const written = counts.chance(mix(looks, this.lookBefore(tokens, token, before)), look, anywhere);
    if (before !== OUTSIDE) return plain * written;
    return counts.chance(mix(contextOf(Part.Label, before), tokens[token - 1].key), label, plain) * written;
  }

  /** The chance that a name goes on with a token that is written so. */
  innerLookChance(tokens: readonly Token[], token: number, label: number): number {
    const inner = contextOf(Part.InnerLook, label);
    const { look } = tokens[token];
    return this.counts.chance(mix(inner, tokens[token - 1].look), look, this.counts.chance(inner, look, 1 / LOOKS));
  }

  wordChance({ key, text }: Token, label: number): number {
    this.spelled ??= Array.from(
      { length: this.labels },
      (_, each) => new Memo(WORDS_KEPT, (word) => spellingChance(this.counts, contextOf(Part.Letter, each), word)),
    );
    return this.counts.chance(contextOf(Part.Word, label), key, this.spelled[label].get(text));
  }

  /** These three refine `wordChance`, or a product of it, which they take as `plain`. */
  ordinaryChance(tokens: readonly Token[], token: number, before: number, plain: number): number {
    return this.counts.chance(this.bigram(tokens, token, before), tokens[token].key, plain);
  }

  placedChance({ key }: Token, label: number, place: number, plain: number): number {
    return this.counts.chance(mix(contextOf(Part.Word, label), place), key, plain);
  }

  nameChance(tokens: readonly Token[], first: number, last: number, label: number, plain: number): number {
    const length = this.counts.chance(contextOf(Part.Length, label), last - first, 0.5 ** (last - first + 1));
    return this.counts.chance(contextOf(Part.Name, label), nameKey(tokens, first, last), length * plain);
  }

  private bigram(tokens: readonly Token[], token: number, before: number): number {
    return mix(contextOf(Part.Bigram, before), before === OUTSIDE ? tokens[token - 1].key : 0);
  }

  private lookBefore(tokens: readonly Token[], token: number, before: number): number {
    return before === OUTSIDE ? -1 - tokens[token - 1].look : before;
  }

  private observeName(tokens: readonly Token[], { first, last, label }: Segment, change: number): void {
    const { counts } = this;
    if (!counts.observe(contextOf(Part.Name, label), nameKey(tokens, first, last), change)) return;
    counts.observe(contextOf(Part.Length, label), last - first, change);
    for (let token = first; token <= last; token++) {
      const placed = mix(contextOf(Part.Word, label), placeOf(token, first, last));
      if (counts.observe(placed, tokens[token].key, change)) this.observeWord(tokens[token], label, change);
    }
  }

  private observeWord({ key, text }: Token, label: number, change: number): void {
    this.spelled = undefined;
    if (this.counts.observe(contextOf(Part.Word, label), key, change))
      observeSpelling(this.counts, contextOf(Part.Letter, label), text, change);
  }

  private observeBoth(context: number, backOff: number, outcome: number, change: number): void {
    if (this.counts.observe(context, outcome, change)) this.counts.observe(backOff, outcome, change);
  }
}

function nameKey(tokens: readonly Token[], first: number, last: number): number {
  let key = 0;
  for (let token = first; token <= last; token++) key = mix(key, tokens[token].key);
  return key;
}
