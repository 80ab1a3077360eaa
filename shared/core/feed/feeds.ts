import type { Feed, Wishes, WordsQuery, WordsReport } from "../../contracts/feeds.ts";
import type { Catalogs } from "../chart/directory.ts";
import { describePeriod, type Period, readPeriod } from "../chart/period.ts";
import { readComments } from "../count/counted-comment.ts";
import type { Ledger } from "../count/ledger.ts";
import { MAX_AHEAD_MS } from "../count/merge.ts";
import { Replica } from "../count/replica.ts";
import { CommentIndex, Facet, sentimentMark } from "./comment-index.ts";
import { type Demand, Matches } from "./matches.ts";
import { parseQuery, type Query } from "./query.ts";
import { type Ranked, rank } from "./rank.ts";
import { scorerFor } from "./scorer.ts";
import { findSubject, type Subject } from "./subject.ts";
import { describeText, distinctiveTerms, spellingOf } from "./words.ts";

/** An entity's words come from so many of its newest comments. */
const SAMPLE = 2000;

interface Search {
  index: CommentIndex;
  query: Query;
  period: Period;
  subject?: Subject;
  ranked: Ranked[];
}

/** Answers feeds from an index of its own, which follows a ledger as a second dashboard would. */
export class Feeds {
  private readonly ledger: Ledger;
  private readonly catalogs: () => Catalogs;
  private readonly clock: () => number;
  private readonly matches = new Matches();
  private replica: Replica<CommentIndex>;

  constructor(ledger: Ledger, catalogs: () => Catalogs, clock = Date.now) {
    this.ledger = ledger;
    this.catalogs = catalogs;
    this.clock = clock;
    this.replica = new Replica(ledger, () => new CommentIndex());
  }

  /** Brings the index up to the ledger. Call it before asking. */
  async sync(): Promise<void> {
    await this.replica.sync();
    this.replica.arrangement.settle();
  }

  /** Builds a new index if the present one is mostly waste. That one serves, and follows the ledger, meanwhile. */
  async tidy(): Promise<void> {
    if (!this.replica.arrangement.isMostlyWaste) return;
    const next = new Replica(this.ledger, () => new CommentIndex());
    await next.sync();
    await next.sync();
    this.replica = next;
  }

  async feed({ limit, ...wishes }: Wishes & { limit: number }): Promise<Feed> {
    const { index, query, period, subject, ranked } = this.search(wishes, limit);
    const { total } = this.matches;
    const copies = ranked.map(({ doc }) => this.matches.copies[index.texts.items[doc]] - 1);
    const asked = new Set(query.stems.keys().map((stem) => index.vocabulary.termOf(stem)));
    const read = await readComments(
      this.ledger,
      ranked.map(({ doc }) => index.id(doc)),
    );
    const comments = read.flatMap((comment, at) => {
      if (!comment) return [];
      const score = asked.size > 0 ? ranked[at].score : null;
      return { ...comment, score, copies: copies[at], ...describeText(index, comment.text, asked) };
    });
    return { subject: subject ? nameOf(subject) : null, ...describePeriod(period), total, comments };
  }

  /** The words that set an entity's comments apart from all others, leaving out its own names and those of its works. */
  async words({ limit, ...wishes }: WordsQuery): Promise<WordsReport> {
    const { index, period, ranked, ...search } = this.search(wishes, SAMPLE);
    const subject = search.subject as Subject;
    const catalogs = this.catalogs();
    const whole = findSubject(catalogs, { entity: subject.entity, rollup: catalogs.length > 0 }, () => true);
    const members = new Set(whole?.members);
    const terms = distinctiveTerms(
      index,
      ranked.map(({ doc }) => doc),
    );
    const words: WordsReport["words"] = [];
    for (let from = 0; from < terms.length && words.length < limit; from += limit) {
      const some = terms.slice(from, from + limit);
      const read = await readComments(
        this.ledger,
        some.flatMap(({ examples }) => examples.map((doc) => index.id(doc))),
      );
      for (const { term, comments, lift, examples } of some) {
        const own = read.splice(0, examples.length).filter((comment) => comment !== undefined);
        const word = spellingOf(index, term, own, members);
        if (word) words.push({ word, comments, lift: Math.round(lift * 10) / 10 });
      }
    }
    return {
      subject: nameOf(subject),
      ...describePeriod(period),
      sampled: ranked.length,
      words: words.slice(0, limit),
    };
  }

  private search(wishes: Wishes, limit: number): Search {
    const index = this.replica.arrangement;
    index.settle();
    const now = this.clock();
    const query = parseQuery(wishes.query);
    const period = readPeriod({ ...wishes, tz: wishes.tz || "UTC" }, now);
    const subject = findSubject(this.catalogs(), wishes, (id) => index.facetLists.has(Facet.entity(id)));
    // A comment with a wrong clock would otherwise stay the newest for ever.
    const to = Number.isFinite(period.to) ? period.to : now + MAX_AHEAD_MS;
    const matches = this.matches.find(index, { demands: demandsOf(wishes, subject), from: period.from, to }, query);
    return {
      index,
      query,
      period,
      subject,
      ranked: rank(index, matches.docs, scorerFor(index, matches, query), limit),
    };
  }
}

const nameOf = ({ entity, name }: Subject): WordsReport["subject"] => ({ entity, name });

function demandsOf({ source, topic, sentiment }: Wishes, subject?: Subject): Demand[] {
  const demands: Demand[] = [];
  if (source) demands.push({ facets: [Facet.source(source)] });
  if (topic) demands.push({ facets: [Facet.topic(topic)] });
  if (subject || sentiment) {
    const facets = subject?.members.map(Facet.entity) ?? [Facet.anyMention];
    demands.push({ facets, mark: sentiment && sentimentMark(sentiment) });
  }
  return demands;
}
