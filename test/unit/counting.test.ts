import { describe, expect, test } from "vitest";
import { commentsQuery, entityQuery } from "../../shared/contracts/charts.ts";
import { MemoryLedger } from "../../shared/core/count/ledger.ts";
import { Counting, NOW, post, type Sent, tombstone, topicRecords } from "../support/counting.ts";

const DAY = 86_400_000;
const iso = (days: number) => new Date(NOW + days * DAY).toISOString();
const many = (count: number, make: (n: number) => Sent) => Array.from({ length: count }, (_, n) => make(n));
const later = (sent: Sent, days: number) => ({ ...sent, timestamp: NOW + days * DAY });

describe("versions", () => {
  const original = post("c", "Adele", { createdAt: iso(-5) });
  const edit = post("c", "Muse", { createdAt: iso(-5), updatedAt: iso(-4) });
  const rewritten = later(post("c", "Queen", { createdAt: iso(1) }), 1);
  const misdated = post("c", "Queen", { createdAt: iso(-5), updatedAt: "2999-01-01T00:00:00Z" });
  const keyed = { ...post("c", "Adele", { source: "forum" }), inputKey: "row-7" };
  const cases: [string, Sent[], string[]][] = [
    ["a repeat counts once", [original, original], ["Adele 1"]],
    ["an edit replaces", [original, edit], ["Muse 1"]],
    ["an older version does not", [edit, original], ["Muse 1"]],
    ["without updatedAt the later record wins", [original, post("c", "Muse", { createdAt: iso(-9) })], ["Muse 1"]],
    ["an edit into spam takes it out", [original, post("c", "Adele", { spam: true })], []],
    ["a wrong clock does not block edits", [misdated, edit], ["Muse 1"]],
    ["the same id on another source is another comment", [original, post("c", "Adele", { source: "x" })], ["Adele 2"]],
    ["a tombstone erases", [original, edit, tombstone("c")], []],
    ["an old version does not revive", [original, tombstone("c"), later(original, 1), later(edit, 1)], []],
    ["nor does an undated one", [tombstone("c"), later(post("c", "Adele"), 1)], []],
    ["nor one with a wrong clock", [misdated, tombstone("c"), later(misdated, 1)], []],
    ["one written after the erasure counts", [original, tombstone("c"), rewritten, later(original, 2)], ["Queen 1"]],
    ["a replayed tombstone spares it", [tombstone("c"), rewritten, tombstone("c")], ["Queen 1"]],
    ["a tombstone under the input key erases", [keyed, tombstone("row-7")], []],
    ["also when it is read first", [tombstone("row-7"), keyed], []],
    ["but not what came under that key afterwards", [tombstone("row-7"), later(keyed, 1)], ["Adele 1"]],
  ];
  test.each(cases)("%s", async (_, sent, expected) => {
    expect((await new Counting().send(...sent)).ranks({ by: "mentions" })).toEqual(expected);
    const oneByOne = new Counting();
    for (const one of sent) await oneByOne.send(one);
    expect(oneByOne.ranks({ by: "mentions" })).toEqual(expected);
  });

  test("erasure takes the text too", async () => {
    const counting = await new Counting().send(post("a", "Adele, secret"), post("b", "Adele"), tombstone("a"));
    const { comments } = await counting.charts.comments(commentsQuery.parse({ entity: "artist:adele" }));
    expect(comments.map(({ id }) => id)).toEqual(["b"]);
    for await (const entries of counting.counter.ledger.scan())
      expect(JSON.stringify([...entries])).not.toContain("secret");
  });
});

