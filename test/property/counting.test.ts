import * as fc from "fast-check";
import { expect, test } from "vitest";
import { divide, readPeriod } from "../../shared/core/chart/period.ts";
import { MemoryLedger } from "../../shared/core/count/ledger.ts";
import { openCatalogs } from "../../shared/io/catalogs/open-catalogs.ts";
import { SAMPLE } from "../support/cli.ts";
import { Counting, NOW, tombstone, topicRecords } from "../support/counting.ts";
import { annotated, onTopics, recordOf, recount } from "../support/dashboard.ts";

const RUNS = { seed: 5, numRuns: 150 };
const HOUR = 3_600_000;
const LONG = "says a text that is long enough to be a paste";

const TOPICS = ["album", "tickets", "gossip"];

const iso = (hours: number) => new Date(NOW - hours * HOUR).toISOString();
const comment = fc
  .record({
    id: fc.nat(25),
    names: fc.array(fc.constantFrom("Adele", "love Adele", "hate Muse", "Queen", "Hello"), { maxLength: 3 }),
    long: fc.boolean(),
    author: fc.constantFrom(undefined, "a", "b", "c"),
    source: fc.constantFrom(undefined, "x"),
    hours: fc.nat(12),
    topics: fc.subarray(TOPICS),
    spam: fc.constantFrom(false, false, false, true),
  })
  .map(({ id, names, long, hours, topics, ...fields }) =>
    annotated(`c${id}`, `${names.join(" ")} ${long ? LONG : ""}`, {
      ...fields,
      ...onTopics(...topics),
      createdAt: iso(hours),
    }),
  );
const comments = fc.array(comment, { maxLength: 80, size: "max" });
const latestOf = (all: ReturnType<typeof annotated>[]) => [
  ...new Map(all.map((one) => [recordOf(one).key, one])).values(),
];

test("a chart of any period equals a recount, whenever it was last asked for", async () => {
  const property = fc.property(
    fc.array(comments, { maxLength: 4 }),
    fc.nat(12),
    fc.nat(12),
    async (batches, end, length) => {
      const counting = new Counting();
      for (const batch of batches) (await counting.send(...batch.map(recordOf))).chart();
      const [from, to] = [iso(end + length + 1), iso(end)];
      const inside = latestOf(batches.flat()).filter(({ createdAt = "" }) => createdAt >= from && createdAt < to);
      const rows = counting
        .chart({ from, to })
        .rows.map(({ entity, mentions, authors }) => [entity, { mentions, authors }]);
      expect(Object.fromEntries(rows)).toEqual(recount(inside));
    },
  );
  await fc.assert(property, RUNS);
});

test("edits and erasures leave the chart that the survivors alone would give, in any order", async () => {
  const property = fc.property(comments, fc.nat(20), async (all, erasures) => {
    const counting = await new Counting().send(...all.map(recordOf));
    counting.chart();
    const latest = latestOf(all);
    await counting.send(...latest.slice(0, erasures).map((one) => tombstone(recordOf(one).key)));
    const fresh = await new Counting().send(...latest.slice(erasures).reverse().map(recordOf));
    for (const by of ["people", "sentiment", "combined"]) {
      expect(counting.chart({ by, trend: "true" })).toEqual(fresh.chart({ by, trend: "true" }));
    }
  });
  await fc.assert(property, RUNS);
});

test("a topic's chart is that of its comments alone, and a breakdown gives the same counts", async () => {
  const catalogs = await openCatalogs({ catalog: [SAMPLE.catalog], domain: [] });
  const scope = fc.record({ rollup: fc.constantFrom("true", "false"), source: fc.constantFrom(undefined, "x") });
  const property = fc.property(comments, comments, scope, fc.nat(12), async (first, edits, scope, hours) => {
    const query = { ...scope, from: iso(hours + 1), to: iso(-1), trend: "true" };
    const counting = await new Counting({ catalogs }).send(...first.map(recordOf));
    counting.chart();
    const { rows } = (await counting.send(...edits.map(recordOf))).chart({ ...query, breakdown: "topic" });
    for (const topic of TOPICS) {
      const own = latestOf([...first, ...edits]).filter(({ topics }) => topics?.some(({ id }) => id === topic));
      const expected = (await new Counting({ catalogs }).send(...own.map(recordOf))).chart(query);
      expect(counting.chart({ ...query, topic })).toEqual(expected);
      const parts = rows.flatMap(({ entity, topics = [] }) =>
        topics.flatMap(({ topic: part, ...counts }) => (part === topic ? { entity, ...counts } : [])),
      );
      expect(expected.rows).toHaveLength(parts.length);
      expect(expected.rows).toEqual(expect.arrayContaining(parts.map((part) => expect.objectContaining(part))));
    }
  });
  await fc.assert(property, { ...RUNS, numRuns: 60 });
});

test("copies that share a ledger agree with one alone, however they cut and repeat the records", async () => {
  const property = fc.property(
    comments,
    fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 2 }),
    async (all, sizes) => {
      const sent = all.map((one, n) => (n % 7 === 6 ? tombstone(recordOf(one).key) : recordOf(one)));
      const records = topicRecords(sent);
      const ledger = new MemoryLedger();
      const copies = sizes.map(() => new Counting({ ledger }));
      const read = async ({ counter }: Counting, n: number) => {
        for (let at = 0; at < records.length; at += sizes[n])
          await counter.count(0, at, records.slice(at, at + sizes[n]));
      };
      await Promise.all(copies.map(read));
      const expected = (await new Counting().send(...sent)).chart();
      for (const copy of [...copies, new Counting({ ledger })]) {
        await copy.counter.sync();
        expect(copy.chart()).toEqual(expected);
      }
    },
  );
  await fc.assert(property, RUNS);
});

test("in any time zone, each part of a period cut into days is one whole local day", async () => {
  const zones = fc.constantFrom(...Intl.supportedValuesOf("timeZone"));
  const property = fc.property(
    zones,
    fc.integer({ min: 2012, max: 2030 }),
    fc.constantFrom("03", "04", "09", "10", "11"),
    (tz, year, month) => {
      const { parts } = divide(readPeriod({ from: `${year}-${month}`, to: `${year}-${month}`, tz }, NOW), "day");
      const { format } = new Intl.DateTimeFormat("en", { timeZone: tz, day: "numeric" });
      expect(parts.map(({ from, to }) => [+format(from), +format(to - 1)])).toEqual(
        parts.map((_, n) => [n + 1, n + 1]),
      );
    },
  );
  await fc.assert(property, RUNS);
});
