import type { Decisions, Discovered, Example, UnknownName } from "../../../shared/contracts/discover.ts";
import { ask, current, linkWith, pick, type View } from "./address.ts";
import { choices, field, periodChoices } from "./controls.ts";
import { type Child, html } from "./dom.ts";
import { capital, counted, sourceName, when } from "./format.ts";
import { button, post } from "./post.ts";

const PAGE = 25;
const MOST = 1000;

function exampleItem({ before, surface, after, source, time }: Example): Child {
  const text = html("p", { class: "text", dir: "auto" }, before, html("mark", { class: "neutral" }, surface), after);
  return html("li", {}, text, html("small", {}, `${sourceName(source)} · ${when(time, "day")}`));
}

/** Its button, and Enter in one of its fields, send it. */
function decisionForm(label: string, key: string, fields: Child, send: () => unknown): HTMLFormElement {
  const form = html("form", { class: "fields", "aria-label": label }, fields);
  const sending = button(label, () => form.reportValidity() && send(), {
    type: "submit",
    "data-key": `${label} ${key}`,
  });
  form.append(sending);
  form.addEventListener("submit", (event) => event.preventDefault());
  return form;
}

function nameCard(unknown: UnknownName, types: string[]): Child {
  const { name, variants, people, mentions, type, owner, aliasOf, examples } = unknown;
  const box = (value = "", required = false): HTMLInputElement =>
    html("input", { value, required: required && "", dir: "auto", autocomplete: "off" });
  const spellings = [...Map.groupBy(variants, (variant) => variant.toLowerCase()).values()].map(([value], at) =>
    html("input", { type: "checkbox", value, checked: at === 0 }),
  );
  const ticked = (): string[] => spellings.filter(({ checked }) => checked).map(({ value }) => value);
  const options = [...new Set([...types, type])].map((each) => html("option", { selected: each === type }, each));
  const [nameBox, typeBox] = [box(name, true), html("select", {}, options)];
  const [ownerBox, entityBox] = [box(owner?.name), box(aliasOf?.name, true)];
  // A suggestion shows as a name, which others may share, so it is sent as its id.
  const meant = ({ value }: HTMLInputElement, suggested: { name: string; entity: string | null } | null): string =>
    (value === suggested?.name && suggested.entity) || value.trim();

  const facts = [
    counted(people, "person", "people"),
    counted(mentions, "mention"),
    `likely ${type}${owner ? ` by ${owner.name}${owner.entity ? "" : ", who is not in the catalog"}` : ""}`,
    aliasOf && `perhaps the ${aliasOf.type} ${aliasOf.name}`,
  ];
  const asEntity = decisionForm(
    "Add entity",
    name,
    [field("Name", nameBox), field("Type", typeBox), field("Owner", ownerBox)],
    () =>
      post("discover/entity", {
        name: nameBox.value,
        type: typeBox.value,
        owner: meant(ownerBox, owner),
        aliases: ticked(),
      }),
  );
  const asAlias = decisionForm("Add alias", name, field("Another name for (name or id)", entityBox), () =>
    post("discover/alias", { entity: meant(entityBox, aliasOf), names: ticked().length > 0 ? ticked() : [name] }),
  );
  const reject = button("Reject", () => post("discover/reject", { names: variants }), {
    class: "plain",
    "data-key": `Reject ${name}`,
  });
  return html(
    "section",
    { class: "card unknown", "aria-label": name },
    html("hgroup", {}, html("h2", { dir: "auto" }, name), html("p", {}, facts.filter(Boolean).join(" · "))),
    html("ul", { class: "comments" }, examples.map(exampleItem)),
    html(
      "div",
      { class: "decide" },
      spellings.length > 1 &&
        html(
          "fieldset",
          {},
          html("legend", {}, "Spellings to add"),
          spellings.map((tick) => html("label", { dir: "auto" }, tick, tick.value)),
        ),
      aliasOf ? [asAlias, asEntity] : [asEntity, asAlias],
      reject,
    ),
  );
}

function decisionList({ decisions }: Decisions): Child {
  const items = decisions.map(({ number, madeAt, description, idle }) =>
    html(
      "li",
      {},
      html(
        "span",
        {},
        capital(description),
        html("small", {}, when(madeAt, "hour"), " UTC", idle && ` · no effect: ${idle}`),
      ),
      button("Undo", () => post("discover/undo", { number }), { class: "plain", "data-key": `Undo ${number}` }),
    ),
  );
  return (
    items.length > 0 && html("section", { class: "card decisions" }, html("h2", {}, "Decisions"), html("ul", {}, items))
  );
}

export function discoverView(): View {
  const query = pick(current(), ["type", "limit", "from", "to", "days", "tz", "source"]);
  const intro = "Names that the catalog lacks, by how many people use them. Workers follow what you decide.";
  return {
    title: "Discover",
    // A redraw would take away what the operator is typing.
    follows: "nothing",
    controls: html(
      "div",
      { class: "heading" },
      html("hgroup", {}, html("h1", {}, "Discover"), html("p", {}, intro)),
      periodChoices(),
    ),
    async load() {
      const { names, total, types } = await ask<Discovered>("discover", query);
      const tabs = ["", ...types].map((type) => ({
        label: capital(type || "all"),
        changes: { type, limit: "" },
        chosen: type === (query.type ?? ""),
      }));
      const more = linkWith({ limit: String(Math.min(names.length + PAGE, MOST)) });
      return [
        choices("Type", "tabs", tabs),
        names.map((name) => nameCard(name, types)),
        total === 0 &&
          html(
            "section",
            { class: "card empty" },
            html("p", {}, "No unknown names. Workers find them when started with ", html("code", {}, "--unknown"), "."),
          ),
        names.length < Math.min(total, MOST) &&
          html(
            "p",
            { class: "more" },
            html("a", { href: more, "data-key": "more" }, `More of ${counted(total, "name")}`),
          ),
        decisionList(await ask<Decisions>("discover/decisions")),
      ];
    },
  };
}