describe("floods", () => {
  const honest = many(3, (n) => post(`h${n}`, "Muse", { author: `h${n}` }));
  const PASTE = "Adele is the greatest singer of our whole generation";
  const floods: [string, (n: number) => [text: string, author?: string], number][] = [
    ["one fan's posts", (n) => [`Adele ${"la ".repeat(n)}`, "fan"], 1],
    ["one pasted text", (n) => [PASTE, `a${n}`], 1],
    ["one pasted text without authors", () => [PASTE], 1],
    ["a paste with filler", (n) => [`@u${n} ${PASTE}${"!".repeat(n % 5)} 🔥 x${n} https://e.test/${n}`, `a${n}`], 1],
    ["a paste in a script without spaces", (n) => [`Adele${"这是我们这一代最伟大的歌手".repeat(3)}`, `a${n}`], 1],
    ["short praise from many", (n) => ["love Adele", `a${n}`], 500],
    ["short praise without authors", () => ["I love Adele so much"], 500],
  ];
  test.each(floods)("%s", async (_, make, people) => {
    const flood = many(500, (n) => post(`f${n}`, make(n)[0], { author: make(n)[1] }));
    const counting = await new Counting().send(...honest, ...flood);
    expect(counting.ranks()).toEqual(people > 3 ? [`Adele ${people}`, "Muse 3"] : ["Muse 3", `Adele ${people}`]);
    expect(counting.ranks({ by: "mentions" })[0]).toBe("Adele 500");
    await counting.send(...many(499, (n) => tombstone(`f${n}`)));
    expect(counting.ranks()).toEqual(["Muse 3", "Adele 1"]);
  });

  test("one critic's posts count once in the sentiment", async () => {
    const counting = await new Counting().send(...many(50, (n) => post(`c${n}`, "hate Adele", { author: "critic" })));
    await counting.send(post("a", "love Adele"), post("b", "love Adele"));
    expect(counting.chart().rows[0]).toMatchObject({ sentiment: 1, positive: 2, negative: 50 });
  });
});

describe("time", () => {
  test("an undated comment takes its record's timestamp, and both gaps are shown", async () => {
    const counting = await new Counting().send(
      later(post("a", "Adele"), -3),
      post("b", "Adele", { createdAt: iso(0), author: "b" }),
    );
    expect(counting.chart({ from: "2024-06-12", to: "2024-06-12" }).rows).toMatchObject([{ mentions: 1, undated: 1 }]);
    expect(counting.chart().totals).toMatchObject({ undatedShare: 0.5, anonymousShare: 0.5 });
  });

  test("a comment from the far future stays there", async () => {
    const counting = new Counting({ retention: 30 * DAY });
    await counting.send(
      post("a", "Adele", { createdAt: iso(-1) }),
      post("b", "Adele", { createdAt: "9999-12-31T23:59:59Z" }),
    );
    await counting.counter.expire();
    expect([counting.ranks({ days: 7 }), counting.ranks()]).toEqual([["Adele 1"], ["Adele 2"]]);
    expect(counting.charts.entity(entityQuery.parse({ entity: "artist:adele" })).history).toHaveLength(1);
    expect(counting.charts.summary().latest).toBe(iso(-1));
  });

  test("retention drops and reports what is too old on arrival, and what grows so", async () => {
    const counting = new Counting({ retention: 10 * DAY });
    await counting.send(...[-11, -9, -1].map((days) => post(`c${days}`, "Adele", { createdAt: iso(days) })));
    expect(counting.charts.summary()).toMatchObject({ comments: 2, expired: 1 });
    counting.now += 2 * DAY;
    await counting.counter.expire();
    expect(counting.charts.summary()).toMatchObject({ comments: 1, expired: 2 });
    expect(counting.ranks()).toEqual(["Adele 1"]);
  });
});

describe("offsets", () => {
  test("two counters that race over the same records count them once", async () => {
    const ledger = new MemoryLedger();
    const copies = [new Counting({ ledger }), new Counting({ ledger })];
    const records = topicRecords([post("a", "Adele"), { key: "x", value: "{" }, post("b", "Adele")]);
    await Promise.all(copies.map(({ counter }, n) => counter.count(0, 0, records.slice(0, 2 + n))));
    for (const copy of copies) {
      await copy.counter.sync();
      expect(copy.charts.summary()).toMatchObject({ comments: 2, skipped: 1 });
    }
  });

  test("records after a gap are refused", async () => {
    const { counter } = new Counting();
    expect(await counter.count(0, 5, topicRecords([post("a", "Adele")], 5))).toBe(false);
    expect(counter.tally.totals.comments).toBe(0);
  });

  test("foreign records are skipped, and a newer schema stops the counting", async () => {
    const foreign = ["null", "[]", '{"text":"Adele"}', '{"text":"","mentions":[null],"versions":{"schema":1}}'];
    const counting = await new Counting().send(...foreign.map((value) => ({ key: "k", value })));
    expect(counting.counter.head.skipped).toBe(4);
    await expect(counting.send(post("a", "Adele", { versions: { schema: 2 } }))).rejects.toThrow("upgrade");
    expect(counting.counter.offset(0)).toBe(4);
  });
});
