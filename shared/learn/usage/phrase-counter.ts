import { isQuoted } from "../../core/disambiguate/writing.ts";
import { ROLES, type Rules, readTerms, Term } from "../../core/domain/rules.ts";
import { COUNTS, Count, USAGE_FORMAT, type UsageFile } from "../../core/domain/usage-file.ts";
import type { Spotter } from "../../core/spot/spotter.ts";
import { IntList } from "../../core/tables/int-list.ts";
import { KeyTable, MISSING } from "../../core/tables/key-table.ts";
import { Gap } from "../../core/text/fold.ts";
import { joinHigh, joinLow } from "../../core/text/hash.ts";
import { Shape, type Tokens } from "../../core/text/tokens.ts";

const MAX_WORDS = 4;
const MAX_LETTERS = 60;
/** A word or a name is kept from two uses up; another phrase, from so many ordinary or capitalised ones. */
const LEAST_USES = 2;
const LEAST_PHRASE_USES = 4;
/** A comment whose capitals tell something has some, but not on most words. */
const MOST_CAPITALS = 0.5;

/** Counts words, names and short phrases. Give it the comments on other subjects first. */
export class PhraseCounter {
  private readonly spotter: Spotter;
  private readonly rows = new KeyTable();
  private readonly counts = new IntList();
  private readonly kept = new Map<number, string>();
  private readonly words = { ordinary: 0, domain: 0 };

  private readonly terms: Map<string, number>;
  /** By token: the role that it is a term for, or a `Term`. */
  private roles: number[] = [];

  constructor(spotter: Spotter, rules: Rules) {
    this.terms = readTerms(rules);
    this.spotter = spotter;
  }

  add(tokens: Tokens, subject: "ordinary" | "domain"): void {
    this.words[subject] += tokens.count;
    let capitals = 0;
    for (let token = 0; token < tokens.count; token++) if (tokens.shapes[token] & Shape.Upper) capitals++;
    const telling = capitals > 0 && capitals <= tokens.count * MOST_CAPITALS + 1;
    this.roles = Array.from({ length: tokens.count }, (_, token) => this.terms.get(tokens.word(token)) ?? Term.None);
    const spots = this.spotter.spot(tokens);
    let spot = 0;
    for (let first = 0; first < tokens.count; first++) {
      const nameEnds = new Set<number>();
      for (; spot < spots.count && spots.firsts[spot] <= first; spot++) nameEnds.add(spots.lasts[spot]);
      const end = Math.min(Math.max(first + MAX_WORDS - 1, ...nameEnds), tokens.count - 1);
      let [high, low] = [0, 0];
      for (let last = first; last <= end && tokens.length(first, last) <= MAX_LETTERS; last++) {
        const isName = last === first || nameEnds.has(last);
        if (last > first && tokens.gaps[last] & Gap.Wall) break;
        high = joinHigh(high, tokens.highs[last], tokens.length(last));
        low = joinLow(low, tokens.lows[last], tokens.length(last));
        const words = last - first + 1;
        const mayAdd = isName || words <= (subject === "ordinary" ? MAX_WORDS : 2);
        const row = this.rowOf((high + words) | 0, low, mayAdd);
        if (row === MISSING) continue;
        if (subject === "ordinary") this.counts.items[row * COUNTS + Count.Ordinary]++;
        else this.countInDomain(tokens, first, last, row, telling);
        this.keepIfEarned(tokens, first, last, row, isName);
      }
    }
  }

  finish(): UsageFile {
    const kept = [...this.kept].sort(([, a], [, b]) => (a < b ? -1 : 1));
    return {
      format: USAGE_FORMAT,
      ordinaryWords: this.words.ordinary,
      domainWords: this.words.domain,
      phrases: kept.map(([, phrase]) => phrase),
      counts: Array.from({ length: COUNTS }, (_, count) =>
        kept.map(([row]) => this.counts.items[row * COUNTS + count]),
      ),
      pairs: [],
    };
  }

  private rowOf(high: number, low: number, mayAdd: boolean): number {
    const row = mayAdd ? this.rows.intern(high, low) : this.rows.get(high, low);
    while (this.counts.length < (row + 1) * COUNTS) this.counts.push(0);
    return row;
  }

  private countInDomain(tokens: Tokens, first: number, last: number, row: number, telling: boolean): void {
    const counts = this.counts.items;
    counts[row * COUNTS + Count.Domain]++;
    if (isQuoted(tokens, first, last)) counts[row * COUNTS + Count.Quoted]++;
    for (const [token, boundary] of [
      [first - 1, first],
      [last + 1, last + 1],
    ]) {
      const role = this.roles[token];
      if (role in ROLES && !(tokens.shapes[boundary] & Shape.SentenceStart))
        counts[row * COUNTS + Count.BesideOwner + role]++;
    }
    const opens = (tokens.shapes[first] & Shape.SentenceStart) !== 0;
    if (!telling || (opens && first === last) || !(tokens.shapes[last] & (Shape.Upper | Shape.Lower))) return;
    counts[row * COUNTS + Count.Telling]++;
    if (tokens.shapes[first] & tokens.shapes[last] & Shape.Upper) counts[row * COUNTS + Count.Capitalised]++;
  }

  private keepIfEarned(tokens: Tokens, first: number, last: number, row: number, isName: boolean): void {
    const count = (kind: number): number => this.counts.items[row * COUNTS + kind];
    const earned = isName
      ? count(Count.Ordinary) + count(Count.Domain) >= LEAST_USES
      : Math.max(count(Count.Ordinary), count(Count.Capitalised)) >= LEAST_PHRASE_USES;
    if (!earned || this.kept.has(row)) return;
    this.kept.set(row, Array.from({ length: last - first + 1 }, (_, at) => tokens.word(first + at)).join(" "));
  }
}
