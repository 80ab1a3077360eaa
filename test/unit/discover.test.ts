import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { discoverQuery } from "../../shared/contracts/discover.ts";
import { keyOf } from "../../shared/contracts/identity.ts";
import type { Correction } from "../../shared/core/catalog/edit/correction.ts";
import { MemoryLedger } from "../../shared/core/count/ledger.ts";
import { Discovery } from "../../shared/core/discover/discovery.ts";
import { MemoryNotes, NotingCounter } from "../../shared/core/discover/notes.ts";
import { sweepNotes } from "../../shared/core/discover/sightings.ts";
import { openCatalogs } from "../../shared/io/catalogs/open-catalogs.ts";
import { SAMPLE } from "../support/cli.ts";
import { NOW, type Sent, tombstone, topicRecords } from "../support/counting.ts";
import { recordOf } from "../support/dashboard.ts";
import { fans, withUnknown } from "../support/unknown-names.ts";

const catalogs = await openCatalogs({ catalog: [SAMPLE.catalog], domain: [] });

class Site {
  readonly notes = new MemoryNotes();
  readonly counter = new NotingCounter(new MemoryLedger(), this.notes);
  readonly discovery = new Discovery(this.counter.ledger, this.notes, () => NOW);

  async send(...items: (Sent | ReturnType<typeof withUnknown>)[]) {
    const offset = this.counter.offset(0);
    const sent = items.map((item) => ("text" in item ? recordOf(item) : item));
    await this.counter.count(0, offset, topicRecords(sent, offset));
    return this;
  }

  async names(query: object = {}, corrections: Correction[] = [], discovery = this.discovery) {
    const known = { catalogs, domain: catalogs[0].domain, corrections };
    return (await discovery.rank(discoverQuery.parse(query), known)).names;
  }

  async ranks(...args: Parameters<Site["names"]>) {
    return (await this.names(...args)).map(({ name, people }) => `${name} ${people}`);
  }
}

const siteWith = (...items: Parameters<Site["send"]>) => new Site().send(...items);
const erase = (id: string) => tombstone(keyOf({ id }));

