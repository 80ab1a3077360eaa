import { describe, expect, test } from "vitest";
import { compare } from "../../shared/core/annotate/compare.ts";
import { Book } from "../../shared/core/compete/book.ts";
import { samplesOf } from "../../shared/core/compete/evidence.ts";
import { admit, chancesOf, expire, inOrder, noteArrivals } from "../../shared/core/compete/queue.ts";
import { split } from "../../shared/core/compete/split.ts";
import { standingsOf } from "../../shared/core/compete/standings.ts";
import { caseKey, labelsOf, takeVerdict } from "../../shared/core/compete/verdicts.ts";
import { DEGRADES_ON, inventor, NOISE, SCENARIOS, trueScore } from "../../shared/learn/compete/scenarios.ts";
import { reversalsOf, simulate } from "../../shared/learn/compete/simulate.ts";
import { readLabelled } from "../../shared/learn/evaluate/labels.ts";
import { labelCandidates } from "../../shared/learn/train/lessons.ts";

const DAY = 86_400_000;
const TEXT = "Smile by Muse or Queen";
const SMILE = { start: 0, end: 5, entity: "smile", type: "track" };
const MUSE = { start: 9, end: 13, entity: "muse", type: "artist" };
const QUEEN = { start: 17, end: 22, entity: "queen", type: "artist" };
const READINGS = {
  a: [
    { ...SMILE, confidence: 0.6 },
    { ...MUSE, confidence: 0.8 },
  ],
  b: [{ ...MUSE, confidence: 0.9 }],
};
const MODELS = ["a", "b"].map((name) => ({ name, version: name, share: 50 }));

const right = (span) => ({ ...span, verdict: "right" });
const wrong = (span) => ({ ...span, verdict: "wrong" });

function judge(book, marks, { id = "c", text = TEXT, at = 1000, versions = undefined, ...fields } = {}) {
  const panel = { read: () => READINGS, find: () => undefined };
  const message = { schema: 1, comment: { id, text, versions }, marks, ...fields };
  takeVerdict(book, message, { panel, threshold: 0.5, received: at, now: Math.max(at, 10_000) });
  return book.cases.get(caseKey({ id, text }));
}

function arrive(book, ids, { text = TEXT, time = 0, read = () => READINGS } = {}) {
  const versions = { model: "a", threshold: 0.5 };
  const arrivals = ids.map((id) => ({
    key: caseKey({ id, text }),
    comment: { id, text, author: "ann", versions },
    time,
  }));
  noteArrivals(book, arrivals, time);
  admit(book, arrivals, read, time);
}

const idsOf = (count) => Array.from({ length: count }, (_, at) => `n${at}`);
const queueOf = (book) => inOrder(book).map(({ key }) => book.cases.get(key).comment.id);

describe("simulations", () => {
  test.each([1, 2])("the better of two gets nine tenths of the traffic (seed %i)", (seed) => {
    const { traffic, shares } = simulate(`better${seed}`, { ...SCENARIOS.better(seed), days: 9 });
    expect(traffic.at(-1)).toBeGreaterThan(0.9);
    expect([shares[0], shares.at(-1), reversalsOf(shares)]).toEqual([5, 95, 0]);
  });

  test("one that degrades loses it", () => {
    const { traffic } = simulate("degrades1", { ...SCENARIOS.degrades(1), days: DEGRADES_ON + 9 });
    expect(traffic[DEGRADES_ON - 1]).toBeGreaterThan(0.9);
    expect(traffic.at(-1)).toBeLessThan(0.1);
  });

  test.each([1, 2])("equal ones do not flap (seed %i)", (seed) => {
    expect(new Set(simulate(`equal${seed}`, { ...SCENARIOS.equal(seed), days: 15 }).shares)).toEqual(new Set([50]));
  });

  test("figures are corrected for judging the doubtful first", () => {
    const invent = inventor(7);
    const draw = () => invent({ a: NOISE.fair });
    const truth = trueScore(Array.from({ length: 50_000 }, draw), "a");
    const models = [{ name: "a", version: "a", share: 100 }];
    const { book, now } = simulate("bias", { models, days: 3, commentsADay: 12_000, verdictsADay: 800, draw });
    const samples = samplesOf(book, now);
    const [corrected, plain] = [samples, samples.map((each) => ({ ...each, weight: 1 }))].map(
      (given) => standingsOf(book, given, models, now)[0].figures,
    );
    expect(Math.abs(100 * corrected.precision - truth.precision)).toBeLessThan(2);
    expect(Math.abs(100 * corrected.recall - truth.recall)).toBeLessThan(3);
    expect(truth.precision - 100 * plain.precision).toBeGreaterThan(3);
  });
});

test("a comment's model follows from its identity and the shares", () => {
  const modelOf = (shares, comment) =>
    split(shares.map((share, at) => ({ share, annotator: { annotate: () => at } }))).annotate(comment);
  const comments = idsOf(20_000).map((id) => ({ id, source: "forum" }));
  const counts = [0, 0, 0];
  for (const comment of comments) counts[modelOf([70, 0, 30], comment)]++;
  expect(counts).toEqual([expect.closeTo(14_000, -2.7), 0, expect.closeTo(6000, -2.7)]);
  expect(comments.filter((comment) => modelOf([70, 30], comment) < modelOf([80, 20], comment))).toEqual([]);
  const annotator = {};
  expect(split([{ share: 0 }, { share: 100, annotator }])).toBe(annotator);
});

