import { type Day, parseDay } from "../catalog/dates.ts";
import type { CompiledCatalog } from "../compile.ts";
import type { Domain } from "../domain/domain.ts";
import { compileCondition, type Predicate, Truth } from "./evaluate.ts";
import { parseRestriction } from "./parse.ts";

export interface Remainder {
  /** The owners that keep at least one entity. */
  owners: number;
  entities: number;
}

/** Counts the entities for which a predicate is at least as true as `least`. */
export function countLeft(compiled: CompiledCatalog, predicate: Predicate, day: Day, least: number): Remainder {
  const { catalog } = compiled;
  const seen = new Uint8Array(catalog.size);
  const left = { owners: 0, entities: 0 };
  // In order of owner, so that each owner's history is read once.
  for (const entity of catalog.data.owned.items) {
    if (predicate(entity, day) < least) continue;
    left.entities++;
    left.owners += 1 - seen[catalog.owner(entity)];
    seen[catalog.owner(entity)] = 1;
  }
  return left;
}

/** What a restriction leaves of a catalog on an ISO date. */
export function countRestriction(
  expression: string,
  compiled: CompiledCatalog,
  domain: Domain,
  date?: string,
): Remainder {
  const predicate = compileCondition(parseRestriction(expression), compiled, domain.rules);
  return countLeft(compiled, predicate, parseDay(date), Truth.Yes);
}

/** The parts of a restriction that fit none of the catalogs, such as a mistyped attribute or artist. */
export function findMisfits(expression: string, catalogs: { compiled: CompiledCatalog; domain: Domain }[]): string[] {
  const condition = parseRestriction(expression);
  const [first = [], ...others] = catalogs.map(({ compiled, domain }) => {
    const causes: string[] = [];
    compileCondition(condition, compiled, domain.rules, (cause) => causes.push(cause));
    return causes;
  });
  return others.some((causes) => causes.length === 0) ? [] : first;
}
