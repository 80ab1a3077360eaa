import { NO_ENTITY } from "../catalog/catalog.ts";
import type { CompiledCatalog } from "../catalog/compile.ts";
import type { Day } from "../catalog/dates.ts";
import { Term } from "../domain/rules.ts";
import type { Cue, CueReader } from "../restrict/cues.ts";
import type { Scope } from "../restrict/scope.ts";
import { Shape, Tokens } from "../text/tokens.ts";
import type { Word } from "./words.ts";

/** What a comment's page and thread title say about the entities that it is likely to mention. */
export interface Setting {
  /** The entity that `about` names, and its owner. */
  page: number;
  pageOwner: number;
  /** Strengths from 0 to 1: of the owners that go with the page, and of what the thread's title names. */
  linked: Map<number, number>;
  thread: Map<number, number>;
  /** An `OwnerFilter` of all those owners. */
  filter: Int32Array;
}

/** A small set of owners that may answer yes wrongly, but never no. */
export const OwnerFilter = {
  create: (): Int32Array => new Int32Array(128),
  add(filter: Int32Array, owner: number): void {
    filter[(owner >> 5) & 127] |= 1 << owner;
  },
  mayHold: (filter: Int32Array, owner: number): boolean => (filter[(owner >> 5) & 127] & (1 << owner)) !== 0,
};

export const NO_SETTING: Setting = {
  page: NO_ENTITY,
  pageOwner: NO_ENTITY,
  linked: new Map(),
  thread: new Map(),
  filter: OwnerFilter.create(),
};

/** One comment, as the stages see it. A reader has one scene, and sets it anew for each comment. */
export class Scene {
  readonly compiled: CompiledCatalog;
  readonly words: Word[] = [];
  tokens = new Tokens();
  scope: Scope;
  setting: Setting = NO_SETTING;
  day: Day = Number.NaN;
  /** The share of words that start with a capital, leaving out those that open a sentence. */
  capitalShare = 0;
  hasCapitals = false;
  /** The mean of its words' ordinary rate, which is low for another language, and the sum of their lean to the domain. */
  ordinariness = 0;
  topicality = 0;
  /** For each token, how many domain terms and sentiment words come before it. */
  readonly termsBefore: number[] = [0];
  readonly feelingsBefore: number[] = [0];
  /** How many terms it has, by role or `Term`. */
  readonly termCounts: number[] = [0, 0, 0, 0, 0];
  /** The first token of each sentence, then the number of tokens. */
  readonly sentenceStarts: number[] = [0, 0];
  private readonly cueReader: CueReader;
  private readCues: readonly Cue[] | undefined;

  constructor(compiled: CompiledCatalog, cueReader: CueReader, scope: Scope) {
    this.compiled = compiled;
    this.cueReader = cueReader;
    this.scope = scope;
  }

  /** Read only when some name needs them. */
  get cues(): readonly Cue[] {
    this.readCues ??= this.cueReader.read(this, this.day);
    return this.readCues;
  }

  /** `words` must already describe the tokens. */
  set(tokens: Tokens, scope: Scope, setting: Setting, day: Day): this {
    const { words, termCounts, termsBefore, feelingsBefore, sentenceStarts } = this;
    this.tokens = tokens;
    this.scope = scope;
    this.setting = setting;
    this.day = day;
    this.readCues = undefined;
    for (let term = 0; term < termCounts.length; term++) termCounts[term] = 0;
    let shapes = 0;
    let sentences = 0;
    let capitals = 0;
    let ordinary = 0;
    let lean = 0;
    for (let token = 0; token < tokens.count; token++) {
      const word = words[token];
      const shape = tokens.shapes[token];
      shapes |= shape;
      if (shape & Shape.SentenceStart) sentenceStarts[sentences++] = token;
      else if (shape & Shape.FirstCapital && word.text !== "i") capitals++;
      if (word.term !== Term.None) termCounts[word.term]++;
      else if (word.away) termCounts[Term.Away]++;
      termsBefore[token + 1] = termsBefore[token] + (word.term === Term.None ? 0 : 1);
      feelingsBefore[token + 1] = feelingsBefore[token] + (word.polarity === 0 ? 0 : 1);
      ordinary += word.ordinaryRate;
      lean += word.domainRate - word.ordinaryRate;
    }
    sentenceStarts[Math.max(sentences, 1)] = tokens.count;
    this.capitalShare = capitals / (tokens.count - sentences + 1);
    this.hasCapitals = (shapes & Shape.Upper) !== 0;
    this.ordinariness = ordinary / Math.max(tokens.count, 1);
    this.topicality = lean;
    return this;
  }
}
