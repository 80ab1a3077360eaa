import type { CompiledCatalog } from "../catalog/compile.ts";
import { type Day, parseDay } from "../catalog/dates.ts";
import type { Domain } from "../domain/domain.ts";
import { compileCondition, type Predicate, Truth } from "./evaluate.ts";
import { type Condition, parseRestriction } from "./parse.ts";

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
  for (const entity of catalog.data.byOwner) {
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
  const misfitsOf = (condition: Condition): string[] => {
    const [first = [], ...others] = catalogs.map(({ compiled, domain }) => {
      const causes: string[] = [];
      compileCondition(condition, compiled, domain.rules, (cause) => causes.push(cause));
      return causes;
    });
    if (first.length === 0 || others.length === 0) return first;
    if (others.some((causes) => causes.length === 0)) return [];
    // Each part may still fit a different catalog.
    const parts = partsOf(condition);
    return parts.length > 0 ? parts.flatMap(misfitsOf) : first;
  };
  return [...new Set(misfitsOf(parseRestriction(expression)))];
}

function partsOf(condition: Condition): Condition[] {
  if (condition.kind === "not") return [condition.part];
  if (condition.kind !== "test") return condition.parts;
  return condition.values.length > 1 ? condition.values.map((value) => ({ ...condition, values: [value] })) : [];
}
