import { expect, test } from "vitest";
import { entitiesIn } from "../support/reading.ts";

const ROSTER = `name,type,artist,aliases,released
Mira Vale,artist,,Mira V; MV,
Low Tide,album,Mira Vale,,2019-03-15
Salt,track,Mira Vale,,2018
`;

test("a roster becomes entities with derived ids", async () => {
  const mira = "artist:mira-vale";
  expect((await entitiesIn(ROSTER)).entities).toMatchObject([
    { id: "album:mira-vale/low-tide", name: "Low Tide", parents: [mira], attrs: { released: "2019-03-15" } },
    { id: mira, type: "artist", aliases: ["Mira V", "MV"], parents: [] },
    { id: "track:mira-vale/salt", type: "track", parents: [mira], attrs: { released: "2018" } },
  ]);
});

test.each([
  [
    "a spreadsheet's own words",
    "a.csv",
    "\ufeffOur roster\r\n\r\nTitle;Type;Artist Name;AKA;Release Date\r\nSalt;Song;mira vale;;2018\r\n;;;;\r\n" +
      "Low Tide;LP;MV;;15/03/2019\r\nMira Vale;Singer;Mira Vale;Mira V, MV;n/a\r\n",
  ],
  ["tabs", "a.txt", ROSTER.replaceAll(",", "\t")],
  [
    "a column for each type",
    "a.csv",
    "Artist,Album,Song,Aliases,Year\nMira Vale,,,Mira V|MV\nMira Vale,Low Tide,,,March 15 2019\nMira Vale,,Salt,,2018",
  ],
  [
    "a JSON array",
    "a.json",
    JSON.stringify([
      { name: "Mira Vale", aliases: ["Mira V", "MV"] },
      { name: "Salt", artist: "Mira Vale", released: 2018 },
      { Name: "Low Tide", Type: "Album", Artist: "Mira Vale", attrs: { released: "15 Mar 2019" } },
    ]),
  ],
])("%s give the same catalog", async (_, name, content) => {
  expect(await entitiesIn(content, name)).toEqual(await entitiesIn(ROSTER));
});

test.each([
  ["a.txt", "Dust, Oak & Iron\n\nName\n"],
  ["a.csv", '"Dust, Oak & Iron"\nName'],
  ["a.json", '["Dust, Oak & Iron", "Name"]'],
])("a list of names in %s is a catalog of artists", async (name, content) => {
  expect((await entitiesIn(content, name)).ids).toEqual(["artist:dust,-oak-&-iron", "artist:name"]);
});

test("artists and albums without a row are created once, and a track on two albums is one", async () => {
  const { entities } = await entitiesIn("song,artist,album,year\nSalt,Zoë; Kip,B,2020\nSALT,Zoe,A,2018");
  expect(entities.map(({ type }) => type)).toEqual(["album", "album", "artist", "artist", "track"]);
  const parents = ["artist:zoe", "album:zoe/a", "artist:kip", "album:zoe/b"];
  expect(entities[4]).toMatchObject({ parents, attrs: { released: "2018" } });
});

test("different things get different ids", async () => {
  const rows = [
    "+,album,A",
    "×,album,A",
    "X,album,A",
    "X,track,A",
    "X,track,B",
    "X!,track,B",
    "B/X,track,",
    "M.I.A.,,",
    "Mia,,",
  ];
  expect((await entitiesIn(["name,type,artist", ...rows].join("\n"))).ids).toHaveLength(rows.length + 2);
});

test("namesakes that differ in their details stay apart, with a warning", async () => {
  const { ids, warnings } = await entitiesIn("name,type,artist,year\nKip,album,Kip,1994\nKip,album,Kip,2001");
  expect([ids.length, warnings]).toEqual([3, [expect.stringContaining("2 entities")]]);
});

test("a row may name a parent by id, or an entity of the same file by name", async () => {
  const byId = await entitiesIn("id,name,type,artist\n1,Kip,artist,\n2,Kip,artist,\n3,Salt,track,2");
  expect(byId.entities[2].parents).toEqual(["2"]);
  const mixed = await entitiesIn('{"name":"Salt","artist":"Kip"}\n{"id":"k","type":"Artist","name":"Kip"}', "a.jsonl");
  expect(mixed).toMatchObject({ entities: [{ type: "artist" }, { parents: ["k"] }], warnings: [] });
});

test("other columns become attributes, and another type stays with a warning", async () => {
  const content = 'Name,Type,Artist,Genre,Record Label,Views,Popularity\nSalt,Music Video,Kip,"pop, folk",Acme,12,70';
  const { entities, warnings } = await entitiesIn(content);
  const attrs = { genres: ["pop", "folk"], record_label: "Acme", views: 12 };
  expect(entities[1]).toMatchObject({ type: "music-video", parents: ["artist:kip"], popularity: 0.7, attrs });
  expect(warnings).toEqual([expect.stringContaining("0 to 100"), expect.stringContaining("music-video")]);
});

test.each([
  ["2019-3", "2019-03"],
  ["Mar 2019", "2019-03"],
  ["03/2019", "2019-03"],
  ["2019-00-00", "2019"],
  ["01/02/2019", "2019-02-01"],
])("the date %s is %s, day first", async (written, released) => {
  const { entities } = await entitiesIn(`name,released\nA,${written}`, "a.csv", { dateOrder: "day-first" });
  expect(entities[0].attrs).toEqual({ released });
});

test.each([
  ["name,released\nA,2019\nB,01/02/2019", /line 3: released: .*day or month first/],
  ["name,released\nA,43539", /line 2: .*day number/],
  ["name,released\nA,2019-02-30", /line 2: released: expected a date/],
  ["name,type\nA,artist\n,artist", /line 3: name: missing/],
  ["name,popularity\nA,0.5\nB,70", /line 3: .*one scale/],
  ["name,plays\nA,2\nTotal,2", /line 3: .*totals/],
  ["id,name\n1,A\n1,B", /line 3: .*used twice/],
  ["name,artist,country\nA,,GB\nA,,US\nB,A,", /line 4: artist: "A" fits 2 rows/],
  ["Künstler,Typ\nA,B", /no header row with a column called name/],
  ["artist\nA\nB; C", /line 3: artist: expected one name/],
  ["name,type\n", /no entities/],
])("a bad roster is refused whole (%#)", async (content, cause) => {
  await expect(entitiesIn(content)).rejects.toThrow(cause);
});
