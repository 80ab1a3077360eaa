import type { CommentPage, EntityReport, Status } from "../../../shared/contracts/charts.ts";
import type { WordsReport } from "../../../shared/contracts/feeds.ts";
import { ask, current, entityLink, linkWith, type Parameters, pick, queryOf, SCOPE, type View } from "./address.ts";
import { commentItem } from "./comment-item.ts";
import { filters, periodChoices } from "./controls.ts";
import { type Child, html, replace } from "./dom.ts";
import { historyFigure, moodBar, shareBar } from "./figures.ts";
import { capital, counted, number, periodText, signed, sourceName } from "./format.ts";

const PAGE_COMMENTS = 20;
const TOPICS_SHOWN = 12;

function tiles(report: EntityReport): Child {
  const { people, authors, anonymous, mentions, undated, sentiment, positive, negative } = report;
  const tile = (label: string, value: string, ...notes: Child[]): Child =>
    html("div", { class: "card" }, html("dt", {}, label), html("dd", {}, html("b", {}, value), notes));
  const note = (text: string): Child => html("small", {}, text);
  return html(
    "dl",
    { class: "tiles" },
    tile(
      "People",
      number(people),
      authors > people && note(`and ${number(authors - people)} who only pasted a text`),
      anonymous > 0 && note(`${number(anonymous)} without an author`),
    ),
    tile("Mentions", number(mentions), undated > 0 && note(`${number(undated)} dated by their arrival`)),
    tile(
      "Sentiment",
      signed(sentiment),
      moodBar(report),
      note(`${number(positive)} positive, ${number(negative)} negative`),
    ),
  );
}

function sourceList({ sources }: EntityReport): Child {
  const items = sources.slice(0, 8).map(({ source, people }) => {
    const name = source ? html("a", { href: linkWith({ source }) }, source) : html("span", {}, sourceName(source));
    return html("li", {}, name, html("span", {}, number(people)), shareBar(people / sources[0].people));
  });
  return html("ul", { class: "sources" }, items);
}

function topicCard({ topics }: EntityReport): Child {
  const items = topics.slice(0, TOPICS_SHOWN).map(({ topic, people, sentiment }) => {
    const name = html("a", { href: linkWith({ topic }), dir: "auto" }, topic);
    const mood = html("span", { class: "faint" }, ` sentiment ${signed(sentiment)}`);
    return html(
      "li",
      {},
      html("span", {}, name, mood),
      html("span", {}, number(people)),
      shareBar(people / topics[0].people),
    );
  });
  const list = html("ul", { class: "sources topics" }, items);
  return items.length > 0 && html("section", { class: "card" }, html("h2", {}, "People by topic"), list);
}

function wordCard(report: WordsReport | Error, query: Parameters): Child {
  const card = (content: Child): Child =>
    html("section", { class: "card" }, html("h2", {}, "Words that stand out"), content);
  if (report instanceof Error) return card(html("p", { class: "none" }, `${capital(report.message)}.`));
  const chips = report.words.map(({ word, comments, lift }) => {
    const title = `In ${number(comments)} of ${counted(report.sampled, "comment")}, ${lift} times as often as in all`;
    return html(
      "a",
      { class: "chip", href: queryOf({ view: "feed", ...query, query: word }), title, dir: "auto" },
      word,
    );
  });
  return card(
    chips.length > 0
      ? html("p", { class: "votes words" }, chips)
      : html("p", { class: "none" }, "None in this period. It takes three different comments with a word."),
  );
}

function commentList({ total, comments }: CommentPage, offset: number): Child {
  const turn = (label: string, to: number): Child =>
    html("a", { class: "more", href: linkWith({ offset: String(Math.max(0, to)) }), "data-key": label }, label);
  return html(
    "section",
    { class: "card" },
    html("h2", {}, counted(total, "comment")),
    total === 0 && html("p", { class: "none" }, "None in this period. Try a longer one."),
    html(
      "ol",
      { class: "comments" },
      comments.map((comment) => commentItem(comment)),
    ),
    offset > 0 && turn("Newer", offset - PAGE_COMMENTS),
    offset + PAGE_COMMENTS < total && turn("Older", offset + PAGE_COMMENTS),
  );
}

export function entityView(status: Status): View {
  const { offset = "0", rollup } = current();
  const query = pick(current(), [...SCOPE, "entity"]);
  const heading = html("div", { class: "heading" });
  return {
    title: "Entity",
    controls: [heading, html("div", { class: "toolbar" }, periodChoices(), filters(status, false))],
    async load() {
      const [report, page, words] = await Promise.all([
        ask<EntityReport>("entity", query),
        ask<CommentPage>("comments", { ...query, offset, limit: String(PAGE_COMMENTS) }),
        ask<WordsReport>("words", query).catch((error: Error) => error),
      ]);
      const { name, type, owner, step } = report;
      const kind = owner
        ? [`${type} by `, html("a", { href: entityLink(owner.entity) }, owner.name)]
        : [type, rollup && ", with their works"];
      if (heading.isConnected) document.title = `${name} · namedrop`;
      replace(heading, html("hgroup", {}, html("h1", { dir: "auto" }, name), html("p", {}, kind)));
      return [
        html("p", { class: "lead" }, html("b", {}, periodText(report))),
        tiles(report),
        html(
          "div",
          { class: "pair" },
          html("section", { class: "card" }, html("h2", {}, `People each ${step}`), historyFigure(report)),
          html("section", { class: "card" }, html("h2", {}, "People by source"), sourceList(report)),
        ),
        topicCard(report),
        wordCard(words, query),
        commentList(page, Number(offset)),
        html(
          "p",
          { class: "beneath" },
          html("a", { href: queryOf({ view: "feed", ...query }) }, "Search these comments"),
          html("a", { href: `api/mentions.csv${queryOf(query)}`, download: "" }, "Mentions as CSV"),
        ),
      ];
    },
  };
}
