import { expect, test } from "vitest";
import { Annotator } from "../../shared/core/annotate/annotator.ts";
import { correctCatalog } from "../../shared/core/catalog/edit/correct.ts";
import { countRestriction } from "../../shared/core/restrict/count.ts";
import { loadDomain } from "../../shared/io/domain/domains.ts";
import { artist, compile, ENTITIES, track } from "../support/catalogs.ts";

const domain = await loadDomain();
const base = await compile(ENTITIES, domain);

const add = (entity) => ({ action: "add-entity", entity });
const remove = (id) => ({ action: "remove-entity", id });
const alias = (id, name) => ({ action: "add-alias", id, name });
const block = (id, name) => ({ action: "block", id, name });
const corrected = (...corrections) => correctCatalog(base, domain, corrections).compiled;

/** Every entity that the text may mean, however unlikely. */
function candidates(compiled, text) {
  const annotator = new Annotator({ catalogs: [{ name: "music", compiled, domain }], threshold: 0 });
  return annotator.annotate({ text }).mentions.map(({ entity }) => entity);
}

test("an added entity is found by its short forms and misspellings, and belongs to its owner", () => {
  const compiled = corrected(
    add(artist("winehouse", "Amy Winehouse", { country: "JM" }, { popularity: 0.9 })),
    add(track("valerie", "Valerie", "winehouse", "2007")),
  );
  for (const name of ["Amy Winehouse", "Winehouse", "Amy Winehuose"]) {
    expect(candidates(compiled, `I love the voice of ${name}`)).toEqual(["winehouse"]);
  }
  expect(countRestriction("country = JM", compiled, domain)).toEqual({ owners: 1, entities: 2 });
});

test("an added group is linked with its members", () => {
  const { catalog, index } = corrected(add(artist("duo", "The Duo", { members: ["Adele"] })));
  const { starts, items } = index.links;
  const adele = catalog.find("adele");
  expect([...items.subarray(starts[adele], starts[adele + 1])]).toContain(catalog.find("duo"));
});

test("a removed owner takes its titles along, and leaves their namesakes", () => {
  const compiled = corrected(remove("adele"));
  expect(compiled.lookUp("Hello").map((entity) => compiled.catalog.id(entity))).toEqual(["richie/hello"]);
  expect(compiled.lookUp("adele/21")).toEqual([]);
  expect(compiled.catalog.entities).toHaveLength(ENTITIES.length - 6);
});

test.each(["Lionel Richie", "richie", "Lionel Ritchie"])("a block stops %s and no other name", (name) => {
  const text = `I love the voice of ${name}`;
  const surfaces = (compiled) => {
    const annotator = new Annotator({ catalogs: [{ name: "music", compiled, domain }], threshold: 0 });
    return annotator.annotate({ text }).mentions.map(({ surface }) => surface);
  };
  expect(surfaces(base)).toContain(name);
  expect(surfaces(corrected(block("richie", name.toUpperCase())))).not.toContain(name);
  expect(surfaces(corrected(block("richie", "Lionel"), block("adele", name)))).toContain(name);
});

test("a blocked name still names a page, and an alias lifts the block", () => {
  expect(corrected(block("adele", "Adele")).lookUp("Adele")).toEqual(base.lookUp("Adele"));
  expect(candidates(corrected(block("adele", "Adele"), alias("adele", "adele")), "I love Adele")).toEqual(["adele"]);
});

test("a correction that does not fit has no effect, on the version either, and says why", () => {
  const { compiled, idle } = correctCatalog(base, domain, [
    alias("nobody", "No One"),
    alias("adele", "ADELE"),
    { action: "remove-alias", id: "adele", name: "Adele" },
    add(track("orphan", "Orphan", "nobody")),
    add(artist("adele", "Adele", {}, { parents: ["adele/21"] })),
  ]);
  expect(compiled).toBe(base);
  const causes = [/no nobody/, /already/, /no such alias/, /no nobody/, /loop/];
  expect([...idle.values()]).toEqual(causes.map((cause) => expect.stringMatching(cause)));
});

test("the version names the base and the corrections", () => {
  const versions = ["Adkins", "Adkins", "Laurie"].map((name) => corrected(alias("adele", name)).version);
  expect(versions[0]).toMatch(new RegExp(`^${base.version}~\\w+$`));
  expect(versions[1]).toBe(versions[0]);
  expect(versions[2]).not.toBe(versions[0]);
});
