import type { Figures, ModelsReport, Period, Standing } from "../../../shared/contracts/models.ts";
import { ask, current, type View } from "./address.ts";
import { choices, field } from "./controls.ts";
import { type Child, html, replace, svg } from "./dom.ts";
import { drawing } from "./figures.ts";
import { counted, number, when } from "./format.ts";
import { button, post } from "./post.ts";

type Name = keyof Figures;

const LABELS: Record<Name, string> = {
  f1: "F1",
  precision: "Precision",
  recall: "Recall",
  mse: "MSE",
  mean: "Mean",
  variance: "Variance",
};
const NAMES = Object.keys(LABELS) as Name[];
const DAYS_SHOWN = 30;

const fixed = (value: number | null): string => value?.toFixed(3) ?? "–";
const change = (value: number): string => (value < 0 ? "−" : "+") + Math.abs(value).toFixed(3);
const dayName = (day: string): string => when(`${day}T00:00:00Z`, "day");
const heading = (label: string): Child => html("th", { scope: "col" }, label);
const swatch = (at: number, name: string): Child => html("b", { class: `swatch model-${at}` }, name);

function figureCells({ judged, figures, velocity, acceleration }: Standing | Period): Child {
  const trend = (value: number | null, unit: string): Child =>
    value !== null && html("small", {}, change(value) + unit);
  const cells = NAMES.map((name) => [
    fixed(figures[name]),
    trend(velocity[name], "/d"),
    trend(acceleration[name], "/d²"),
  ]);
  return [number(judged), ...cells].map((cell) => html("td", {}, cell));
}

function tableOf(title: string, headings: string[], rows: Child): Child {
  const table = html(
    "table",
    { class: "standings" },
    html("thead", {}, html("tr", {}, headings.map(heading))),
    html("tbody", {}, rows),
  );
  return html("div", { class: "scrolls", tabindex: 0, role: "region", "aria-label": title, "data-key": title }, table);
}

function standings({ models, pinned, catalog }: ModelsReport): Child {
  const rows = models.map((model, at) => {
    const { name, version, share, lead } = model;
    const action = (label: string, path: string, body: object): Child =>
      button(label, () => post(`models/${path}`, { catalog, ...body }), {
        class: "plain",
        "data-key": `${label} ${name}`,
        "aria-label": `${label} ${name}`,
      });
    const actions =
      name === pinned
        ? action("Unpin", "unpin", {})
        : models.length > 1 && [action("Pin", "pin", { name }), action("Remove", "remove", { name })];
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, swatch(at, name), html("small", {}, version)),
      html("td", {}, html("b", {}, share > 0 ? `${share}%` : "shadow"), name === pinned && html("small", {}, "pinned")),
      figureCells(model),
      html("td", {}, lead && [change(lead.gap), html("small", {}, `± ${fixed(lead.error)}`)]),
      html("td", {}, actions),
    );
  });
  return html(
    "section",
    { class: "card" },
    tableOf("Live models", ["Model", "Share", "Judged", ...Object.values(LABELS), "Lead", ""], rows),
  );
}

/** A line for each model, over the days. */
function lines(title: string, models: Standing[], days: string[], valueAt: (period: Period) => number | null): Child {
  const series = models.map(({ history }) =>
    history.flatMap((period) => {
      const value = valueAt(period);
      return value === null || !days.includes(period.day) ? [] : { time: Date.parse(period.day), value };
    }),
  );
  const values = series.flat().map(({ value }) => value);
  const [least, most] = [Math.floor(Math.min(...values) * 20) / 20, Math.ceil(Math.max(...values) * 20) / 20];
  const [first, last] = [days[0], days[days.length - 1]];
  const place = (value: number, from: number, to: number): number =>
    to > from ? 2 + (96 * (value - from)) / (to - from) : 50;
  const shapes = series.map((points, at) => {
    const spots = points.map(
      ({ time, value }) => `${place(time, Date.parse(first), Date.parse(last))},${100 - place(value, least, most)}`,
    );
    const dots = spots.map((spot) => `M${spot}h0`).join("");
    return svg("g", { class: `model-${at}` }, svg("polyline", { points: spots.join(" ") }), svg("path", { d: dots }));
  });
  const figure = html(
    "figure",
    { class: "history" },
    html("span", {}, most.toFixed(2)),
    drawing("lines", `${title}; the table of days has the numbers`, shapes),
    html("span", {}, least.toFixed(2)),
    html("figcaption", {}, html("span", {}, dayName(first)), html("span", {}, dayName(last))),
  );
  return html(
    "section",
    { class: "card" },
    html("h2", {}, title),
    values.length > 0 ? figure : html("p", { class: "none" }, "Nothing yet."),
  );
}

