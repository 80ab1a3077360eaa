import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { importCatalog } from "../../shared/io/catalogs/import-catalog.ts";
import { baseTitle } from "../../shared/io/catalogs/musicbrainz/titles.ts";
import { packagePath } from "../../shared/io/package-path.ts";
import { toLines } from "../support/cli.ts";
import { scratchFile } from "../support/scratch.ts";

const stub = (id, name) => ({ id, name, "sort-name": name });
const [band, singer] = [stub("b", "Low Orchard"), stub("s", "Mira Vale")];
const various = stub("89ad4ac3-39f7-470e-963a-56509c546377", "Various Artists");
const credit = (...artists) => ({ "artist-credit": artists.map((artist) => ({ name: "as credited", artist })) });
const group = (id, title, date, artist, type = "Album") => ({
  id,
  title,
  "primary-type": type,
  "first-release-date": date,
  ...credit(artist),
});
const track = (title, date, ...artists) => ({
  title,
  recording: { title, "first-release-date": date, ...credit(...artists) },
});
const release = (of, ...tracks) => ({
  id: "r",
  title: "An edition",
  "release-group": of,
  "artist-credit": of["artist-credit"],
  media: [{ tracks }, {}],
});

const RECORDS = [
  {
    ...singer,
    type: "Person",
    gender: "Female",
    country: "GB",
    "life-span": { begin: "1985-05-??" },
    aliases: [{ name: "MV" }, { name: "Mira Veil", type: "Search hint" }],
    relations: [{ type: "member of band", direction: "forward", artist: { ...band, type: "Group" } }],
    tags: [{ name: "folk" }],
  },
  group("g1", "Low Tide", "2019-03-15", band),
  release(group("g1", "Low Tide", "2019", band), track("It’s Salt", "2019-01-02"), track("[silence]")),
  release(group("g2", "Alive", "2021", band), track("It's Salt (live)", "2021"), track("It’s Salt", "")),
  release(group("g3", "It’s Salt", "2018", band, "Single"), track("It’s Salt - Radio Edit", "2018")),
  release(group("g4", "Now 9", "2022", various), track("Duet", undefined, singer, band)),
];

async function imported(paths, options = {}) {
  const entities = [];
  for await (const batch of importCatalog(paths, { domain: [] }, options)) entities.push(...batch);
  return entities.sort((a, b) => (a.id < b.id ? -1 : 1));
}

test("records become artists, albums, and one track for each artist and title", async () => {
  const entity = (id, name, parents, attrs, aliases = []) => ({
    id,
    type: id.split(":")[0],
    name,
    aliases,
    parents,
    attrs,
  });
  expect(await imported([scratchFile(toLines(RECORDS))])).toEqual([
    entity("album:g1", "Low Tide", ["artist:b"], { released: "2019-03-15" }),
    entity("album:g2", "Alive", ["artist:b"], { released: "2021" }),
    entity("artist:b", "Low Orchard", [], { kind: "group", members: ["artist:s"] }),
    entity("artist:s", "Mira Vale", [], { kind: "person", gender: "female", country: "GB", born: "1985-05" }, ["MV"]),
    entity("track:b/itssalt", "It’s Salt", ["artist:b", "album:g1", "album:g2"], { released: "2018" }),
    entity("track:s/duet", "Duet", ["artist:s", "artist:b"], {}),
  ]);
});

test("neither the order of records and files nor the memory allowed changes the result", async () => {
  const apart = RECORDS.toReversed().map((record) => scratchFile(JSON.stringify(record)));
  expect(await imported(apart, { bucketBytes: 500 })).toEqual(await imported([scratchFile(toLines(RECORDS))]));
});

test("a .tar.xz is read as published, and refused if cut short", async () => {
  const archive = packagePath("test/fixtures/artist.tar.xz");
  expect(await imported([archive])).toMatchObject([{ name: "Low Orchard" }, { name: "Mira Vale" }]);
  await expect(imported([scratchFile(readFileSync(archive).subarray(0, -30))])).rejects.toThrow("cut short");
});

test("a bad record refuses the whole dump", async () => {
  await expect(imported([scratchFile(toLines([...RECORDS, { id: "x" }]))])).rejects.toThrow(
    "line 7: not a MusicBrainz",
  );
});

test.each([
  "Salt (Live at the Docks)",
  "Salt [2011 Remaster]",
  "Salt (feat. Kip) (Kip remix)",
  "Salt - Remastered 2009",
  "Salt (take 2)",
])("%s is a version of Salt", (title) => expect(baseTitle(title)).toBe("Salt"));

test.each(["Salt (for the Road)", "Salt (Live and Let Live a Little)", "(Live)", "Salt - Part II"])(
  "%s is a title",
  (title) => {
    expect(baseTitle(title)).toBe(title);
  },
);
