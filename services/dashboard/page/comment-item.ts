import type { CountedComment } from "../../../shared/contracts/charts.ts";
import type { Span } from "../../../shared/contracts/comment.ts";
import { type Child, html } from "./dom.ts";
import { sourceName, when } from "./format.ts";
import { markedText } from "./marked.ts";

/** A comment in a list, with whatever else is to stand beneath it. */
export function commentItem(comment: CountedComment & { hits?: Span[] }, beneath?: Child): Child {
  const { author, source, time, undated, text, mentions, topics, hits } = comment;
  const date = `${undated ? "arrived " : ""}${when(time, "hour")} UTC`;
  const byline = [html("bdi", {}, author ?? "no author"), " · ", html("bdi", {}, sourceName(source)), " · ", date];
  const about = topics.length > 0 && [" · ", html("bdi", {}, topics.join(", "))];
  return html("li", {}, markedText(text, mentions, hits), html("small", {}, byline, about), beneath);
}
