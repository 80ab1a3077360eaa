import type { Counts, EntityReport } from "../../../shared/contracts/charts.ts";
import { type Child, html, svg } from "./dom.ts";
import { counted, number, when } from "./format.ts";

/** A drawing that stretches to its box, 100 units each way. */
export function drawing(style: string, label: string, shapes: Child): Child {
  const attributes = { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label };
  return svg("svg", { class: style, ...attributes }, shapes);
}

export function trendLine(values: number[]): Child {
  const heights = values.length === 1 ? [values[0], values[0]] : values;
  const most = Math.max(1, ...heights);
  const points = heights.map((value, at) => `${(at / (heights.length - 1)) * 100},${96 - (value / most) * 88}`);
  return drawing("trend", `People over time, at most ${most}`, [
    svg("polygon", { points: `0,100 ${points.join(" ")} 100,100` }),
    svg("polyline", { points: points.join(" ") }),
  ]);
}

export function shareBar(share: number): Child {
  return drawing("bar", `${Math.round(share * 100)}% of the most`, svg("rect", { width: share * 100, height: 100 }));
}

export function moodBar({ mentions, positive, negative }: Counts): Child {
  const [praise, blame] = [positive, negative].map((count) => (count / Math.max(1, mentions)) * 100);
  return drawing("bar", `${positive} positive and ${negative} negative of ${counted(mentions, "mention")}`, [
    svg("rect", { class: "positive", width: praise, height: 100 }),
    svg("rect", { class: "negative", x: 100 - blame, width: blame, height: 100 }),
  ]);
}

/** A column of people for each step. */
export function historyFigure({ history, step }: EntityReport): Child {
  if (history.length === 0) return null;
  const most = Math.max(1, ...history.map(({ people }) => people));
  const width = 100 / history.length;
  const columns = history.map(({ time, people, mentions, positive, negative }, at) => {
    const height = (people / most) * 100;
    const title = `${when(time, step)}: ${counted(people, "person", "people")}, ${counted(mentions, "mention")} (${positive} positive, ${negative} negative)`;
    return svg(
      "rect",
      { x: (at + 0.12) * width, y: 100 - height, width: width * 0.76, height },
      svg("title", {}, title),
    );
  });
  const ends = [history[0], history[history.length - 1]].map(({ time }) => html("span", {}, when(time, step)));
  return html(
    "figure",
    { class: "history" },
    html("span", { class: "axis" }, number(most)),
    drawing("columns", `People each ${step}: ${history.map(({ people }) => people).join(", ")}`, columns),
    html("figcaption", {}, ends),
  );
}
