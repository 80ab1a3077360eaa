import { describe, expect, test } from "vitest";
import { feedReply, interestSchema, MAX_INTERESTS } from "../../shared/contracts/feeds.ts";
import { idOf } from "../../shared/core/count/entry.ts";
import { MemoryLedger } from "../../shared/core/count/ledger.ts";
import { parseQuery } from "../../shared/core/feed/query.ts";
import { openCatalogs } from "../../shared/io/catalogs/open-catalogs.ts";
import { SAMPLE } from "../support/cli.ts";
import { NOW, post, tombstone } from "../support/counting.ts";
import { Feeding } from "../support/feeds.ts";

const DAY = 86_400_000;
const catalogs = await openCatalogs({ catalog: [SAMPLE.catalog], domain: [] });

const daysAgo = (days: number) => ({ createdAt: new Date(NOW - days * DAY).toISOString() });
const many = <T>(count: number, make: (n: number) => T) => Array.from({ length: count }, (_, n) => make(n));
/** A word for each number, which no stemmer shortens. */
const nonce = (n: number) => `zq${[...String(n)].map((digit) => "bcfghjkpvx"[+digit]).join("w")}`;
/** Each text under its place as id, the first the newest. */
const feedOf = (...texts: string[]) =>
  new Feeding({ catalogs }).send(...texts.map((text, n) => post(String(n), text, daysAgo(n))));

describe("a query", () => {
  test.each([
    ["stems", "touring", ["no", "the tours", "Tour!"], ["1", "2"]],
    ["folds case and accents", "CAFE", ["café", "cafeteria"], ["0"]],
    ["prefers the rarer word", "song encore", ["song tonight", "encore tonight", "song lyrics"], ["1", "0", "2"]],
    ["follows a weight", "song^5 encore", ["song", "encore", "a song"], ["0", "2", "1"]],
    ["prefers its words in a row", "front row", ["row front", "front. Row", "front of the row"], ["2", "0", "1"]],
    [
      "takes only what is quoted for a phrase",
      "seat “front row”",
      ["seat front, row", "row seat front", "front row seat"],
      ["0", "2", "1"],
    ],
    ["leaves out a word", "tickets -resale", ["resale tickets", "tickets"], ["1"]],
    ["leaves out a phrase, with no other word", '-"sold out show"', ["sold out shows", "show sold"], ["1"]],
    ["keeps a hyphen inside a word", "blink-182", ["Blink 182", "nothing"], ["0"]],
    ["tells a contraction from its twin", "hell", ["he'll come", "highway to hell"], ["1"]],
    ["reads a script without spaces", "演唱会", ["会唱演", "演唱会吧"], ["1", "0"]],
    [
      "ignores tags, links and quoted replies",
      "tickets",
      ["> tickets\nno", '<a href="tickets">x</a>', "tickets"],
      ["2"],
    ],
    ["finds nothing for a word that nobody wrote", "unheard", ["tickets"], []],
  ])("%s", async (_, query, texts, ids) => {
    expect(await (await feedOf(...texts)).ids({ query })).toEqual(ids);
  });

  test.each([
    ["the who", "only stop words"],
    ["tickets^", "expected a weight"],
    ["tickets^-1", "expected a weight"],
    [many(33, nonce).join(" "), "the limit is 32"],
  ])("is refused with its cause, case %#", (query, cause) => {
    expect(() => parseQuery(query)).toThrow(cause);
  });

  test("shows each result's top words, and where its own words are", async () => {
    const feeding = await feedOf("Great <b>Tickets</b> for Wembley, Wembley!", "great song", "great tickets");
    const { comments } = feedReply.parse(await feeding.feed({ query: "ticket" }));
    expect(comments[1].words.map(({ word }) => word)).toEqual(["Wembley", "Tickets", "Great"]);
    expect(Math.hypot(...comments[1].words.map(({ weight }) => weight))).toBeCloseTo(1);
    expect(comments[1].hits).toEqual([{ start: 9, end: 16 }]);
  });
});

describe("a filter", () => {
  test.each([
    [{}, ["0", "1", "2", "3"]],
    [{ days: 2 }, ["0", "1"]],
    [{ entity: "adele" }, ["0"]],
    [{ entity: "artist:adele", rollup: "true" }, ["0", "1"]],
    [{ sentiment: "negative" }, ["0", "1"]],
    [{ entity: "Adele", rollup: "true", sentiment: "negative" }, ["1"]],
    [{ entity: "Portishead" }, []],
  ])("%j", async (filter, ids) => {
    expect(await (await feedOf("love Adele, hate Muse", "hate Hello", "Queen", "nobody")).ids(filter)).toEqual(ids);
  });

  test("names an entity that is unknown", async () => {
    await expect((await feedOf("Adele")).ids({ entity: "Adelle X" })).rejects.toThrow(
      'no catalog has the entity "Adelle X"',
    );
  });

  test("leaves out a comment from the future, unless the period asks for it", async () => {
    const feeding = await new Feeding().send(post("later", "one", daysAgo(-400)), post("now", "two"));
    expect([await feeding.ids(), await feeding.ids({ to: "2030" })]).toEqual([["now"], ["later", "now"]]);
  });
});

