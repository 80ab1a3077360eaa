import { z } from "zod";
import { KeyTable, MISSING } from "../../tables/key-table.ts";
import { HIGH_BASE, joinHigh, joinLow, LOW_BASE } from "../../text/hash.ts";
import { Tokenizer } from "../../text/tokenize.ts";
import { Shape, type Tokens } from "../../text/tokens.ts";

/** What a word or phrase does in a sentence. */
export const Role = {
  /** Nothing. A phrase is listed as plain to disarm its words: "not only", "greatest hits". */
  plain: 0,
  praise: 1,
  approval: 2,
  scorn: 3,
  disapproval: 4,
  /** Verbs, whose object follows them. */
  liking: 5,
  disliking: 6,
  negator: 7,
  contrast: 8,
  /** "than" */
  comparer: 9,
  /** May stand between the names of a list. */
  joiner: 10,
  copula: 11,
  /** Makes the rest of its clause unreal: "if", "would". */
  condition: 12,
  /** A subject that is not the writer. */
  other: 13,
  /** A noun that draws an opinion away from the name beside it: "a great Adele tattoo". */
  thing: 14,
  /** Compares only between two names: "I prefer Smile to LDN". */
  ranker: 15,
  /** Compares only after a negator: "not as good as". */
  likener: 16,
} as const;

const VALENCES = [0, 2, 1, -2, -1, 2, -2];

/** From -2 to 2. */
export const valenceOf = (role: number): number => (role < VALENCES.length ? VALENCES[role] : 0);

const byRole = z.partialRecord(z.enum(Object.keys(Role) as (keyof typeof Role)[]), z.string());

/** `words` are separated by commas. `signs`, separated by spaces, are emoji and two-character emoticons. */
export const wordListsSchema = z.object({ words: byRole, signs: byRole });
export type WordLists = z.infer<typeof wordListsSchema>;

// An entry is a role and two flags.
const ROLE = 31;
const ENDS = 32;
const GOES_ON = 64;

export class Lexicon {
  /** The last token of the phrase that `roleAt` found. */
  last = 0;
  private readonly phrases = new KeyTable(4096);
  private readonly signs = new KeyTable();

  constructor({ words, signs }: WordLists) {
    const tokenizer = new Tokenizer();
    for (const [name, role] of Object.entries(Role) as [keyof typeof Role, number][]) {
      for (const phrase of words[name]?.split(",") ?? []) this.add(tokenizer.name(phrase), role);
      for (const sign of signs[name]?.split(" ") ?? [])
        this.signs.set(sign.charCodeAt(0), sign.charCodeAt(1) | 0, role);
    }
  }

  /** The role of one word taken alone. */
  wordRole({ highs, lows }: Tokens, token: number): number {
    return this.entry(highs[token], lows[token]) & ROLE;
  }

  /** The role of the longest phrase that starts at `first` and ends before `limit`. */
  roleAt(tokens: Tokens, first: number, limit: number): number {
    let high = tokens.highs[first];
    let low = tokens.lows[first];
    let entry = this.entry(high, low) || this.unstretched(tokens, first);
    let role = entry & ROLE;
    this.last = first;
    for (let token = first + 1; (entry & GOES_ON) !== 0 && token < limit; token++) {
      if ((tokens.shapes[token] & Shape.SentenceStart) !== 0) break;
      high = joinHigh(high, tokens.highs[token], tokens.length(token));
      low = joinLow(low, tokens.lows[token], tokens.length(token));
      entry = this.entry(high, low + token - first);
      if ((entry & ENDS) === 0) continue;
      role = entry & ROLE;
      this.last = token;
    }
    return role;
  }

  /** The role of the emoji or emoticon at `at`. */
  signAt(text: string, at: number): number {
    const code = text.charCodeAt(at);
    return Math.max(this.signs.get(code, text.charCodeAt(at + 1) | 0), this.signs.get(code, 0), Role.plain);
  }

  private entry(high: number, low: number): number {
    const entry = this.phrases.get(high, low | 0);
    return entry === MISSING ? 0 : entry;
  }

  /** Reads `loooove` as `love` and `goooood` as `good`. */
  private unstretched(tokens: Tokens, token: number): number {
    const { letters, letterStarts } = tokens;
    for (let at = letterStarts[token] + 2; at < letterStarts[token + 1]; at++) {
      if (letters[at] !== letters[at - 1] || letters[at] !== letters[at - 2]) continue;
      return (this.squeezed(tokens, token, 1) || this.squeezed(tokens, token, 2)) & ~GOES_ON;
    }
    return 0;
  }

  /** The entry of a word with each run of three or more letters cut to `keep`. */
  private squeezed({ letters, letterStarts }: Tokens, token: number, keep: number): number {
    let high = 0;
    let low = 0;
    for (let at = letterStarts[token], end = at; at < letterStarts[token + 1]; at = end) {
      while (end < letterStarts[token + 1] && letters[end] === letters[at]) end++;
      for (let left = end - at > 2 ? keep : end - at; left > 0; left--) {
        high = (Math.imul(high, HIGH_BASE) + letters[at]) | 0;
        low = (Math.imul(low, LOW_BASE) + letters[at]) | 0;
      }
    }
    return this.entry(high, low);
  }

  /** A key holds the number of words too, which keeps "a joke" apart from "ajoke". */
  private add(phrase: Tokens, role: number): void {
    let high = 0;
    let low = 0;
    for (let token = 0; token < phrase.count; token++) {
      high = joinHigh(high, phrase.highs[token], phrase.length(token));
      low = joinLow(low, phrase.lows[token], phrase.length(token));
      const known = this.entry(high, low + token);
      const entry = token === phrase.count - 1 ? (known & GOES_ON) | ENDS | role : known | GOES_ON;
      this.phrases.set(high, (low + token) | 0, entry);
    }
  }
}
