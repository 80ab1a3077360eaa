import type { Status } from "../../../shared/contracts/charts.ts";
import type { Feed, FeedResult, Interest } from "../../../shared/contracts/feeds.ts";
import { ask, current, entityLink, go, linkWith, type Parameters, pick, queryOf, SCOPE, type View } from "./address.ts";
import { commentItem } from "./comment-item.ts";
import { choices, field, filters, form, input, periodChoices } from "./controls.ts";
import { type Child, html, replace } from "./dom.ts";
import { capital, counted, periodText } from "./format.ts";
import { button, post } from "./post.ts";

const PAGE_COMMENTS = 20;
const MOST_COMMENTS = 200;
/** An interest is these parameters of the address. */
const WISHES = ["query", "entity", "sentiment", ...SCOPE];

function interestLink({ name, rollup, ...wishes }: Interest): string {
  const given = Object.entries({ ...wishes, rollup: rollup || "" }).map(([wish, value]) => [wish, String(value)]);
  return queryOf({ view: "feed", name, ...Object.fromEntries(given) });
}

function interestTabs(interests: Interest[]): Child {
  const tab = (label: string, href: string, chosen: boolean): Child =>
    html("a", { href, "aria-current": chosen, dir: "auto" }, label);
  const { name } = current();
  return [
    tab("New", "?view=feed", name === undefined),
    interests.map((interest) => tab(interest.name, interestLink(interest), interest.name === name)),
  ];
}

function saveForm(wishes: Parameters, search: HTMLFormElement, isTaken: (name: string) => boolean): Child {
  const { name } = current();
  const box = input("name", { required: "", maxlength: "100" });
  const remove = async (): Promise<unknown> => (await post("interests/remove", { name })) && go("?view=feed");
  const element = html(
    "form",
    { class: "fields save" },
    field("Keep this filter and query as", box),
    html("button", { class: "plain", "data-key": "save" }, "Save"),
    name !== undefined && button("Remove", remove, { class: "plain" }),
  );
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    const given = box.value.trim();
    if (given !== name && isTaken(given) && !confirm(`Replace the interest “${given}”?`)) return;
    // What has been typed counts, even if it has not been searched for.
    const typed = Object.fromEntries(new FormData(search));
    const saved = await post<Interest>("interests", { ...wishes, ...typed, name: given });
    if (saved) go(interestLink(saved));
  });
  return element;
}

function resultItem(result: FeedResult): Child {
  const { score, copies, words } = result;
  const chips = words.map(({ word }) =>
    html("a", { class: "chip", href: linkWith({ query: word }), dir: "auto" }, word),
  );
  return commentItem(
    result,
    html(
      "p",
      { class: "votes" },
      score !== null && html("span", { class: "new", title: "Score" }, score.toFixed(2)),
      chips,
      copies > 0 && html("small", {}, `and ${counted(copies, "copy", "copies")}`),
    ),
  );
}

function results(feed: Feed, limit: number): Child {
  const { subject, total, comments } = feed;
  const order = comments[0]?.score === null ? "Newest first." : "Closest to the words first.";
  const about = subject && [" about ", html("a", { href: entityLink(subject.entity) }, subject.name)];
  const next = linkWith({ limit: String(Math.min(limit * 2, MOST_COMMENTS)) });
  const hasMore = comments.length === limit && limit < Math.min(total, MOST_COMMENTS);
  return [
    html(
      "p",
      { class: "lead" },
      html("b", {}, periodText(feed)),
      ` ${order} Spam is left out, a text is shown once, and an author three times at most.`,
    ),
    html(
      "section",
      { class: "card" },
      html("h2", {}, counted(total, "comment"), about),
      total === 0 && html("p", { class: "none" }, "Try other words, a longer period or fewer filters."),
      html("ol", { class: "comments" }, comments.map(resultItem)),
      hasMore && html("a", { class: "more", href: next, "data-key": "more" }, "Show more"),
    ),
  ];
}

export function feedView(status: () => Status): View {
  const { name, entity, rollup, sentiment = "", limit = String(PAGE_COMMENTS) } = current();
  const wishes = pick(current(), WISHES);
  const tabs = html("nav", { class: "tabs", "aria-label": "Interests" });
  const moods = ["", "positive", "negative", "neutral"].map((one) => ({
    label: capital(one || "any sentiment"),
    changes: { sentiment: one },
    chosen: one === sentiment,
  }));
  const works = [{ label: "+ their works", changes: { rollup: rollup ? "" : "true" }, chosen: Boolean(rollup) }];
  const search = form("card fields search", [
    field("Words", input("query", { type: "search", placeholder: 'tickets^3 "front row" -resale' }), "wide"),
    field("About", input("entity", { placeholder: "a name or an id" })),
    html("button", { "data-key": "search" }, "Search"),
  ]);
  let interests: Interest[] = [];
  return {
    title: name ?? "Feeds",
    controls: [
      html("div", { class: "heading" }, html("h1", {}, "Feeds"), tabs),
      search,
      html(
        "div",
        { class: "toolbar" },
        periodChoices(),
        choices("Sentiment", "switch", moods),
        entity !== undefined && choices("Roll up", "switch", works),
        filters(status(), false),
      ),
      saveForm(wishes, search, (given) => interests.some((one) => one.name === given)),
    ],
    async load() {
      ({ interests } = await ask<{ interests: Interest[] }>("interests"));
      replace(tabs, interestTabs(interests));
      return results(await ask<Feed>("feed", { ...wishes, limit }), Number(limit));
    },
  };
}
