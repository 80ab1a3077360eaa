import * as fc from "fast-check";
import { expect, test } from "vitest";
import { packCatalog } from "../../shared/core/catalog/compile.ts";
import { correctCatalog } from "../../shared/core/catalog/edit/correct.ts";
import { EXTENDS, FORM, NO_NAME, OWNER } from "../../shared/core/spot/dictionary.ts";
import { Form } from "../../shared/core/spot/form.ts";
import { digest } from "../../shared/core/tables/digest.ts";
import { reviseStrings } from "../../shared/core/tables/revise.ts";
import { StringsBuilder, stringAt } from "../../shared/core/tables/strings.ts";
import { bareDomain, compile } from "../support/catalogs.ts";

const runs = { seed: 7, numRuns: 150 };
const name = fc
  .array(fc.constantFrom("the", "blue", "Night", "train", "of", "2", "Björk", "(live)"), { minLength: 1, maxLength: 4 })
  .map((words) => words.join(" "));
const owner = fc.constantFrom("a", "b", "c");
const work = fc.constantFrom("t", "u", "v", "w");
const id = fc.oneof(owner, work);
// With a popularity, no entity's rank rests on an estimate, which a correction leaves as it was.
const common = { name, aliases: fc.array(name, { maxLength: 2 }), popularity: fc.constantFrom(0.25, 0.5, 1) };
const attrs = fc.constantFrom({}, { released: "1999" }, { country: "IS" });
const entity = fc.oneof(
  fc.record({ ...common, attrs, id: owner, type: fc.constant("artist"), parents: fc.constant([]) }),
  fc.record({ ...common, attrs, id: work, type: fc.constantFrom("track", "video"), parents: fc.tuple(owner) }),
);
const correction = fc.oneof(
  fc.record({ action: fc.constant("add-entity"), entity }),
  fc.record({ action: fc.constant("remove-entity"), id }),
  fc.record({ action: fc.constantFrom("add-alias", "remove-alias"), id, name }),
);

/** The plain way: edit the list of entities. */
function edited(entities, corrections) {
  const byId = new Map(structuredClone(entities).map((each) => [each.id, each]));
  const letters = (text) => text.toLowerCase().replace(/[ ()]/g, "");
  for (const { action, entity, id, name } of structuredClone(corrections)) {
    const target = byId.get(id);
    if (action === "add-entity") byId.set(entity.id, entity);
    else if (action === "add-alias") target.aliases.push(name);
    else if (action === "remove-alias")
      target.aliases = target.aliases.filter((each) => letters(each) !== letters(name));
    else for (const other of byId.values()) if (other === target || other.parents[0] === id) byId.delete(other.id);
  }
  return [...byId.values()];
}

/** All that a compiled catalog holds, by id in place of row. */
function contents({ catalog, dictionary, profile, facts }) {
  const names = {};
  dictionary.table.forEach((high, low, value) => {
    const list = [];
    for (let at = value >> 1; at !== NO_NAME; at = dictionary.next(at)) {
      const [entity, owner, form] = [0, OWNER, FORM].map((part) => dictionary.postings[at + part]);
      list.push(`${catalog.id(entity)} ${catalog.id(owner)} ${form & ~Form.Last}`);
    }
    if (list.length > 0) names[`${high} ${low}`] = list.sort();
  });
  const rows = Array.from(catalog.entities, (row) => {
    const derived = [catalog.find(catalog.id(row)) === row, profile.roles[row], facts.released(row)];
    return [catalog.id(row), [catalog.entity(row), catalog.id(catalog.owner(row)), ...derived]];
  });
  return { names, entities: Object.fromEntries(rows) };
}

test("a corrected catalog holds what compiling the corrected entities gives, and its base is left alone", async () => {
  const catalog = fc
    .uniqueArray(entity, { minLength: 3, selector: (each) => each.id })
    .map((all) => all.filter(({ parents }) => parents.every((parent) => all.some(({ id }) => id === parent))));
  const property = fc.property(catalog, fc.array(correction, { maxLength: 12 }), async (entities, corrections) => {
    const base = await compile(entities);
    const before = digest(packCatalog(base));
    const { compiled, idle } = correctCatalog(base, bareDomain, corrections);
    const applied = corrections.filter((_, place) => !idle.has(place));
    const rebuilt = await compile(edited(entities, applied));

    expect(contents(compiled)).toEqual(contents(rebuilt));
    rebuilt.dictionary.table.forEach((high, low, value) => {
      if (value & EXTENDS) expect(Math.max(compiled.dictionary.table.get(high, low), 0) & EXTENDS).toBe(EXTENDS);
    });
    expect(digest(packCatalog(base))).toBe(before);
    expect(compiled.version === base.version).toBe(applied.length === 0);
  });
  await fc.assert(property, runs);
});

test("revised strings are the old ones with the changes", async () => {
  const text = fc.string({ unit: "grapheme" });
  const property = fc.property(fc.array(text), fc.array(fc.tuple(fc.nat(15), text)), (texts, changes) => {
    const builder = new StringsBuilder();
    for (const each of texts) builder.push(each);
    const revised = reviseStrings(builder.finish(), new Map(changes));
    const expected = Array.from(Object.assign([...texts], Object.fromEntries(changes)), (each) => each ?? "");
    expect(Array.from(revised.starts.subarray(1), (_, row) => stringAt(revised, row))).toEqual(expected);
  });
  await fc.assert(property, runs);
});