function history({ models }: ModelsReport): Child {
  const days = [...new Set(models.flatMap(({ history }) => history.map(({ day }) => day)))].sort().slice(-DAYS_SHOWN);
  if (days.length === 0) return null;
  const chosen = NAMES.find((name) => name === current().figure) ?? "f1";
  const options = NAMES.map((name) => ({ label: LABELS[name], changes: { figure: name }, chosen: name === chosen }));
  const rows = days.toReversed().flatMap((day) =>
    models.map(({ name, history }, at) => {
      const period = history.find((each) => each.day === day);
      const title = html("th", { scope: "row" }, swatch(at, name), html("small", {}, dayName(day)));
      return period && html("tr", {}, title, html("td", {}, number(period.comments)), figureCells(period));
    }),
  );
  const isOpen = Boolean(current().daily);
  const toggle = { label: "Table of days", changes: { daily: isOpen ? undefined : "1" }, chosen: isOpen };
  return [
    html("div", { class: "toolbar" }, choices("Figure", "switch", options), choices("Days", "switch", [toggle])),
    html(
      "div",
      { class: "spots" },
      lines(`${LABELS[chosen]} each day`, models, days, ({ figures }) => figures[chosen]),
      lines("Share of the comments", models, days, ({ traffic }) => traffic),
    ),
    isOpen &&
      html(
        "section",
        { class: "card" },
        tableOf("Days", ["Model", "Comments", "Judged", ...Object.values(LABELS)], rows),
      ),
  ];
}

function listCard(title: string, items: [text: string, note: string][], more?: Child): Child {
  const list = items.map(([text, note]) => html("li", {}, text, html("small", {}, note)));
  return (
    items.length > 0 &&
    html("section", { class: "card" }, html("h2", {}, title), more, html("ul", { class: "comments" }, list))
  );
}

function results(report: ModelsReport): Child {
  const { catalog, floor, previous, changes, judged, counted: known, refused, refusals } = report;
  const notes = `${counted(judged, "comment")} judged, of which ${number(known)} had a known chance and count here. The floor is ${floor}%.`;
  const rollback = html(
    "p",
    { class: "actions" },
    button("Roll back", () => post("models/rollback", { catalog }), { class: "plain" }),
    html("small", {}, `to ${previous}`),
  );
  return [
    standings(report),
    html("p", { class: "beneath" }, html("span", {}, notes), html("a", { href: "?view=review" }, "Review comments")),
    history(report),
    listCard(
      "Changes",
      changes.map(({ at, cause, shares }) => [shares, `${when(at, "hour")} UTC · ${cause}`]),
      previous && rollback,
    ),
    listCard(
      `${counted(refused, "record")} of the verdict topic refused`,
      refusals.map(({ partition, offset, cause }) => [cause, `partition ${partition}, offset ${offset}`]),
    ),
  ];
}

function percentForm(action: "share" | "floor", label: string, names?: HTMLSelectElement): Child {
  const percent = html("input", { type: "number", min: names ? 0 : 1, max: 100, required: true });
  const form = html(
    "form",
    { class: "fields" },
    names && field("Model", names),
    field(label, percent),
    html("button", {}, `Set the ${action}`),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    void post(`models/${action}`, { name: names?.value, percent: percent.valueAsNumber });
  });
  return form;
}

export function modelsView(): View {
  const intro = "Recent days weigh more. Under each figure are its velocity and acceleration, by the day.";
  const names = html("select");
  const byHand = html(
    "details",
    { class: "filters" },
    html("summary", {}, "Set shares"),
    percentForm("share", "Share in per cent; 0 is shadow", names),
    percentForm("floor", "Floor in per cent"),
  );
  return {
    title: "Models",
    controls: html(
      "div",
      { class: "heading" },
      html("hgroup", {}, html("h1", {}, "Models"), html("p", {}, intro)),
      byHand,
    ),
    follows: "clock",
    async load() {
      const report = await ask<ModelsReport>("models");
      replace(
        names,
        report.models.map(({ name }) => html("option", { value: name }, name)),
      );
      return results(report);
    },
  };
}