describe("the queue", () => {
  test("puts disagreement first, keeps no author, and is bounded", () => {
    const book = new Book();
    arrive(book, idsOf(3000), { read: ({ id }) => (id.endsWith("0") ? READINGS : { a: [], b: [] }) });
    expect(book.cases.size).toBe(1000);
    expect(
      queueOf(book)
        .slice(0, 100)
        .filter((id) => id.endsWith("0")).length,
    ).toBeGreaterThan(60);
    expect(JSON.stringify([...book.cases])).not.toContain('"ann"');
    expire(book, 7 * DAY);
    expect(book.cases.size).toBe(0);
  });

  test("a verdict out of turn counts once the queue has come down to it", () => {
    const book = new Book();
    arrive(book, idsOf(5));
    const [first, second] = queueOf(book);
    judge(book, [], { id: second, complete: true });
    expect(chancesOf(book).size).toBe(0);
    judge(book, [], { id: first, complete: true });
    const [{ priority }] = inOrder(book);
    expect([...chancesOf(book).values()]).toEqual([1 / priority, 1 / priority]);
    for (const id of queueOf(book)) judge(book, [], { id, complete: true });
    expect([...chancesOf(book).values()]).toEqual([1, 1, 1, 1, 1]);
  });

  test("an edit replaces a waiting comment, and a verdict on the old text is refused", () => {
    const book = new Book();
    arrive(book, ["c"]);
    arrive(book, ["c"], { text: `${TEXT}!` });
    expect([...book.cases.values()].map(({ comment }) => comment.text)).toEqual([`${TEXT}!`]);
    expect(() => judge(book, [right(MUSE)])).toThrow("has been edited");
  });
});

describe("verdicts", () => {
  test.each([
    ["does not fit", [right({ ...MUSE, end: 99 })]],
    ["does not fit", [right({ ...MUSE, surface: "Queen" })]],
    ["or a type", [right({ ...MUSE, type: undefined })]],
    ["both cannot hold", [right(MUSE), right({ ...MUSE, entity: "other" })]],
    ["both cannot hold", [right(MUSE), wrong(MUSE)]],
    ["says nothing", []],
  ])("one that %s is refused, and changes nothing", (cause, marks) => {
    const book = new Book();
    expect(() => judge(book, marks)).toThrow(cause);
    expect(book.changed.size).toBe(0);
  });

  test("marks add up, the later of two holds, and a replay changes nothing", () => {
    const book = new Book();
    const play = () => {
      judge(book, [wrong(MUSE)], { at: 1 });
      judge(book, [right(QUEEN)], { at: 2 });
      return structuredClone(judge(book, [right(MUSE)], { at: 3 }));
    };
    const once = play();
    expect(once.verdict.marks).toMatchObject([right(MUSE), right(QUEEN)]);
    expect(play()).toEqual(once);
    judge(book, [right(SMILE)], { at: 4, complete: true });
    expect(play().verdict.marks).toMatchObject([right(SMILE)]);
  });

  test("give the figures that are worked out by hand", () => {
    const book = new Book();
    judge(book, [right(MUSE), right(QUEEN)], { id: "1", complete: true, chance: 0.5 });
    judge(book, [right(SMILE), right(MUSE)], { id: "2", complete: true, chance: 1 });
    judge(book, [], { id: "no chance", complete: true });
    const standings = () => standingsOf(book, samplesOf(book, 0), MODELS, 0);
    const [a, b] = standings();
    const mse = (2 * (0.36 + 0.04 + 1) + 0.16 + 0.04) / 8;
    expect(a.figures).toMatchObject({ precision: 4 / 6, recall: 4 / 6, f1: 4 / 6, mse: expect.closeTo(mse) });
    expect(b).toMatchObject({ judged: 2, figures: { precision: 1, recall: 0.5 }, lead: { gap: expect.closeTo(0) } });

    judge(book, [wrong(MUSE)], { id: "part", chance: 1, versions: { model: "b", threshold: 0.5 } });
    expect(standings().map(({ figures }) => figures)).toMatchObject([a.figures, { precision: 0.75, recall: 0.5 }]);
  });

  test("teach and test nothing that nobody judged", () => {
    const { comment, verdict } = judge(new Book(), [wrong(SMILE), right(MUSE)]);
    const labels = readLabelled(JSON.parse(JSON.stringify(labelsOf(comment, verdict))));
    const offered = [SMILE, { ...SMILE, entity: "namesake" }, MUSE, { ...MUSE, entity: "other" }, QUEEN];
    const catalog = { id: (at) => offered[at].entity, find: (id) => offered.findIndex(({ entity }) => entity === id) };
    const spots = offered.map((spot, entity) => ({ candidates: [{ spot, entity }] }));
    const taught = {};
    labelCandidates({ comment: labels, room: { reader: { compiled: { catalog } } } }, spots, ({ spot }, label) => {
      taught[spot.entity] = label;
    });
    expect(taught).toEqual({ smile: false, muse: true, other: false });
    expect(compare(labels, [SMILE, MUSE, QUEEN])).toMatchObject({ right: [MUSE], wrong: [SMILE], missed: [] });
  });
});
