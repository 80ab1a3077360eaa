import * as fc from "fast-check";
import { stem } from "porter2";
import { expect, test } from "vitest";
import { idOf, postOf } from "../../shared/core/count/entry.ts";
import { MemoryLedger } from "../../shared/core/count/ledger.ts";
import { CommentIndex } from "../../shared/core/feed/comment-index.ts";
import { Postings } from "../../shared/core/feed/postings.ts";
import { NOW, tombstone } from "../support/counting.ts";
import { annotated, onTopics, recordOf } from "../support/dashboard.ts";
import { Feeding } from "../support/feeds.ts";

const HOUR = 3_600_000;
const STOPS = ["the", "of"];
const WORDS = ["tour", "tours", "touring", "front", "row", "ticket", "tickets", "live", "album", "voice", "great"];

const iso = (hours: number) => new Date(NOW - hours * HOUR).toISOString();
const sentence = fc.array(fc.constantFrom(...WORDS, ...STOPS, "Adele", "love Muse", "hate Adele"), { maxLength: 8 });
const comment = fc.record({
  id: fc.nat(150),
  sentences: fc.array(sentence, { minLength: 1, maxLength: 2 }),
  author: fc.constantFrom(undefined, "a", "a", "a", "b"),
  source: fc.constantFrom(undefined, "x"),
  topics: fc.subarray(["gigs", "records"]),
  spam: fc.constantFrom(false, false, false, false, true),
  isErased: fc.constantFrom(false, false, false, false, false, true),
});
const seldom = <T>(arbitrary: fc.Arbitrary<T>) =>
  fc.oneof({ arbitrary, weight: 1 }, { arbitrary: fc.constant(undefined), weight: 4 });
const request = fc.record({
  words: fc.array(fc.tuple(fc.constantFrom(...WORDS, "unheard"), fc.constantFrom(1, 1, 3)), { maxLength: 4 }),
  banned: seldom(fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 2 })),
  filter: fc.record({
    source: seldom(fc.constant("x")),
    topic: seldom(fc.constant("gigs")),
    entity: seldom(fc.constant("artist:adele")),
    sentiment: seldom(fc.constantFrom("negative", "neutral")),
    from: seldom(fc.nat(1000).map(iso)),
  }),
  limit: fc.constantFrom(1, 2, 4, 8, 200),
});

type Comment = ReturnType<typeof annotated>;
type Request = typeof request extends fc.Arbitrary<infer T> ? T : never;

const wordsOf = (text: string) => text.toLowerCase().match(/\w+/g) ?? [];
const stemsOf = (text: string) => wordsOf(text).flatMap((word) => (STOPS.includes(word) ? [] : stem(word)));
const hasRun = ({ text }: Comment, run: string[]) =>
  text.split(".").some((part) => ` ${stemsOf(part).join(" ")} `.includes(` ${run.join(" ")} `));

/** The ranking that docs/feeds.md states, with no index. */
function bruteForce(all: Comment[], { words, banned, filter, limit }: Request) {
  const having = Map.groupBy(
    all.flatMap(({ text }) => [...new Set(stemsOf(text))]),
    String,
  );
  const idf = (term: string) => Math.log((all.length + 1) / (having.get(term)?.length ?? all.length + 1));
  const unit = (terms: [string, number][]) => {
    const length = Math.hypot(...terms.map(([term, weight]) => weight * idf(term)));
    return terms.map(([term, weight]) => [term, (weight * idf(term)) / length || 0] as const);
  };
  const byStem = [...Map.groupBy(words, ([word]) => stem(word))];
  const query = unit(byStem.map(([term, given]) => [term, given.reduce((sum, [, weight]) => sum + weight, 0)]));
  const pairs = words.slice(1).map(([word], at) => `${stem(words[at][0])} ${stem(word)}`);
  const scoreOf = (one: Comment) => {
    const counts = [...Map.groupBy(stemsOf(one.text), String)];
    const vector = new Map(unit(counts.map(([term, { length }]) => [term, 1 + Math.log(length)])));
    const cosine = query.reduce((sum, [term, weight]) => sum + weight * (vector.get(term) ?? 0), 0);
    return cosine * (1 + (pairs.filter((pair) => hasRun(one, [pair])).length / pairs.length || 0));
  };
  const { source, topic, entity, sentiment, from = "" } = filter;
  const matching = all
    .filter((one) => (!source || one.source === source) && (one.createdAt as string) >= from)
    .filter((one) => !topic || one.topics?.some(({ id }) => id === topic))
    .filter(
      ({ mentions }) =>
        !(entity || sentiment) ||
        mentions.some((one) => (entity ?? one.entity) === one.entity && (sentiment ?? one.sentiment) === one.sentiment),
    )
    .filter((one) => !banned || !hasRun(one, banned.map(stem)))
    .filter((one) => words.length === 0 || scoreOf(one) > 0)
    .sort((a, b) => Date.parse(b.createdAt as string) - Date.parse(a.createdAt as string));
  const ranked = [...Map.groupBy(matching, ({ text }) => wordsOf(text).join(" ") || text).values()]
    .map(({ 0: one, length }) => ({ one, copies: length - 1, score: Math.round(scoreOf(one) * 1e4) / 1e4 }))
    .sort((a, b) => b.score - a.score)
    .filter(({ one }, at, list) => {
      const own = list
        .slice(0, at)
        .filter(({ one: other }) => other.author === one.author && other.source === one.source);
      return !one.author || own.length < 3;
    });
  const shown: typeof ranked = [];
  for (const next of ranked) {
    const terms = new Set(stemsOf(next.one.text));
    const isNear = (other: Set<string>) =>
      Math.min(terms.size, other.size) >= 5 &&
      terms.intersection(other).size * 5 >= Math.max(terms.size, other.size) * 4;
    if (!shown.some(({ one }) => isNear(new Set(stemsOf(one.text))))) shown.push(next);
  }
  const comments = shown.map(({ one, copies, score }) => ({ id: one.id, copies, score: words.length ? score : null }));
  return { total: matching.length, comments: comments.slice(0, limit) };
}

