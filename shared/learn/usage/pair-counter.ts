import { NO_ENTITY } from "../../core/catalog/catalog.ts";
import type { CompiledCatalog } from "../../core/catalog/compile.ts";
import { isQuoted } from "../../core/disambiguate/writing.ts";
import { Role } from "../../core/domain/rules.ts";
import { Stat, type Usage } from "../../core/domain/usage.ts";
import type { UsageFile } from "../../core/domain/usage-file.ts";
import { FORM, NO_NAME, OWNER } from "../../core/spot/dictionary.ts";
import { Kind, kindOf, rankOf, roleOf, wordsOf } from "../../core/spot/form.ts";
import { Spotter } from "../../core/spot/spotter.ts";
import { Memo } from "../../core/tables/memo.ts";
import { foldWords } from "../../core/text/tokenize.ts";
import { Shape, type Tokens } from "../../core/text/tokens.ts";

/** A comment that names more owners than this is a list, and ties none of them together. */
const MOST_OWNERS = 4;
/** Two owners named in one comment count for this much of one named on the other's page. */
const IN_PASSING = 0.5;
const RANK_SPREAD = 15;

interface Hit {
  name: number;
  /** The owner that it surely names. */
  owner: number;
}

/** Counts which owners go together, and which of an owner's titles people bring up. It needs no model. */
export class PairCounter {
  private readonly compiled: CompiledCatalog;
  private readonly usage: Usage;
  private readonly spotter: Spotter;
  private readonly pages: Memo<string, number>;
  private readonly counts = new Map<number, Map<number, number>>();

  constructor(compiled: CompiledCatalog, usage: Usage) {
    this.compiled = compiled;
    this.usage = usage;
    this.spotter = new Spotter(compiled.dictionary);
    this.pages = new Memo(10_000, (about) => {
      const [page] = compiled.lookUp(about);
      return page === undefined ? NO_ENTITY : compiled.catalog.owner(page);
    });
  }

  add(tokens: Tokens, about: string | undefined): void {
    const { dictionary } = this.compiled;
    const page = about ? this.pages.get(about) : NO_ENTITY;
    const hits = this.longestHits(tokens);
    const owners = new Set([page, ...hits.map((hit) => hit.owner)]);
    owners.delete(NO_ENTITY);
    for (const owner of owners.size <= MOST_OWNERS ? owners : [page]) {
      for (const other of owners) if (other !== owner) this.count(owner, other, owner === page ? 1 : IN_PASSING);
    }
    for (const name of new Set(hits.map((hit) => hit.name))) {
      for (let posting = name; posting !== NO_NAME; posting = dictionary.next(posting)) {
        const [entity, owner] = [dictionary.postings[posting], dictionary.postings[posting + OWNER]];
        const inFull = kindOf(dictionary.postings[posting + FORM]) <= Kind.Trimmed;
        if (inFull && entity !== owner && owners.has(owner)) this.count(owner, entity, 1);
      }
    }
  }

  finish(): UsageFile["pairs"] {
    const name = (entity: number): string => foldWords(this.compiled.catalog.name(entity)).join(" ");
    return [...this.counts].flatMap(([owner, partners]): UsageFile["pairs"] => {
      const counts = new Map<string, number>();
      for (const [entity, count] of partners) {
        if (count >= 1 && name(entity) !== name(owner)) counts.set(name(entity), Math.floor(count));
      }
      return counts.size === 0 ? [] : [[name(owner), [...counts]]];
    });
  }

  private count(owner: number, entity: number, times: number): void {
    if (owner === NO_ENTITY) return;
    const partners = this.counts.get(owner) ?? new Map<number, number>();
    this.counts.set(owner, partners.set(entity, (partners.get(entity) ?? 0) + times));
  }

  /** The owner with this full name, unless a title, or for a single word anything else, outranks it by far. */
  private ownerNamed(name: number, words: number): number {
    const { dictionary } = this.compiled;
    const least = rankOf(dictionary.postings[name + FORM]) - (words > 1 ? RANK_SPREAD : 0);
    for (let posting = name; posting !== NO_NAME; posting = dictionary.next(posting)) {
      const form = dictionary.postings[posting + FORM];
      const inFull = kindOf(form) <= Kind.Trimmed && words <= wordsOf(form);
      if (inFull && roleOf(form) === Role.Owner && rankOf(form) >= least) return dictionary.postings[posting];
    }
    return NO_ENTITY;
  }

  /** The longest spots that are written as a name would be. */
  private longestHits(tokens: Tokens): Hit[] {
    const { postings } = this.compiled.dictionary;
    const spots = this.spotter.spot(tokens);
    const hits: Hit[] = [];
    let [coveredFrom, coveredTo] = [-1, -1];
    for (let at = 0; at < spots.count; at++) {
      const [first, last, name] = [spots.firsts[at], spots.lasts[at], spots.names[at]];
      const form = postings[name + FORM];
      if (last <= coveredTo || last < first) continue;
      const row = this.usage.ofTokens(tokens, first, last);
      const [rate, capitalised] = [Stat.OrdinaryRate, Stat.Capitalised].map((stat) => this.usage.stat(row, stat));
      const lean = this.usage.stat(row, Stat.DomainRate) - rate;
      const hasCapital = (tokens.shapes[last] & (Shape.Upper | Shape.SentenceStart)) === Shape.Upper;
      const nameLike = capitalised >= (last > first ? 0.5 : 0.7) && (rate === 0 || lean > 1.5);
      const titleLike = nameLike || isQuoted(tokens, first, last) || (hasCapital && capitalised > 0.1 && rate < 9);
      if (!titleLike || (!nameLike && kindOf(form) > Kind.Trimmed)) continue;
      const owner =
        nameLike && (last > first || hasCapital || lean > 3) ? this.ownerNamed(name, last - first + 1) : NO_ENTITY;

      if (first === coveredFrom) hits.pop();
      hits.push({ name, owner });
      [coveredFrom, coveredTo] = [first, last];
    }
    return hits;
  }
}
