import { describe, expect, test } from "vitest";
import { countRestriction, findMisfits } from "../../shared/core/restrict/count.ts";
import { MAX_RESTRICTION_LENGTH, parseRestriction } from "../../shared/core/restrict/parse.ts";
import { compileScopes } from "../../shared/core/restrict/scope.ts";
import { artist, compile, domain, ENTITIES } from "../support/catalogs.ts";

const compiled = await compile(ENTITIES);

function kept(restrictions, source = undefined, from = compiled) {
  const scope = compileScopes(restrictions, from, domain.rules)(source);
  const entities = [...Array(from.catalog.size).keys()].filter((entity) => scope.allows(entity, 2012_01_01));
  return entities.map((entity) => from.catalog.id(entity)).join(" ");
}

describe("parsing", () => {
  test.each([
    ["a = 1 or b = 2 and not c = 3", "a = 1 or (b = 2 and (not (c = 3)))"],
    ["a==1 AND\n\tb IN(2,3)", "a = 1 and b in (2, 3)"],
    ["a != 1", "not a = 1"],
    ["a not in (1, 2)", "not a in (1, 2)"],
    ["a is unknown", "not a is known"],
    ["a = “b c” or a = 'd'", 'a = "b c" or a = d'],
    ["a = Jane's", `a = "Jane's"`],
  ])("%j means %j", (source, plain) => {
    expect(parseRestriction(source)).toEqual(parseRestriction(plain));
  });

  test.each([
    ["", "expected a field, but found the end at character 1"],
    ["gender female", 'but found "female" at character 8'],
    ["artist = Lily Allen", 'needs quotes), but found "Allen" at character 15'],
    ['artist = "Lily', "the quote is not closed at character 10"],
    ["artist = P!nk", "a name with ! needs quotes at character 11"],
    ["(age > 1", 'expected ")"'],
    ["age in ()", "expected a value"],
    ["age > 1 and", "expected a field"],
    ["(".repeat(100_000), "levels of nesting"],
    ["not ".repeat(100_000), "levels of nesting"],
    [" ".repeat(MAX_RESTRICTION_LENGTH + 1), "at most"],
  ])("error %# names its cause", (source, message) => {
    expect(() => parseRestriction(source)).toThrow(message);
  });
});

describe("what a restriction keeps", () => {
  test.each([
    ["gender = FEMALE", "adele"],
    ["Kind = group", "beatles"],
    ["gender != female", "richie"],
    ["gender is unknown", "beatles bjork"],
    ["gender = male or country = GB", "adele richie beatles"],
    ["not (gender = female and country = US)", "adele richie beatles"],
    ["genres = pop", "adele beatles"],
    ["genres = soul", ""],
    ["genres contains soul", "adele"],
    ["genres contains sou", ""],
    ["born > 1960", "adele"],
    ["born >= 1960", "adele beatles"],
    ["born >= 1960-06", "adele"],
    ["born = 1988", "adele"],
    ["age < 30", "adele"],
    ["albums in (1, 2)", "adele beatles"],
    ["albums is unknown", "richie bjork"],
    ["popularity >= 0.95", "adele beatles"],
    ["popularity <= 0.7", "richie"],
    ['artist in (bjork, "lionel richie", Beatles)', "richie beatles bjork"],
  ])("%s keeps the artists %j", (expression, ids) => {
    expect(kept([{ expression: `type = artist and (${expression})` }])).toBe(ids);
  });

  test.each([
    ["gender = male", "richie richie/hello"],
    ["artist = Björk", "bjork bjork/joga"],
    ["released < 1980", "beatles/help beatles/yesterday"],
    ["name = hello and daysSinceRelease >= 0", "richie/hello"],
    ["name in (21, Jóga)", "adele/21 bjork/joga"],
    ["type = album and name != Help", "adele/19 adele/21 adele/25"],
    ["id = adele/19", "adele/19"],
  ])("%s keeps the entities %j", (expression, ids) => {
    expect(kept([{ expression }])).toBe(ids);
  });

  test.each([
    ["x = 5", "five text"],
    ["x != 5", "minus word yes"],
    ["x < 10", "five text minus"],
    ["x = infinity", "word"],
    ["x = true", "yes"],
    ["x is unknown", "null blank empty"],
  ])("of attributes of any kind, %s keeps %j", async (expression, ids) => {
    const values = { five: 5, text: "5.0", minus: -5, word: "Infinity", yes: true, null: null, blank: " ", empty: [] };
    const mixed = await compile(Object.entries(values).map(([id, x]) => artist(id, id, { x })));
    expect(kept([{ expression }], undefined, mixed)).toBe(ids);
  });

  test("a source has its own restrictions and the general ones", () => {
    const restrictions = [
      { expression: "country = GB", source: "uk" },
      { expression: "type = artist" },
      { expression: "kind = person", source: "uk" },
    ];
    expect(kept(restrictions, "uk")).toBe("adele");
    expect(kept(restrictions, "other")).toBe("adele richie beatles bjork");
    expect(kept(restrictions)).toBe("adele richie beatles bjork");
  });

  test("it is counted in owners and entities, as of a date", () => {
    expect(countRestriction("name = Hello", compiled, domain)).toEqual({ owners: 2, entities: 2 });
    expect(countRestriction("age < 30", compiled, domain, "2012-01-01")).toEqual({ owners: 1, entities: 6 });
    expect(countRestriction("age < 30", compiled, domain, "2020-01-01")).toEqual({ owners: 0, entities: 0 });
    expect(countRestriction("not age < 30", compiled, domain)).toEqual({ owners: 0, entities: 0 });
  });
});

describe("misfits", () => {
  test.each([
    ["gendre = female", '"gendre"'],
    ["constructor = x", '"constructor"'],
    ["artist in (Adele, Adell)", '"Adell"'],
    ["artist = Hello", '"Hello"'],
    ["artist > Adele", "takes ="],
    ["type = song", '"song"'],
    ["id = adele/30", '"adele/30"'],
    ["age > thirty", "a number"],
    ['age > ""', "a number"],
    ["born > 05/02/1985", '"05/02/1985"'],
    ["released = 85", '"85"'],
    ["country > GB", '"GB"'],
  ])("%s is reported", (expression, cause) => {
    expect(findMisfits(expression, [{ compiled, domain }])).toEqual([expect.stringContaining(cause)]);
  });

  test("each part needs to fit only one of the catalogs", async () => {
    const catalogs = [compiled, await compile([artist("muse", "Muse", { label: "Warner" })])].map((compiled) => ({
      compiled,
      domain,
    }));
    expect(findMisfits("artist in (Adele, Muse) or label = Warner and born is known", catalogs)).toEqual([]);
    expect(findMisfits("artist not in (Adele, Muse, Blur)", catalogs)).toEqual(['the catalog has no artist "Blur"']);
  });
});