test("a feed equals a brute-force ranking, in the copy that counted, in one that follows, and in a new one", async () => {
  const batches = fc.array(fc.array(comment, { maxLength: 150, size: "max" }), { minLength: 1, maxLength: 3 });
  const requests = fc.array(request, { minLength: 8, maxLength: 8 });
  const property = fc.property(batches, requests, async (batches, requests) => {
    const ledger = new MemoryLedger();
    const [counting, following] = [new Feeding({ ledger }), new Feeding({ ledger })];
    const latest = new Map<string, Comment | null>();
    let count = 0;
    for (const batch of batches) {
      const sent = batch.map(({ id, sentences, topics, isErased, ...fields }) => {
        const text = sentences.map((words) => words.join(" ")).join(". ");
        const one = annotated(`c${id}`, text, {
          ...fields,
          ...onTopics(...topics),
          createdAt: iso((count++ * 37) % 1009),
        });
        const { key } = recordOf(one);
        if (latest.get(key) !== null) latest.set(key, isErased ? null : one);
        return isErased ? tombstone(key) : recordOf(one);
      });
      await counting.send(...sent);
      await Promise.all([counting.feed(), following.feed()]);
    }
    const all = [...latest.values()].filter((one): one is Comment => one !== null && !one.spam);
    for (const asked of requests) {
      const { words, banned, filter, limit } = asked;
      const query =
        words.map(([word, weight]) => `${word}^${weight}`).join(" ") + (banned ? ` -"${banned.join(" ")}"` : "");
      if (filter.entity && !all.some(({ text }) => text.includes("Adele"))) continue;
      const expected = bruteForce(all, asked);
      for (const copy of [counting, following, new Feeding({ ledger })]) {
        expect(await copy.feed({ ...filter, query, limit })).toMatchObject(expected);
      }
    }
  });
  await fc.assert(property, { seed: 11, numRuns: 30, unbiased: true });
});

test("the bound on each comment's length holds and is close, however the words' frequencies move", async () => {
  const step = fc.record({ words: fc.subarray(WORDS), from: fc.nat(60), count: fc.nat(60), isErased: fc.boolean() });
  const property = fc.property(fc.array(step, { maxLength: 12 }), (steps) => {
    const index = new CommentIndex();
    const latest = new Map<number, string[]>();
    for (const { words, from, count, isErased } of steps) {
      for (let n = from; n < from + count; n++) {
        const own = words.slice(n % 3);
        index.set(
          idOf(`c${n}`),
          isErased ? null : { erased: null, post: postOf(annotated(`c${n}`, own.join(" ")), NOW, null) },
        );
        if (!isErased) latest.set(index.times.length - 1, own.map(stem));
      }
      index.settle();
      for (const [doc, stems] of latest.entries().filter(([doc]) => !Number.isNaN(index.times[doc]))) {
        const lengthWith = (slack: number) =>
          Math.hypot(
            ...[...Map.groupBy(stems, String)].map(
              ([term, { length }]) =>
                (1 + Math.log(length)) * Math.max(0, index.idf(index.vocabulary.termOf(term)) - slack),
            ),
          );
        const bound = Math.sqrt(Math.abs(index.lengths.squares[doc]));
        expect(bound <= lengthWith(0) + 1e-6 && bound >= lengthWith(0.3) - 1e-6).toBe(true);
      }
    }
  });
  await fc.assert(property, { seed: 11, numRuns: 50 });
});

test("postings give back each list", async () => {
  const property = fc.property(fc.array(fc.nat(5), { minLength: 1, maxLength: 4000, size: "max" }), (lists) => {
    const postings = new Postings();
    for (const [value, list] of lists.entries()) postings.add(list, value);
    for (const list of new Set(lists)) {
      const found: number[] = [];
      postings.eachBlock(list, (cells, from, to) => found.unshift(...cells.subarray(from, to)));
      expect(found).toEqual([...lists.keys()].filter((value) => lists[value] === list));
    }
  });
  await fc.assert(property, { seed: 11, numRuns: 20 });
});
