import * as fc from "fast-check";
import { expect, test } from "vitest";
import { compareDays, daysBetween, parseDay } from "../../shared/core/catalog/dates.ts";
import { FACTS } from "../../shared/core/domain/rules.ts";
import { check } from "../support/arbitraries.ts";
import { compile, ENTITIES } from "../support/catalogs.ts";

const UNKNOWN = Number.NaN;

test.each([
  ["1985-05-02", 1985_05_02],
  ["1985-05-02T23:00:00Z", 1985_05_02],
  [" 1985/5/2", 1985_05_02],
  ["1985.05.02", 1985_05_02],
  ["1985-05", 1985_05_00],
  ["1985-05-00", 1985_05_00],
  ["1985-??-02", 1985_00_00],
  [1985, 1985_00_00],
])("the date %j is %i", (written, day) => {
  expect(parseDay(written)).toBe(day);
});

test.each(["", "soon", "05/02/1985", "0000-00-00", "1985-13-01", "1985-01-32", "19850", "1985-1990", null, true])(
  "the date %j is unknown",
  (written) => {
    expect(parseDay(written)).toBeNaN();
  },
);

test("days between dates and their order agree with Date", async () => {
  const day = (number) => parseDay(new Date(number * 86_400_000).toISOString());
  const number = fc.integer({ min: -100_000, max: 40_000 });
  await check(
    fc.property(number, number, (from, to) => {
      expect(daysBetween(day(from), day(to))).toBe(to - from);
      expect(Math.sign(compareDays(day(to), day(from)))).toBe(Math.sign(to - from));
    }),
  );
});

test.each([
  ["1985-05-02", "1985", 0],
  ["1985-05-02", "1985-04", 1],
  ["1984", "1985-05-02", -1],
  ["1985", "1985-05-02", UNKNOWN],
  ["1985-05", "1985-05-02", UNKNOWN],
  ["", "1985", UNKNOWN],
])("%j against the bound %s has the order %d", (day, bound, order) => {
  expect(Math.sign(compareDays(parseDay(day), parseDay(bound)))).toBe(order);
});

const { catalog, facts } = await compile(ENTITIES);

test.each([
  ["age", "adele", "2018-05-04", 29],
  ["age", "adele/hello", "2018-05-05", 30],
  ["daysFromBirthday", "adele", "2018-05-02", 3],
  ["daysFromBirthday", "adele", "2018-05-09", 4],
  ["daysFromBirthday", "beatles", "2018-01-01", UNKNOWN],
  ["career", "adele", "2018-01-28", 10],
  ["career", "beatles", "1970-06-01", 10],
  ["collections", "adele", "2007-01-01", 0],
  ["collections", "adele", "2011-01-23", 1],
  ["collections", "adele", "2011-01-24", 2],
  ["collections", "richie", "2011-01-24", UNKNOWN],
  ["yearsSinceFirstCollection", "adele", "2014-06-01", 6],
  ["yearsSinceLatestCollection", "adele", "2014-06-01", 3],
  ["yearsSinceLatestCollection", "adele", "2007-06-01", UNKNOWN],
  ["daysSinceRelease", "adele/25", "2015-11-10", -10],
  ["daysSinceRelease", "richie/hello", "1984-03-01", 29],
])("%s of %s on %s is %d", (fact, id, date, value) => {
  expect(facts.get(fact, catalog.find(id), parseDay(date))).toBe(value);
});

test.each(FACTS)("%s is unknown without a date, and where the catalog has gaps", (fact) => {
  expect(facts.get(fact, catalog.find("adele/hello"), UNKNOWN)).toBeNaN();
  expect(facts.get(fact, catalog.find("bjork/joga"), 2020_01_01)).toBeNaN();
});
