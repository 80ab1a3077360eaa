import { FilteredTable } from "../tables/filtered-table.ts";
import { doubled } from "../tables/int-list.ts";
import { MISSING } from "../tables/key-table.ts";
import { Memo } from "../tables/memo.ts";
import { Gap } from "../text/fold.ts";
import { highHash, joinHigh, joinLow, lowHash } from "../text/hash.ts";
import { isHidden } from "../text/hidden.ts";
import { Shape, type Tokens } from "../text/tokens.ts";
import { type Dictionary, EXTENDS, foldSymbols, MAX_NAME_TOKENS, NO_NAME } from "./dictionary.ts";
import type { Reading } from "./readings.ts";
import { Cost } from "./spelling.ts";

/** The spots of one text, by first token, in arrays that are reused from text to text. */
export class Spots {
  count = 0;
  /** Tokens. A name made of symbols lies between two of them, so its `last` is `first - 1`. */
  firsts: Int32Array = new Int32Array(64);
  lasts: Int32Array = new Int32Array(64);
  /** Offsets in the text. */
  starts: Int32Array = new Int32Array(64);
  ends: Int32Array = new Int32Array(64);
  names: Int32Array = new Int32Array(64);
  /** What the respellings cost; 0 for an exact match. */
  costs: Int32Array = new Int32Array(64);

  push(first: number, last: number, start: number, end: number, name: number, cost: number): void {
    const spot = this.count++;
    if (spot === this.names.length) {
      for (const column of ["firsts", "lasts", "starts", "ends", "names", "costs"] as const) {
        this[column] = doubled(this[column]);
      }
    }
    this.firsts[spot] = first;
    this.lasts[spot] = last;
    this.starts[spot] = start;
    this.ends[spot] = end;
    this.names[spot] = name;
    this.costs[spot] = cost;
  }
}

/** For each token, the other words that it may stand for and, if it is known already, its value in the table. */
export type Readings = readonly { readings: readonly Reading[]; entry?: number }[];

const MAX_COST = 2 * Cost.Plain;
/** How many respellings are followed from one first token. In `aaa aaa aaa` they would multiply without end. */
const MAX_BRANCHES = 16;
const MAX_INITIALS = 8;
const MAX_SYMBOLS_GAP = 40;
const SYMBOL_GAPS = Gap.Symbol | Gap.Stop | Gap.Dash | Gap.Emoji;
const OPENS_SYMBOLS = " ,:\n";
const SYMBOLS = /(?<=[\s"“'‘([])[^\s,.;:"“”'‘’()[\]]+/g;

/** Finds every stretch of tokens that spells a name, overlapping ones too. */
export class Spotter {
  private readonly table: FilteredTable;
  private readonly spots = new Spots();
  private readonly symbolNames = new Memo(20_000, (gap: string) => this.findSymbolNames(gap));
  private branches = 0;

  constructor(dictionary: Dictionary) {
    this.table = new FilteredTable(dictionary.table);
  }

  /** Without `words`, only exact spellings match. Each call overwrites the spots of the call before. */
  spot(tokens: Tokens, words?: Readings): Spots {
    this.spots.count = 0;
    for (let first = 0; first <= tokens.count; first++) {
      this.branches = 0;
      if (tokens.gaps[first] & SYMBOL_GAPS) this.spotSymbols(tokens, first);
      if (first < tokens.count && !(tokens.shapes[first] & Shape.Possessive))
        this.walk(tokens, words, first, first, 0, 0, 0);
    }
    return this.spots;
  }

  /** Extends a match that has reached `token`, by the words as typed, for as long as some name goes on that way. */
  private walk(
    tokens: Tokens,
    words: Readings | undefined,
    first: number,
    token: number,
    high: number,
    low: number,
    cost: number,
  ): void {
    const { highs, lows, letterStarts } = tokens;
    const { table } = this;
    for (; ; token++) {
      if (words !== undefined && words[token].readings.length > 0)
        this.branch(tokens, words, first, token, high, low, cost);
      const length = letterStarts[token + 1] - letterStarts[token];
      high = token === first ? highs[token] : joinHigh(high, highs[token], length);
      low = token === first ? lows[token] : joinLow(low, lows[token], length);
      const value = (token === first ? words?.[token].entry : undefined) ?? table.get(high, low);
      if (value >> 1 > NO_NAME)
        this.spots.push(first, token, tokens.starts[first], tokens.ends[token], value >> 1, cost);
      if (!goesOn(value) && !mayBeSplit(tokens, first, token)) return;
      if (!hasNext(tokens, first, token)) return;
    }
  }

  /** Tries each other reading of `token` in its place. */
  private branch(
    tokens: Tokens,
    words: Readings,
    first: number,
    token: number,
    high: number,
    low: number,
    cost: number,
  ): void {
    for (const other of words[token].readings) {
      const total = cost + other.cost;
      if (total > MAX_COST) continue;
      const otherHigh = joinHigh(high, other.high, other.length);
      const otherLow = joinLow(low, other.low, other.length);
      const value = this.table.get(otherHigh, otherLow);
      if (value >> 1 > NO_NAME && (other.alone || token > first)) {
        this.spots.push(first, token, tokens.starts[first], tokens.ends[token], value >> 1, total);
      }
      if (goesOn(value) && hasNext(tokens, first, token) && this.branches++ < MAX_BRANCHES) {
        this.walk(tokens, words, first, token + 1, otherHigh, otherLow, total);
      }
    }
  }

  /** Looks up the symbols that stand free in the gap before a token. */
  private spotSymbols(tokens: Tokens, token: number): void {
    const start = token === 0 ? 0 : tokens.ends[token - 1];
    const end = token === tokens.count ? tokens.text.length : tokens.starts[token];
    if (end - start > MAX_SYMBOLS_GAP || tokens.gaps[token] & (Gap.Link | Gap.Emphasis)) return;
    if (token > 0 && end - start < (token === tokens.count ? 2 : 3)) return;
    if (token > 0 && !(tokens.gaps[token] & Gap.Symbol) && !OPENS_SYMBOLS.includes(tokens.text[start])) return;
    const lead = token === 0 ? " " : "";
    for (const { offset, length, name } of this.symbolNames.get(lead + tokens.text.slice(start, end))) {
      const from = start + offset - lead.length;
      const clings = from + length === end && token < tokens.count;
      if (!clings && !isHidden(tokens.hidden, from)) this.spots.push(token, token - 1, from, from + length, name, 0);
    }
  }

  private findSymbolNames(gap: string): { offset: number; length: number; name: number }[] {
    return [...gap.matchAll(SYMBOLS)].flatMap(({ 0: typed, index: offset }) => {
      const symbols = foldSymbols(typed);
      const name = this.table.get(highHash(symbols), lowHash(symbols)) >> 1;
      return name > NO_NAME && !/[\p{L}\p{N}<>]/u.test(typed) ? { offset, length: typed.length, name } : [];
    });
  }
}

const goesOn = (value: number): boolean => value !== MISSING && (value & EXTENDS) !== 0;

const hasNext = (tokens: Tokens, first: number, last: number): boolean =>
  last + 1 < tokens.count && last - first < MAX_NAME_TOKENS && !(tokens.gaps[last + 1] & Gap.Wall);

/** People add a space to a name after its first part (`black pink`), or after each letter (`B T S`). */
function mayBeSplit(tokens: Tokens, first: number, last: number): boolean {
  return last === first || (last - first + 1 < MAX_INITIALS && tokens.length(first, last) === last - first + 1);
}
