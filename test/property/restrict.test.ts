import * as fc from "fast-check";
import { expect, test } from "vitest";
import { NamedropError } from "../../shared/contracts/errors.ts";
import { compileCondition, Truth } from "../../shared/core/restrict/evaluate.ts";
import { parseRestriction } from "../../shared/core/restrict/parse.ts";
import { awkwardPiece, check, joined } from "../support/arbitraries.ts";
import { compile, domain, ENTITIES } from "../support/catalogs.ts";

const compiled = await compile(ENTITIES);

function evaluate(source) {
  const predicate = compileCondition(parseRestriction(source), compiled, domain.rules);
  return ENTITIES.map((_, entity) => predicate(entity, 2012_12_31));
}

const field = fc.constantFrom(
  ..."type id name artist album age born genres popularity constructor __proto__".split(" "),
);
const operator = fc.constantFrom(..."= == != < <= > >= contains".split(" "));
const keyword = fc.constantFrom(...'and or not in is known unknown ( ) , "" 1985 -1 NaN'.split(" "));
const piece = fc.oneof(field, operator, keyword, awkwardPiece);

test("any text is either refused with its place, or gives a truth value for every entity", async () => {
  const nearlyRight = fc.tuple(field, operator, piece).map((parts) => parts.join(" "));
  await check(
    fc.property(fc.oneof(joined(piece, 8, " "), joined(nearlyRight, 3, " or ")), (source) => {
      let values: number[];
      try {
        values = evaluate(source);
      } catch (error) {
        expect(error).toBeInstanceOf(NamedropError);
        expect(error.message).toMatch(/at character [1-9]/);
        return;
      }
      for (const value of values) expect(Object.values(Truth)).toContain(value);
    }),
    2000,
  );
});

// The reference works on the entities as given: true, false, or undefined for unknown.
const ownerOf = (entity) => ENTITIES.find(({ id }) => id === entity.parents?.[0]) ?? entity;
const year = (date) => date && Number(String(date).slice(0, 4));
const NUMBERS = {
  born: (entity) => year(ownerOf(entity).attrs.born),
  released: (entity) => year(entity.attrs.released),
  age: (entity) => NUMBERS.born(entity) && 2012 - NUMBERS.born(entity),
};
const TEXTS = {
  type: (entity) => entity.type,
  name: (entity) => entity.name,
  gender: (entity) => ownerOf(entity).attrs.gender,
  genres: (entity) => ownerOf(entity).attrs.genres,
};
const ORDERS = { "=": [0], "!=": [-1, 1], "<": [-1], "<=": [-1, 0], ">": [1], ">=": [0, 1] };
const ifKnown = (value, judge) => (value === undefined ? undefined : judge(value));
const entryOf = (record) => fc.constantFrom(...Object.entries(record));

const comparison = fc
  .tuple(entryOf(NUMBERS), entryOf(ORDERS), fc.constantFrom(1949, 1960, 1965, 1988, 2011, 2015))
  .map(([[field, read], [operator, orders], year]) => {
    const bound = field === "age" ? 2012 - year : year;
    return [
      `${field} ${operator} ${bound}`,
      (entity) => ifKnown(read(entity), (value) => orders.includes(Math.sign(value - bound))),
    ];
  });
const membership = fc
  .tuple(
    entryOf(TEXTS),
    fc.subarray(["track", "album", "Hello", "21", "female", "male", "rock", "pop"], { minLength: 1 }),
  )
  .map(([[field, read], values]) => [
    `${field} in (${values})`,
    (entity) => ifKnown(read(entity), (value) => [value].flat().some((item) => values.includes(item))),
  ]);
const presence = entryOf({ ...NUMBERS, ...TEXTS }).map(([field, read]) => [
  `${field} is known`,
  (entity) => read(entity) !== undefined,
]);

const { condition } = fc.letrec((tie) => ({
  condition: fc.oneof({ maxDepth: 4 }, fc.oneof(comparison, membership, presence), tie("not"), tie("list")),
  not: tie("condition").map(([source, holds]) => [
    `not (${source})`,
    (entity) => ifKnown(holds(entity), (value) => !value),
  ]),
  list: fc.tuple(fc.boolean(), fc.array(tie("condition"), { minLength: 2, maxLength: 3 })).map(([isOr, parts]) => [
    parts.map(([source]) => `(${source})`).join(isOr ? " or " : " and "),
    (entity) => {
      const values = parts.map(([, holds]) => holds(entity));
      return values.includes(isOr) ? isOr : values.includes(undefined) ? undefined : !isOr;
    },
  ]),
}));

test("evaluation equals a plain reference in three-valued logic", async () => {
  const truth = (value) => (value === undefined ? Truth.Unknown : value ? Truth.Yes : Truth.No);
  await check(
    fc.property(condition, ([source, holds]) => {
      expect(evaluate(source)).toEqual(ENTITIES.map(holds).map(truth));
    }),
  );
});
