import type { Proposal, Review } from "../../../shared/contracts/models.ts";
import { ask, current, go, type View } from "./address.ts";
import { type Child, html, replace } from "./dom.ts";
import { counted, number } from "./format.ts";
import { missedForm } from "./missed.ts";
import { button, post, redraw } from "./post.ts";

type Shown = NonNullable<Review["case"]>;

const VERDICTS = { right: "Right", wrong: "Wrong", unsure: "Unsure" } as const;

sessionStorage.reviewer ??= Math.random().toString(36).slice(2);

/** The comment on the page, with the marks that are not saved yet. */
let draft: Shown | undefined;
/** Makes each card differ from the last, so that it takes that one's place. */
let cardsMade = 0;
let lastSaved: string | undefined;

const overlap = (a: Proposal, b: Proposal): boolean => a.start < b.end && b.start < a.end;

/** Mentions never overlap, so a right one makes its rivals wrong. */
function decide({ proposals }: Shown, proposal: Proposal, verdict: Proposal["verdict"]): void {
  for (const other of verdict === "right" ? proposals : []) if (overlap(other, proposal)) other.verdict = "wrong";
  proposal.verdict = verdict;
}

/** The text, cut wherever a proposal starts or ends. */
function textOf({ comment: { text }, proposals }: Shown, asked?: Proposal): HTMLElement {
  const cuts = [...new Set([0, text.length, ...proposals.flatMap(({ start, end }) => [start, end])])].sort(
    (a, b) => a - b,
  );
  const parts = cuts.slice(1).map((end, at) => {
    const over = proposals.filter((proposal) => proposal.start < end && cuts[at] < proposal.end);
    const state = ["right", "unsure", "wrong"].find((word) => over.some(({ verdict }) => verdict === word));
    const style = asked && over.includes(asked) ? "asked" : state;
    return over.length > 0 ? html("mark", { class: style }, text.slice(cuts[at], end)) : text.slice(cuts[at], end);
  });
  return html("p", { class: "text", dir: "auto" }, parts);
}

async function leave(path: string, body: object): Promise<boolean> {
  if (!(await post(path, body, false))) return false;
  draft = undefined;
  if (current().key) go("?view=review");
  else redraw();
  return true;
}

async function save({ key, comment, proposals }: Shown): Promise<void> {
  // An added name that the catalog lacks is taken back by calling it wrong.
  const marks = proposals
    .filter(({ entity, verdict }) => entity !== null || verdict !== "wrong")
    .map(({ start, end, entity, type, verdict }) => ({ start, end, entity, type: type || undefined, verdict }));
  if (await leave("verdicts", { schema: 1, comment, marks, complete: true })) lastSaved = key;
}

function caseCard(shown: Shown): Child {
  const { key, comment, proposals } = shown;
  const [text, list, actions] = [html("div"), html("ul", { class: "proposals" }), html("div", { class: "actions" })];
  const show = (): void => {
    const asked = proposals.find(({ verdict }) => !verdict);
    const items = proposals.map((proposal, at) => {
      const { start, end, name, type, owner, entity } = proposal;
      const buttons = Object.entries(VERDICTS).map(([verdict, label]) => {
        const choose = (): void => {
          decide(shown, proposal, verdict as Proposal["verdict"]);
          show();
        };
        return button(label, choose, {
          class: `plain ${verdict}`,
          "data-key": `${at} ${verdict}`,
          "aria-pressed": String(proposal.verdict === verdict),
          ...(proposal === asked && { "aria-keyshortcuts": verdict[0] }),
        });
      });
      const what = [type, owner && `by ${owner}`, entity ?? "not in the catalog"].filter(Boolean).join(" · ");
      return html(
        "li",
        { "aria-current": proposal === asked },
        html(
          "span",
          {},
          html("q", { dir: "auto" }, comment.text.slice(start, end)),
          " is ",
          html("b", {}, name),
          html("small", {}, what),
        ),
        html("div", { role: "group", "aria-label": name }, buttons),
      );
    });
    const label = proposals.some(({ verdict }) => verdict === "right")
      ? "Save: nothing else is mentioned"
      : "Save: nothing is mentioned";
    replace(text, textOf(shown, asked), true);
    replace(list, items, true);
    replace(
      actions,
      [
        button(label, () => save(shown), {
          "data-key": "save",
          "aria-keyshortcuts": "s",
          ...(asked && { disabled: "" }),
        }),
        button("Skip", () => leave("review/skip", { key }), { class: "plain" }),
        html("small", {}, "Keys: R right, W wrong, U unsure, S save"),
      ],
      true,
    );
  };
  const add = (proposal: Proposal): void => {
    const same = proposals.findIndex((other) => overlap(other, proposal) && other.entity === proposal.entity);
    if (same >= 0) proposals.splice(same, 1);
    proposals.push(proposal);
    decide(shown, proposal, "right");
    show();
  };
  show();
  const place = [
    comment.source,
    comment.about && `on the page of ${comment.about}`,
    comment.thread && `in “${comment.thread}”`,
  ];
  return html(
    "section",
    { class: "card case", "data-case": `${key} ${++cardsMade}` },
    html("div", { class: "verdict" }, text, html("small", { dir: "auto" }, place.filter(Boolean).join(" · "))),
    list,
    missedForm(comment.text, text, proposals, add),
    actions,
  );
}

async function load(): Promise<Child> {
  const kept = draft;
  draft = undefined;
  const body = { reviewer: sessionStorage.reviewer, key: current().key ?? kept?.key };
  const { case: shown, waiting, judged } = await ask<Review>("review/next", {}, body);
  draft = kept?.key === shown?.key ? kept : (shown ?? undefined);
  const back =
    lastSaved && !current().key && html("a", { href: `?view=review&key=${lastSaved}` }, "Change the last verdict");
  const empty = waiting > 0 ? "Other reviewers hold the rest." : "Comments come here as the workers annotate them.";
  return [
    draft
      ? caseCard(draft)
      : html("section", { class: "card empty" }, html("h2", {}, "Nothing to review"), html("p", {}, empty)),
    html(
      "p",
      { class: "beneath" },
      html("span", {}, `${counted(judged, "comment")} judged · ${number(waiting)} waiting`),
      back,
    ),
  ];
}

export function reviewView(): View {
  const intro = "The most doubtful come first. Some have nothing marked: reading those is what measures recall.";
  return {
    title: "Review",
    controls: html("div", { class: "heading" }, html("hgroup", {}, html("h1", {}, "Review"), html("p", {}, intro))),
    load,
    get follows() {
      return draft ? "nothing" : "clock";
    },
  };
}

addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey, repeat }) => {
  if (ctrlKey || metaKey || altKey || repeat || !/^[a-z]$/i.test(key) || (target as Element).closest("input")) return;
  document.querySelector<HTMLElement>(`.case [aria-keyshortcuts="${key.toLowerCase()}"]`)?.click();
});
