import { NO_ENTITY } from "../catalog/catalog.ts";
import type { Day } from "../catalog/dates.ts";
import type { CompiledCatalog } from "../compile.ts";
import type { Cue } from "../cues/cues.ts";
import { Term } from "../domain/rules.ts";
import type { Scope } from "../restrict/scope.ts";
import { Shape, type Tokens } from "../text/tokens.ts";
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
  create: (): Int32Array => new Int32Array(64),
  add(filter: Int32Array, owner: number): void {
    filter[(owner >> 5) & 63] |= 1 << owner;
  },
  mayHold: (filter: Int32Array, owner: number): boolean => (filter[(owner >> 5) & 63] & (1 << owner)) !== 0,
};

export const NO_SETTING: Setting = {
  page: NO_ENTITY,
  pageOwner: NO_ENTITY,
  linked: new Map(),
  thread: new Map(),
  filter: OwnerFilter.create(),
};

/** One comment, as the stages see it. It is valid until the next comment is read. */
export class Scene {
  readonly compiled: CompiledCatalog;
  readonly tokens: Tokens;
  readonly words: readonly Word[];
  readonly scope: Scope;
  readonly setting: Setting;
  readonly day: Day;
  cues: readonly Cue[] = [];
  /** The share of words that start with a capital, leaving out those that open a sentence. */
  readonly capitalShare: number;
  readonly hasCapitals: boolean;
  /** The mean of its words' ordinary rate, which is low for another language, and of their lean to the domain. */
  readonly ordinariness: number;
  readonly topicality: number;
  /** For each token, how many domain terms and sentiment words come before it. */
  readonly termsBefore: number[] = [0];
  readonly feelingsBefore: number[] = [0];
  /** How many terms it has, by role or `Term`. */
  readonly termCounts: number[] = [0, 0, 0, 0, 0];
  /** The first token of each sentence, then the number of tokens. */
  readonly sentenceStarts: number[] = [];

  constructor(
    compiled: CompiledCatalog,
    tokens: Tokens,
    words: readonly Word[],
    scope: Scope,
    setting: Setting,
    day: Day,
  ) {
    this.compiled = compiled;
    this.tokens = tokens;
    this.words = words;
    this.scope = scope;
    this.setting = setting;
    this.day = day;
    let [shapes, capitals, terms, feelings, ordinary, lean] = [0, 0, 0, 0, 0, 0];
    for (let token = 0; token < tokens.count; token++) {
      const word = words[token];
      const shape = tokens.shapes[token];
      shapes |= shape;
      if (shape & Shape.SentenceStart) this.sentenceStarts.push(token);
      else if (shape & Shape.FirstCapital && word.text !== "i") capitals++;
      if (word.term !== Term.None) {
        terms++;
        this.termCounts[word.term]++;
      } else if (word.away) this.termCounts[Term.Away]++;
      if (word.polarity !== 0) feelings++;
      this.termsBefore.push(terms);
      this.feelingsBefore.push(feelings);
      ordinary += word.ordinaryRate;
      lean += word.domainRate - word.ordinaryRate;
    }
    this.capitalShare = capitals / (tokens.count - this.sentenceStarts.length + 1);
    this.sentenceStarts.push(tokens.count);
    this.hasCapitals = (shapes & Shape.Upper) !== 0;
    this.ordinariness = ordinary / Math.max(tokens.count, 1);
    this.topicality = lean;
  }
}
