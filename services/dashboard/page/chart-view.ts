import type { Chart, ChartRow, Status } from "../../../shared/contracts/charts.ts";
import { ask, current, entityLink, linkWith, type Parameters, pick, queryOf, SCOPE, type View } from "./address.ts";
import { choices, filters, periodChoices } from "./controls.ts";
import { type Child, html } from "./dom.ts";
import { moodBar, trendLine } from "./figures.ts";
import { capital, counted, number, percent, periodText, signed, sourceName } from "./format.ts";

const PAGE_ROWS = 25;
const TOPICS_SHOWN = 5;

const RANKINGS: Record<Chart["by"], string> = {
  people: "Each person counts once, and so does each pasted text.",
  mentions: "Every mention counts, however often one person repeats it.",
  sentiment: "People who praised it, less people who criticised it.",
  rising: "People gained since the period before.",
  combined: "Each source gives 100 points to its first, 99 to its second, and so on.",
};

function movement({ change }: ChartRow): Child {
  if (change === null) return html("span", { class: "new" }, "new");
  if (change === 0) return html("span", { class: "faint", role: "img", "aria-label": "no change" }, "–");
  const [style, arrow, word] = change > 0 ? ["positive", "▲", "up"] : ["negative", "▼", "down"];
  const places = number(Math.abs(change));
  return html("span", { class: style, role: "img", "aria-label": `${word} ${places}` }, `${arrow} ${places}`);
}

function title({ entity, name, owner, votes = [], topics = [] }: ChartRow): Child {
  const cast = votes.map(({ source, rank, points }) =>
    html("span", { class: "chip", title: `${points} points` }, `${sourceName(source)} #${rank}`),
  );
  const parts = topics
    .slice(0, TOPICS_SHOWN)
    .map(({ topic, people }) =>
      html("a", { class: "chip", href: entityLink(entity, { topic }), dir: "auto" }, `${topic} ${number(people)}`),
    );
  return [
    html("a", { href: entityLink(entity), dir: "auto" }, name),
    owner && html("small", { dir: "auto" }, owner.name),
    [cast, parts].map((chips) => chips.length > 0 && html("span", { class: "votes" }, chips)),
  ];
}

function table({ by, previousFrom, rows }: Chart): Child {
  const figure = (ranking: Chart["by"]): string => (by === ranking ? "figure score" : "figure extra");
  const columns: [heading: string, style: string, cell: (row: ChartRow) => Child, shown?: boolean][] = [
    ["#", "rank", ({ rank }) => rank],
    ["Move", "move", movement, previousFrom !== null],
    ["Name", "name", title],
    ["Trend", "line", ({ trend = [] }) => trendLine(trend)],
    ["Gain", figure("rising"), ({ score }) => signed(score), by === "rising"],
    ["Points", figure("combined"), ({ score }) => number(Math.round(score)), by === "combined"],
    ["People", figure("people"), ({ people }) => number(people)],
    ["Mentions", figure("mentions"), ({ mentions }) => number(mentions)],
    ["Sentiment", `${figure("sentiment")} mood`, (row) => [moodBar(row), html("span", {}, signed(row.sentiment))]],
  ];
  const shown = columns.filter(([, , , isShown = true]) => isShown);
  const headings = shown.map(([heading, style]) => html("th", { class: style, scope: "col" }, heading));
  const lines = rows.map((row) =>
    html(
      "tr",
      {},
      shown.map(([, style, cell]) => html("td", { class: style }, cell(row))),
    ),
  );
  return html("table", { class: "chart" }, html("thead", {}, html("tr", {}, headings)), html("tbody", {}, lines));
}

function emptyChart({ comments }: Status): Child {
  const advice =
    comments === 0
      ? [
          html("h2", {}, "Nothing has been counted yet"),
          html("p", {}, "Load a catalog, start a worker and send it comments. The chart fills as they arrive."),
          html("pre", {}, "namedrop catalog load catalog.jsonl\nnamedrop worker &\nnamedrop send comments.jsonl"),
        ]
      : [
          html("h2", {}, "Nothing matches"),
          html(
            "p",
            {},
            "Try a longer period or fewer filters, or ",
            html("a", { href: "?view=chart" }, "see all time"),
            ".",
          ),
        ];
  return html("section", { class: "card empty" }, advice);
}

function summary({ totals }: Chart, query: Parameters): Child {
  const notes = [
    counted(totals.mentions, "mention"),
    totals.anonymousShare > 0 && `${percent(totals.anonymousShare)} of the people are comments without an author`,
    totals.undatedShare > 0 && `${percent(totals.undatedShare)} of the mentions are dated by their arrival`,
  ];
  const mentions = queryOf(pick(query, [...SCOPE, "type", "where"]));
  return html(
    "p",
    { class: "beneath" },
    html("span", {}, notes.filter(Boolean).join(" · ")),
    html("a", { href: `api/charts.csv${queryOf(query)}`, download: "" }, "Chart as CSV"),
    html("a", { href: `api/mentions.csv${mentions}`, download: "" }, "Mentions as CSV"),
  );
}

export function chartView(status: () => Status): View {
  const { types, topics } = status();
  const given = current();
  const { type = types[0], by = "people", limit = String(PAGE_ROWS), rollup, breakdown } = given;
  const query = { ...pick(given, [...SCOPE, "where", "breakdown"]), type, by, limit };
  const heading = `${by === "rising" ? "Rising" : "Top"} ${type ? `${type}s` : "names"}`;
  const tabs = types.map((one) => ({
    label: `${capital(one)}s`,
    changes: { type: one, rollup: undefined, limit: undefined },
    chosen: one === type,
  }));
  const rankings = Object.keys(RANKINGS).map((one) => ({
    label: capital(one),
    changes: { by: one },
    chosen: one === by,
  }));
  const works = types
    .slice(1)
    .map((one) => `${one}s`)
    .join(" and ");
  const rollups = [{ label: `+ ${works}`, changes: { rollup: rollup ? "" : "true" }, chosen: Boolean(rollup) }];
  const parts = [{ label: "By topic", changes: { breakdown: breakdown ? "" : "topic" }, chosen: Boolean(breakdown) }];

  return {
    title: heading,
    controls: [
      html("div", { class: "heading" }, html("h1", {}, heading), choices("Type", "tabs", tabs)),
      html(
        "div",
        { class: "toolbar" },
        periodChoices(),
        choices("Rank by", "switch", rankings),
        works !== "" && type === types[0] && choices("Roll up", "switch", rollups),
        topics.length > 0 && choices("Break down", "switch", parts),
        filters(status(), true),
      ),
    ],
    async load() {
      const chart = await ask<Chart>("charts", { ...query, trend: "true" });
      if (chart.rows.length === 0) return emptyChart(status());
      const more = html(
        "a",
        { class: "more", href: linkWith({ limit: String(+limit * 2) }), "data-key": "more" },
        "Show more",
      );
      return [
        html("p", { class: "lead" }, html("b", {}, periodText(chart)), " ", RANKINGS[chart.by]),
        html("section", { class: "card" }, table(chart), chart.rows.length === +limit && more),
        summary(chart, query),
      ];
    },
  };
}
