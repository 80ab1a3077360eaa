import { LONG_WORDS } from "../count/paste.ts";
import type { KeyTable } from "../tables/key-table.ts";
import { Gap } from "../text/fold.ts";
import { highHash, lowHash, mix } from "../text/hash.ts";
import { Shape, type Tokens } from "../text/tokens.ts";

/** A near copy has at least so many terms, and each of the two has this share of its terms in the other. */
const LEAST_TERMS = 5;
const SHARED = 0.8;

const isFiller = ({ shapes, gaps }: Tokens, token: number): boolean =>
  (shapes[token] & Shape.Digit) !== 0 || (gaps[token] & Gap.At) !== 0;

/** Numbers a text by its words. Those of a long text are taken without handles and words with digits. */
export function internText(texts: KeyTable, tokens: Tokens): number {
  if (tokens.count === 0) return texts.intern(highHash(tokens.text), lowHash(tokens.text));
  let plain = 0;
  for (let token = 0; token < tokens.count && plain < LONG_WORDS; token++) if (!isFiller(tokens, token)) plain++;
  let high = 1;
  let low = 1;
  for (let token = 0; token < tokens.count; token++) {
    if (plain === LONG_WORDS && isFiller(tokens, token)) continue;
    high = mix(high, tokens.highs[token]);
    low = mix(low, tokens.lows[token]);
  }
  return texts.intern(high, low);
}

/** Tells whether a comment is nearly the same as one that was shown to it before and was not. */
export class NearCopies {
  private readonly frequencies: Int32Array;
  private readonly byTerm = new Map<number, number[][]>();

  constructor(frequencies: Int32Array) {
    this.frequencies = frequencies;
  }

  isNew(terms: number[]): boolean {
    if (terms.length < LEAST_TERMS) return true;
    // With the terms in one order, two near copies share one among the first few of each. The rarest meet the fewest.
    terms.sort((a, b) => this.frequencies[a] - this.frequencies[b] || a - b);
    const firsts = terms.slice(0, terms.length - Math.ceil(terms.length * SHARED) + 1);
    let own: Set<number> | undefined;
    for (const other of new Set(firsts.flatMap((term) => this.byTerm.get(term) ?? []))) {
      own ??= new Set(terms);
      let shared = 0;
      for (const term of other) if (own.has(term)) shared++;
      if (shared >= Math.max(terms.length, other.length) * SHARED) return false;
    }
    for (const term of firsts) this.byTerm.getOrInsertComputed(term, () => []).push(terms);
    return true;
  }
}