describe("ranking", () => {
  test("counts people, and is not misled by one fan, spam or a pasted text", async () => {
    const site = await siteWith(
      ...fans(3, "{@Wet Leg} rule"),
      ...fans(500, "{@Lone Obsession}!", { author: "one" }),
      ...fans(500, "{@Cheap Pills}", { spam: true }),
      ...fans(500, "everybody please go and stream the new one from {@Astro Turf} today"),
    );
    expect(await site.ranks()).toEqual(["Wet Leg 3", "Astro Turf 1", "Lone Obsession 1"]);
  });

  test("joins variants, under the spelling that most people use", async () => {
    const site = await siteWith(
      ...fans(3, "{@Amyl and the Sniffers}"),
      ...fans(9, "{@amyl & the snifers}", { author: "other" }),
      withUnknown("initials", "{@AATS}", { author: "fan0" }),
    );
    expect(await site.names()).toMatchObject([
      { name: "Amyl and the Sniffers", variants: { length: 3 }, people: 4, mentions: 13, examples: { length: 3 } },
    ]);
  });

  test("follows edits and erasures, and then forgets their notes", async () => {
    const site = await siteWith(withUnknown("a", "so {Angelica}"), withUnknown("b", "my {Secret Song}"));
    expect(await site.ranks()).toEqual(["Angelica 1", "Secret Song 1"]);
    await site.send(withUnknown("a", "so {Wet Dream}", { updatedAt: "2024-06-15T11:00:00Z" }), erase("b"));
    await site.send(withUnknown("a", "so {Angelica}"), withUnknown("b", "my {Secret Song}"));
    expect(await site.names()).toMatchObject([{ examples: [{ id: "a", before: "so ", surface: "Wet Dream" }] }]);
    await sweepNotes(site.counter.ledger, site.notes);
    expect(site.notes.notes.size).toBe(1);
    expect(JSON.stringify([...site.notes.notes])).not.toContain("Wet");
  });

  test("keeps a note whose record another copy is about to count", async () => {
    const site = new Site();
    await site.counter.count(0, 5, topicRecords([recordOf(withUnknown("a", "{Angelica}"))], 5));
    await sweepNotes(site.counter.ledger, site.notes);
    expect([site.notes.notes.size, await site.ranks()]).toEqual([1, []]);
  });

  test("is narrowed by period, source and type", async () => {
    const site = await siteWith(
      withUnknown("a", "{Old Thing}", { createdAt: "2020-01-01T00:00:00Z", source: "forum" }),
      withUnknown("b", "{%New Record}"),
    );
    expect(await site.ranks({ days: 7 })).toEqual(["New Record 1"]);
    expect(await site.ranks({ source: "forum" })).toEqual(["Old Thing 1"]);
    expect(await site.ranks({ type: "album" })).toEqual(["New Record 1"]);
  });

  test("leaves out what was decided, with its variants, and what the catalog has by now", async () => {
    const site = await siteWith(
      ...fans(2, "{Best Song Ever} {best songever}"),
      ...fans(2, "{@Portishead}"),
      ...fans(1, "{Sour Times}", { about: "Portishead" }),
      ...fans(1, "{Smile}", { about: "Portishead" }),
    );
    expect(await site.ranks({}, [{ action: "reject", names: ["BEST SONG EVER"] }])).toEqual(["Smile 1"]);
  });

  test("agrees with a plain recount, read step by step or all at once", async () => {
    const names = ["Angelica", "Wet Dream", "Oh No"];
    const step = fc.record({ id: fc.nat(5), author: fc.nat(3), name: fc.option(fc.constantFrom(...names, "")) });
    const property = fc.asyncProperty(fc.array(step, { maxLength: 25 }), async (steps) => {
      const site = new Site();
      const latest = new Map<number, (typeof steps)[number]>();
      for (const { id, author, name } of steps) {
        const text = name ? `{${name}}` : "nothing";
        await site.send(name === null ? erase(`${id}`) : withUnknown(`${id}`, text, { author: `a${author}` }));
        if (latest.get(id)?.name !== null) latest.set(id, { id, author, name });
        if (id === 0) await sweepNotes(site.counter.ledger, site.notes);
        if (id === 1) await site.ranks();
      }
      const expected = names.flatMap((name) => {
        const { size } = new Set(latest.values().flatMap((each) => (each.name === name ? [each.author] : [])));
        return size > 0 ? `${name} ${size}` : [];
      });
      expect((await site.ranks()).sort()).toEqual(expected.sort());
      expect(await site.names({}, [], new Discovery(site.counter.ledger, site.notes))).toEqual(await site.names());
    });
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });
});

describe("guesses", () => {
  test.each([
    ["the page", "{Zebra Dawn} is great", "Portishead", "artist:portishead"],
    ["a work's page", "{Zebra Dawn} is great", "track:muse/hysteria", "artist:muse"],
    ["a name beside it, before the page", "{Zebra Dawn} by Adele", "Portishead", "artist:adele"],
    ["the page, before a name further off", "{Zebra Dawn} would also suit Adele", "Portishead", "artist:portishead"],
    ["the owner of another title", "Hysteria, then {Zebra Dawn}", undefined, "artist:muse"],
  ])("take the owner from %s", async (_, text, about, entity) => {
    const site = await siteWith(withUnknown("a", text, { about }));
    expect(await site.names()).toMatchObject([{ owner: { entity, people: 1 } }]);
  });

  test("go by most people, and may name an owner that is unknown too", async () => {
    const site = await siteWith(
      ...fans(2, "{%Zebra Dawn} by {@Wet Leg}"),
      ...fans(50, "{Zebra Dawn} by Adele", { author: "one" }),
    );
    expect(await site.names()).toMatchObject([
      { name: "Zebra Dawn", type: "album", owner: { entity: null, name: "Wet Leg", people: 2 } },
      { name: "Wet Leg", type: "artist", owner: null },
    ]);
  });

  test.each([
    ["{@Portisheed}", undefined, "artist:portishead"],
    ["{@Allen, Lily}", "Lily Allen", "artist:lily-allen"],
    ["{Sour Tiems}", "Portishead", "track:portishead/sour-times"],
    ["{Sour Tiems}", "Muse", undefined],
    ["{Sour Grapes}", "Portishead", undefined],
  ])("say what %s on the page of %s is another name for", async (text, about, entity) => {
    const [{ aliasOf }] = await (await siteWith(withUnknown("a", text, { about }))).names();
    expect(aliasOf?.entity).toBe(entity);
  });
});
