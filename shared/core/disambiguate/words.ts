import type { CompiledCatalog } from "../catalog/compile.ts";
import type { Domain } from "../domain/domain.ts";
import { readTerms, Term } from "../domain/rules.ts";
import { Stat } from "../domain/usage.ts";
import { cardinalOf, ordinalOf } from "../restrict/cue-pattern.ts";
import type { CueReader, Detector } from "../restrict/cues.ts";
import { type Reading, Respeller } from "../spot/readings.ts";
import { mix } from "../text/hash.ts";
import type { Tokens } from "../text/tokens.ts";
import { traitsOf } from "./gate-features.ts";
import type { Patterns } from "./patterns.ts";

/** All that the stages want to know of a folded word, whatever its context. */
export interface Word {
  high: number;
  low: number;
  text: string;
  /** Its value in the dictionary's table. */
  entry: number;
  /** Its row of usage, that row in the gate's steps, and three of its stats. */
  row: number;
  traits: number;
  ordinaryRate: number;
  domainRate: number;
  capitalised: number;
  /** The role that it is a domain term for, or a `Term`; and whether it points to another field. */
  term: number;
  away: boolean;
  polarity: number;
  cardinal: number;
  ordinal: number;
  /** Whether a pattern has it just before, or just after, a name. */
  opensName: boolean;
  closesName: boolean;
  detectors: Detector[];
  readings: Reading[];
}

const SLOTS = 1 << 17;
const MAX_TEXT = 64;
const NONE: never[] = [];
const orNone = <T>(list: T[]): T[] => (list.length > 0 ? list : NONE);

/** Describes tokens, through a cache of fixed size. */
export class WordReader {
  private readonly cache = new Array<Word | undefined>(SLOTS).fill(undefined);
  private readonly terms: Map<string, number>;
  private readonly respeller: Respeller;
  private readonly compiled: CompiledCatalog;
  private readonly domain: Domain;
  private readonly cues: CueReader;
  private readonly patterns: Patterns;

  constructor(compiled: CompiledCatalog, domain: Domain, cues: CueReader, patterns: Patterns) {
    this.compiled = compiled;
    this.domain = domain;
    this.cues = cues;
    this.patterns = patterns;
    this.respeller = new Respeller(domain.language, compiled.usage, compiled.index.words);
    this.terms = readTerms(domain.rules);
  }

  /** Fills the first `tokens.count` places of `words`. */
  read(tokens: Tokens, words: Word[]): void {
    const { cache } = this;
    for (let token = 0; token < tokens.count; token++) {
      const high = tokens.highs[token];
      const low = tokens.lows[token];
      // Two ways to a set: a new word takes the second, and moves to the first when it is met again.
      const slot = mix(high, low) & (SLOTS - 2);
      let word = cache[slot];
      if (word === undefined || word.high !== high || word.low !== low) {
        const second = cache[slot + 1];
        if (second !== undefined && second.high === high && second.low === low) {
          cache[slot + 1] = word;
          word = cache[slot] = second;
        } else word = cache[slot + 1] = this.describe(tokens, token);
      }
      words[token] = word;
    }
  }

  private describe(tokens: Tokens, token: number): Word {
    const { usage, dictionary } = this.compiled;
    const { language, sentiment } = this.domain;
    const text = tokens.length(token) <= MAX_TEXT ? tokens.word(token) : "";
    const row = usage.ofTokens(tokens, token, token);
    const [cardinal, ordinal] = [cardinalOf(text, language), ordinalOf(text, language)];
    const term = this.terms.get(text) ?? Term.None;
    return {
      high: tokens.highs[token],
      low: tokens.lows[token],
      text,
      entry: dictionary.table.get(tokens.highs[token], tokens.lows[token]),
      row,
      traits: traitsOf(usage, row),
      ordinaryRate: usage.stat(row, Stat.OrdinaryRate),
      domainRate: usage.stat(row, Stat.DomainRate),
      capitalised: usage.stat(row, Stat.Capitalised),
      term: term === Term.Away ? Term.None : term,
      away: term === Term.Away,
      polarity: sentiment.polarity(tokens, token),
      cardinal,
      ordinal,
      opensName: this.patterns.openers.has(text),
      closesName: this.patterns.closers.has(text),
      detectors: orNone(this.cues.startingWith(text, cardinal, ordinal)),
      readings: orNone(this.respeller.read(text, row)),
    };
  }
}
