import type { Names, Proposal } from "../../../shared/contracts/models.ts";
import { ask } from "./address.ts";
import { field } from "./controls.ts";
import { type Child, html, replace } from "./dom.ts";
import { capital } from "./format.ts";
import { button } from "./post.ts";

/** How long a selection rests before it is looked up. */
const REST_MS = 300;

let onSelected = (): void => {};
let timer: number | undefined;

document.addEventListener("selectionchange", () => {
  clearTimeout(timer);
  timer = setTimeout(() => onSelected(), REST_MS);
});

/** Where in an element's text the selection starts, and what it holds, without the spaces around it. */
function selectionIn(element: HTMLElement): { start: number; words: string } | undefined {
  const selection = getSelection();
  if (!selection?.rangeCount || !element.contains(selection.getRangeAt(0).startContainer)) return undefined;
  const range = selection.getRangeAt(0);
  const before = new Range();
  before.setStart(element, 0);
  before.setEnd(range.startContainer, range.startOffset);
  const start = before.toString().length;
  const chosen = element.textContent.slice(start, start + range.toString().length);
  return chosen.trim() ? { start: start + chosen.search(/\S/), words: chosen.trim() } : undefined;
}

/** Adds a mention that no model found. Its words are selected in `shown`, or typed. */
export function missedForm(
  text: string,
  shown: HTMLElement,
  proposals: Proposal[],
  add: (missed: Proposal) => void,
): Child {
  const [words, name, owner] = ["words", "name", "owner"].map((key) =>
    html("input", { name: key, required: key === "words", maxlength: 200, autocomplete: "off" }),
  );
  const found = html("div", { class: "found whole" });
  const fields = [
    field("Missed words: select or type them", words, "wide"),
    field("Name or id, if it differs", name),
    field("By", owner),
  ];
  const form = html("form", { class: "fields missed" }, fields, html("button", { class: "plain" }, "Look up"), found);
  let selectedAt = -1;

  /** The selected place, or else the first that is free, with whole words before parts of words. */
  function locate(): { start: number; end: number } | undefined {
    const pattern = RegExp.escape(words.value.trim()).replaceAll("\\x20", "\\s+");
    const spans = [`(?<![\\p{L}\\p{N}])${pattern}(?![\\p{L}\\p{N}])`, pattern].flatMap((source) =>
      [...text.matchAll(new RegExp(source, "giu"))].map(({ index, 0: { length } }) => ({
        start: index,
        end: index + length,
      })),
    );
    const taken = proposals.filter(({ verdict }) => verdict === "right");
    const free = spans.find(({ start, end }) => taken.every((other) => other.end <= start || end <= other.start));
    return spans.find(({ start }) => start === selectedAt) ?? free ?? spans[0];
  }

  async function choices(): Promise<Child> {
    const span = words.value.trim() && locate();
    if (!span) return html("small", {}, "The comment does not have those words.");
    const { entities, types } = await ask<Names>("review/names", {
      name: name.value || words.value,
      owner: owner.value,
    });
    const option = (label: string, choice: Omit<Proposal, "start" | "end">): Child => {
      const choose = (): void => {
        add({ ...span, ...choice });
        form.reset();
        found.replaceChildren();
        selectedAt = -1;
      };
      return button(label, choose, { class: "plain", title: choice.entity ?? "" });
    };
    return [
      entities.map((one) => option(`${one.name} (${[one.type, one.owner].filter(Boolean).join(" by ")})`, one)),
      types.map((type) =>
        option(`${capital(type)} not in the catalog`, { entity: null, type, name: words.value, owner: "" }),
      ),
    ];
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    replace(found, await choices().catch(({ message }) => html("small", {}, `${capital(message)}.`)), true);
  });
  onSelected = () => {
    const selected = selectionIn(shown);
    if (!selected) return;
    [selectedAt, words.value] = [selected.start, selected.words.replace(/\s+/g, " ")];
    form.requestSubmit();
  };
  return form;
}
