import type { Status } from "../../../shared/contracts/charts.ts";
import { current, go, linkWith, type Parameters } from "./address.ts";
import { type Child, html } from "./dom.ts";

export interface Choice {
  label: string;
  changes: Parameters;
  chosen: boolean;
}

const PERIODS = { 1: "Today", 7: "7 days", 30: "30 days", 365: "Year", "": "All time" };

export function choices(name: string, style: "tabs" | "switch", options: Choice[]): Child {
  const links = options.map(({ label, changes, chosen }) =>
    html("a", { href: linkWith(changes), "aria-current": chosen, "data-key": `${name}:${label}` }, label),
  );
  return html("nav", { class: style, "aria-label": name }, links);
}

export function periodChoices(): Child {
  const { from, to, days = "" } = current();
  const options = Object.entries(PERIODS).map(([value, label]) => ({
    label,
    changes: { days: value, from: undefined, to: undefined, view: current().view ?? "chart" },
    chosen: !from && !to && days === value,
  }));
  return choices("Period", "switch", options);
}

export const field = (label: string, control: Child, style?: string): Child =>
  html("label", { class: style }, html("span", {}, label), control);

export function input(name: string, attributes: Record<string, string> = {}): HTMLInputElement {
  return html("input", { name, value: current()[name], "data-key": name, autocomplete: "off", ...attributes });
}

function select(name: string, none: string, values: string[]): Child {
  const chosen = current()[name] ?? "";
  const options = [...new Set(["", chosen, ...values])].map((value) =>
    html("option", { value, selected: value === chosen }, value || none),
  );
  return html("select", { name, "data-key": name }, options);
}

/** A form whose fields go into the address. */
export function form(style: string, fields: Child, adjust = (values: Parameters) => values): HTMLFormElement {
  const element = html("form", { class: style }, fields);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    go(linkWith(adjust(Object.fromEntries(new FormData(element)) as Parameters)));
  });
  return element;
}

/** The period's ends, the source, the topic, and for a chart the catalog's metadata. Open while one of them is in use. */
export function filters({ sources, topics }: Status, withMetadata: boolean): Child {
  const { from, to, tz, source, topic, where } = current();
  const bound = (name: string): Child =>
    input(name, { type: /^(?:[\d-]{10})?$/.test(current()[name] ?? "") ? "date" : "text" });
  const zones = [Intl.DateTimeFormat().resolvedOptions().timeZone, ...Intl.supportedValuesOf("timeZone")];
  const fields = [
    field("From", bound("from")),
    field("To", bound("to")),
    field(
      "Time zone",
      select(
        "tz",
        "UTC",
        zones.filter((zone) => zone !== "UTC"),
      ),
    ),
    field("Source", select("source", "All sources", sources)),
    (topics.length > 0 || Boolean(topic)) && field("Topic", select("topic", "All topics", topics)),
    withMetadata && field("Catalog metadata", input("where", { placeholder: "country = GB and born > 1980" }), "wide"),
    html("button", { "data-key": "apply" }, "Apply"),
  ];
  return html(
    "details",
    { class: "filters", open: Boolean(from || to || tz || source || topic || where) },
    html("summary", { "data-key": "filters" }, "Filters"),
    form("fields", fields, (values) => (values.from || values.to ? { ...values, days: undefined } : values)),
  );
}
