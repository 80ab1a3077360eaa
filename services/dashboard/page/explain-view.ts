import type { AnnotatedComment } from "../../../shared/contracts/comment.ts";
import type { ExplainedCandidate, ExplainedCue, ExplainedSpot } from "../../../shared/contracts/explanation.ts";
import { ask, go, type Parameters, queryOf, type View } from "./address.ts";
import { field, input } from "./controls.ts";
import { type Child, html } from "./dom.ts";
import { shareBar } from "./figures.ts";
import { counted, percent, signed } from "./format.ts";
import { markedText } from "./marked.ts";

function candidateItem({ name, type, entity, form, edits, against, pattern, confidence }: ExplainedCandidate): Child {
  const notes = [
    entity,
    `by ${form}`,
    edits > 0 && counted(edits, "edit"),
    pattern && `pattern ${pattern}`,
    against.length > 0 && `against ${against.join(", ")}`,
  ];
  const what = html("span", {}, `${name} (${type})`, html("small", {}, notes.filter(Boolean).join(" · ")));
  return html("li", {}, what, html("span", {}, percent(confidence)), shareBar(confidence));
}

function spotCard({ surface, accepted, candidates, features }: ExplainedSpot): Child {
  const weights = features.map(({ name, weight }) =>
    html("span", { class: `chip ${weight > 0 ? "positive" : "negative"}` }, `${name} ${signed(+weight.toFixed(2))}`),
  );
  const verdict = html("span", { class: accepted ? "new" : "chip" }, accepted ? "a mention" : "not a mention");
  return html(
    "section",
    { class: "card spot" },
    html("h2", {}, html("q", { dir: "auto" }, surface), " ", verdict),
    html("ul", { class: "sources" }, candidates.map(candidateItem)),
    weights.length > 0 && html("p", { class: "votes" }, weights),
  );
}

function cueItem({ name, surface, restriction, entities }: ExplainedCue): Child {
  const effect = ` leaves ${counted(entities, "entity", "entities")}`;
  return html("li", {}, html("b", {}, name), surface && ` “${surface}”`, ": ", html("code", {}, restriction), effect);
}

function explanationOf({ text, mentions, spam, spamScore, explanation = [] }: AnnotatedComment): Child {
  const cues = explanation.flatMap(({ cues }) => cues);
  const found = mentions.map(({ name, sentiment }) => `${name} (${sentiment})`).join(", ") || "No mentions";
  const verdict = `${found} · ${spam ? "spam, so it would not be counted" : "not spam"} (score ${percent(spamScore)})`;
  return [
    html("section", { class: "card verdict" }, markedText(text, mentions), html("small", {}, verdict)),
    cues.length > 0 &&
      html("section", { class: "card" }, html("h2", {}, "Cues"), html("ul", { class: "comments" }, cues.map(cueItem))),
    html(
      "div",
      { class: "spots" },
      explanation.flatMap(({ spots }) => spots.map(spotCard)),
    ),
  ];
}

/** The comment is in the address's fragment, which may be long, and which reaches no server's log. */
export function explainView(): View {
  const { text = "", about = "", createdAt = "" } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const box = html("textarea", { name: "text", rows: 4, required: true, dir: "auto", "data-key": "text" }, text);
  const form = html(
    "form",
    { class: "card fields" },
    field("Comment", box, "whole"),
    field("On the page of (optional)", input("about", { value: about }), "wide"),
    field("Written on (optional)", input("createdAt", { value: createdAt, type: "date" })),
    html("button", { "data-key": "explain" }, "Explain"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    go(`?view=explain#${queryOf(Object.fromEntries(new FormData(form)) as Parameters).slice(1)}`);
  });
  const intro = "Paste one to see which names are found in it, and why. It is neither stored nor counted.";
  return {
    title: "Explain a comment",
    controls: [
      html("div", { class: "heading" }, html("hgroup", {}, html("h1", {}, "Explain a comment"), html("p", {}, intro))),
      form,
    ],
    async load() {
      return text && explanationOf(await ask<AnnotatedComment>("explain", {}, { text, about, createdAt }));
    },
  };
}