describe("a flood", () => {
  const PASTE = "cheap tickets tickets going fast message seller tonight";
  test.each([
    ["of spam", (n) => [`tickets ${nonce(n)}`, { spam: true }], 0],
    ["of one short text", (n) => ["Tickets!", { author: `a${n}` }], 1],
    ["with handles, numbers and links", (n) => [`@${nonce(n)} ${PASTE} ${n} http://a.example/${n}`, {}], 1],
    ["with a word changed", (n) => [`${PASTE} ${nonce(n)}`, { author: `a${n}` }], 1],
    ["from one author", (n) => [`tickets tickets ${nonce(n)}`, { author: "a" }], 3],
  ] as [string, (n: number) => [string, object], number][])("%s leaves room for others", async (_, make, shown) => {
    const flood = many(500, (n) => post(`f${n}`, ...make(n)));
    const honest = post("honest", "my tickets arrived early, thankfully, despite postal strikes", daysAgo(1));
    const feeding = await new Feeding().send(...flood, honest);
    for (const query of ["tickets", ""]) {
      const ids = await feeding.ids({ query, limit: 5 });
      expect([ids.length, ids.at(-1)]).toEqual([shown + 1, "honest"]);
    }
  });
});

describe("an entity's words", () => {
  const talk = [
    ...many(60, (n) => post(`m${n}`, `Muse great song ${nonce(n)}`)),
    ...many(8, (n) =>
      post(`a${n}`, `Adele Hello great song ${n < 6 ? "Voices" : "voice"} ${nonce(n)} ${nonce(n + 99)}`),
    ),
  ];

  test("are as people write them, without what everyone says or its own names", async () => {
    const feeding = await new Feeding({ catalogs }).send(...talk);
    expect(await feeding.words({ entity: "Adele" })).toEqual(["Voices"]);
    expect(await feeding.words({ entity: "track:adele/hello" })).toEqual(["Adele", "Voices"]);
  });

  test("come from no flood, and from nothing erased", async () => {
    const flood = many(50, (n) => post(`f${n}`, "Adele vote now", { author: `f${n}` }));
    const feeding = await new Feeding({ catalogs }).send(...talk, ...flood);
    expect(await feeding.words({ entity: "Adele", rollup: "true" })).not.toContain("vote");
    await feeding.send(...many(6, (n) => tombstone(`a${n}`)));
    expect(await feeding.words({ entity: "Adele" })).toEqual([]);
  });
});

describe("the index", () => {
  test("loses what is edited, erased or expired, and a replay does not bring it back", async () => {
    const ledger = new MemoryLedger();
    const feeding = new Feeding({ ledger, retention: 10 * DAY });
    const first = ["edited", "erased", "expired", "kept"].map((id) =>
      post(id, `secret ${id}`, daysAgo(id === "expired" ? 9 : 1)),
    );
    expect(await (await feeding.send(...first)).ids({ query: "secret" })).toHaveLength(4);
    await feeding.send(
      post("edited", "harmless", { ...daysAgo(1), updatedAt: daysAgo(0).createdAt }),
      tombstone("erased"),
    );
    feeding.now += 2 * DAY;
    await feeding.counter.expire();
    await feeding.send(...first);
    for (const copy of [feeding, new Feeding({ ledger })]) {
      expect(await copy.feed({ query: "secret" })).toMatchObject({ total: 1, comments: [{ id: "kept" }] });
      expect(await copy.ids({ query: "harmless" })).toEqual(["edited"]);
    }
  });

  test("is built anew once it is mostly waste, and follows the ledger on", async () => {
    const ledger = new MemoryLedger();
    const feeding = await new Feeding({ ledger }).send(post("old", "tickets"));
    const [entry] = (await ledger.read([idOf("old")])).values();
    await feeding.feeds.sync();
    const { arrangement } = Reflect.get(feeding.feeds, "replica");
    for (let n = 0; n < 100_001; n++) arrangement.set(idOf("old"), entry);
    await feeding.feeds.tidy();
    expect(Reflect.get(feeding.feeds, "replica").arrangement.times).toHaveLength(1);
    expect(await (await feeding.send(post("new", "tickets arrived"))).ids({ query: "tickets" })).toEqual([
      "old",
      "new",
    ]);
  });

  test("shows no comment that was erased after it last looked", async () => {
    const feeding = await feedOf("secret");
    await feeding.feeds.sync();
    await feeding.send(tombstone("0"));
    expect((await feeding.feeds.feed({ limit: 1 })).comments).toEqual([]);
  });
});

describe("an interest", () => {
  const save = ({ interests }: Feeding, fields: object) => interests.save(interestSchema.parse(fields));

  test("keeps an entity by id, and a request changes only what it names", async () => {
    const feeding = await feedOf("Adele tickets", "Adele voice", "Muse tickets", "Adele tickets again, finally");
    const saved = await save(feeding, { name: " gigs ", query: "tickets", entity: "adele", days: 2, source: "" });
    expect(saved).toEqual({ name: "gigs", query: "tickets", entity: "artist:adele", days: 2 });
    expect(await feeding.ids({ interest: "gigs" })).toEqual(["0"]);
    expect(await feeding.ids({ interest: "gigs", from: "2020" })).toEqual(["0", "3"]);
    expect(await feeding.ids({ interest: "gigs", query: "voice" })).toEqual(["1"]);
    await feeding.interests.remove("gigs");
    await expect(feeding.ids({ interest: "gigs" })).rejects.toThrow('no interest is named "gigs"');
  });

  test.each([[{ query: "the" }], [{ entity: "Adelle X" }], [{ from: "soon" }], [{ days: 3, tz: "Mars" }]])(
    "with %j is not saved",
    async (fields) => {
      const feeding = new Feeding({ catalogs });
      await expect(save(feeding, { name: "bad", ...fields })).rejects.toThrow(/^(query|no catalog|from|tz)/);
      expect(await feeding.interests.list()).toEqual([]);
    },
  );

  test("past the limit is refused, but may replace one", async () => {
    const feeding = new Feeding();
    for (let n = 0; n < MAX_INTERESTS; n++) await save(feeding, { name: `i${n}` });
    await expect(save(feeding, { name: "more" })).rejects.toThrow("at most");
    expect(await save(feeding, { name: "i0", days: 1 })).toEqual({ name: "i0", days: 1 });
  });
});
