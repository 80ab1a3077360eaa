import type { CompiledCatalog } from "../catalog/compile.ts";
import type { Day } from "../catalog/dates.ts";
import type { Rules } from "../domain/rules.ts";
import { compileCondition, type Predicate, Truth } from "./evaluate.ts";
import { type Condition, parseRestriction } from "./parse.ts";

export interface Restriction {
  name: string;
  expression: string;
  /** The `source` of the comments that it holds for, in any letter case; without one, all comments. */
  source?: string;
}

/** A scope of this many entities is as narrow as one owner's page. */
export const NARROW_SCOPE = 5000;

const SAMPLE = 2000;
const ANY_DAY: Day = 2100_01_01;

/** The part of a catalog that a comment may mention. */
export class Scope {
  /** About how many entities it holds. */
  readonly size: number;
  private readonly predicate?: Predicate;

  constructor(compiled: CompiledCatalog, predicate?: Predicate) {
    this.predicate = predicate;
    this.size = compiled.catalog.size;
    if (!predicate) return;
    const step = Math.ceil(this.size / SAMPLE);
    let kept = 0;
    for (let entity = 0; entity < this.size; entity += step) {
      // An entity whose fate depends on the date counts as kept.
      const undated = predicate(entity, Number.NaN);
      if (undated === Truth.Yes || undated !== predicate(entity, ANY_DAY)) kept++;
    }
    this.size = Math.max(kept, 1) * step;
  }

  /** A restriction is a hard filter: it keeps only what is known to meet it. */
  allows(entity: number, day: Day): boolean {
    return this.predicate === undefined || this.predicate(entity, day) === Truth.Yes;
  }
}

/** Gives the scope for each `source`: all the restrictions that are bound to it or to every comment. */
export function compileScopes(
  restrictions: Restriction[],
  compiled: CompiledCatalog,
  rules: Rules,
): (source: string | undefined) => Scope {
  const bySource = new Map<string | undefined, Condition[]>([[undefined, []]]);
  for (const { source: written, expression } of restrictions) {
    const source = written?.toLowerCase();
    bySource.getOrInsert(source, []).push(parseRestriction(expression));
  }
  const general = bySource.get(undefined) ?? [];
  const scopes = new Map<string | undefined, Scope>();
  for (const [source, own] of bySource) {
    const parts = source === undefined ? general : [...general, ...own];
    const predicate = parts.length > 0 ? compileCondition({ kind: "and", parts }, compiled, rules) : undefined;
    scopes.set(source, new Scope(compiled, predicate));
  }
  const fallback = scopes.get(undefined) as Scope;
  return scopes.size === 1 ? () => fallback : (source) => scopes.get(source?.toLowerCase()) ?? fallback;
}
