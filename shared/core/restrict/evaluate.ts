import { NO_ENTITY } from "../catalog/catalog.ts";
import type { CompiledCatalog } from "../catalog/compile.ts";
import { compareDays, type Day, parseDay } from "../catalog/dates.ts";
import { Role, type Rules, roleOfType } from "../domain/rules.ts";
import { foldWords } from "../text/tokenize.ts";
import type { Condition, Operator } from "./parse.ts";

/** Three-valued logic, in which `and` is the minimum and `or` the maximum. */
export const Truth = { No: -1, Unknown: 0, Yes: 1 } as const;

export type Predicate = (entity: number, day: Day) => number;

type Test = Extract<Condition, { kind: "test" }>;

const UNSET = 2;
const truth = (yes: boolean): number => (yes ? Truth.Yes : Truth.No);
const fold = (text: string): string => foldWords(text).join(" ") || text;
const toNumber = (text: string): number => (text.trim() === "" ? Number.NaN : Number(text));

/** Turns a condition into a predicate on a catalog's entities. `complain` hears of each part that cannot match. */
export function compileCondition(
  condition: Condition,
  compiled: CompiledCatalog,
  rules: Rules,
  complain: (cause: string) => void = () => {},
): Predicate {
  if (condition.kind === "test") return compileTest(condition, compiled, rules, complain);
  if (condition.kind === "not") {
    const part = compileCondition(condition.part, compiled, rules, complain);
    return (entity, day) => 0 - part(entity, day);
  }
  const parts = condition.parts.map((part) => compileCondition(part, compiled, rules, complain));
  const decisive = condition.kind === "and" ? Truth.No : Truth.Yes;
  return (entity, day) => {
    let result = -decisive;
    for (const part of parts) {
      const value = part(entity, day);
      if (value === decisive) return value;
      if (value === Truth.Unknown) result = value;
    }
    return result;
  };
}

function compileTest(
  test: Test,
  compiled: CompiledCatalog,
  rules: Rules,
  complain: (cause: string) => void,
): Predicate {
  const { catalog, facts, profile } = compiled;
  const { operator, values } = test;
  const named = (names: string[]): string | undefined =>
    names.find((name) => name.toLowerCase() === test.field.toLowerCase());
  const builtIn = named(["type", "id", "name", "popularity", ...Object.keys(rules.facts), ...Object.keys(rules.types)]);
  const field = builtIn ?? named(profile.attrNames) ?? test.field;

  if (field === "popularity" || Object.hasOwn(rules.facts, field)) {
    const numbers = values.map((value) => Math.fround(toNumber(value)));
    if (numbers.some(Number.isNaN) || operator === "contains") complain(`${field} is compared with a number`);
    const fact = rules.facts[field];
    return (entity, day) => {
      const value = fact ? facts.get(fact, entity, day) : catalog.data.popularity[entity];
      if (operator === "known") return truth(!Number.isNaN(value));
      let result: number = Truth.No;
      for (const number of numbers) result = Math.max(result, holds(operator, value - number));
      return result;
    };
  }

  if (roleOfType(rules, field) === Role.Owner) {
    if (operator !== "=") complain(`${field} takes =, != or in`);
    const owners = new Set<number>();
    for (const value of values) {
      const found = compiled.lookUp(value).filter((entity) => profile.roles[entity] === Role.Owner);
      if (found.length === 0) complain(`the catalog has no ${field} ${JSON.stringify(value)}`);
      for (const owner of found) owners.add(owner);
    }
    return (entity) => truth(owners.has(catalog.owner(entity)));
  }

  const isDate = field === rules.attrs.born || field === rules.attrs.released;
  if (/[<>]/.test(operator) || (isDate && operator === "=")) {
    for (const value of values.filter((value) => Number.isNaN(compare(value, value, isDate)))) {
      const wanted = `${isDate ? "" : "a number or "}a date such as 1985 or 1985-05-02`;
      complain(`${field} ${operator} takes ${wanted}, not ${JSON.stringify(value)}`);
    }
  }
  const matches = matcher(operator, values, isDate);
  if (field === "name") return (entity) => matches(catalog.name(entity));
  if (field === "id") {
    if (operator !== "=") return (entity) => matches(catalog.id(entity));
    for (const id of values)
      if (catalog.find(id) === NO_ENTITY) complain(`the catalog has no id ${JSON.stringify(id)}`);
    const entities = new Set(values.map((id) => catalog.find(id)));
    return (entity) => truth(entities.has(entity));
  }
  if (field === "type") {
    const { typeNames, types } = catalog.data;
    const known = [...new Set([...typeNames, ...Object.keys(rules.types)])];
    for (const value of values) {
      if (!known.map(fold).includes(fold(value))) complain(`there is no type "${value}", only ${known.join(", ")}`);
    }
    const byType = typeNames.map(matches);
    return (entity) => byType[types[entity]];
  }

  if (!profile.attrNames.includes(field)) complain(`no entity has the attribute ${JSON.stringify(field)}`);
  const { attrRows, attrSets } = catalog.data;
  const byRow = new Int8Array(attrSets.starts.length).fill(UNSET);
  const own = (entity: number): number => {
    const row = attrRows[entity];
    if (byRow[row] === UNSET) {
      const attrs = catalog.attrs(entity);
      byRow[row] = Object.hasOwn(attrs, field) ? matches(attrs[field]) : Truth.Unknown;
    }
    return byRow[row];
  };
  const missing = operator === "known" ? Truth.No : Truth.Unknown;
  return (entity) => own(entity) || own(catalog.owner(entity)) || missing;
}

/** Tests an attribute's value, or any item of a list, as a date, a number or folded text. */
function matcher(operator: Operator, values: string[], isDate: boolean): (value: unknown) => number {
  const folded = new Set(values.map(fold));
  const numbers = new Set(values.map(toNumber));
  const matches = (value: unknown): number => {
    if (Array.isArray(value) && value.length > 0) return value.map(matches).reduce((a, b) => Math.max(a, b));
    const text = typeof value === "object" ? "" : String(value).trim();
    if (text === "") return Truth.Unknown;
    if (operator === "known") return Truth.Yes;
    if (operator === "contains") return truth(` ${fold(text)} `.includes(` ${fold(values[0])} `));
    if (operator === "=" && !isDate) {
      return truth(Number.isFinite(Number(text)) ? numbers.has(Number(text)) : folded.has(fold(text)));
    }
    return values.map((bound) => holds(operator, compare(text, bound, isDate))).reduce((a, b) => Math.max(a, b));
  };
  return matches;
}

function compare(value: string, bound: string, isDate: boolean): number {
  const difference = toNumber(value) - toNumber(bound);
  return isDate || Number.isNaN(difference) ? compareDays(parseDay(value), parseDay(bound)) : difference;
}

function holds(operator: Operator, order: number): number {
  if (Number.isNaN(order)) return Truth.Unknown;
  if (order === 0) return truth(operator.endsWith("="));
  return truth(operator[0] === (order < 0 ? "<" : ">"));
}
