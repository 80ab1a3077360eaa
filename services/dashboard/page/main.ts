import type { Status } from "../../../shared/contracts/charts.ts";
import { ask, current, go, type View } from "./address.ts";
import { byId, type Child, html, replace } from "./dom.ts";
import { capital } from "./format.ts";
import { showStatus } from "./status.ts";
import { VIEWS } from "./views.ts";

const POLL_MS = 2000;
const RECENT_MS = 3 * 86_400_000;

const controls = html("div");
const results = html("div", { id: "results" });
byId("main").replaceChildren(controls, results);

let status: Status | undefined;
let view: View | undefined;
/** What the results were drawn from; unset after a failure, so that the next poll tries again. */
let drawn: string | undefined;
let place = "";

function versionOf({ revision, types }: Status): string {
  if (view?.follows === "nothing") return "";
  // "Today" moves on even when no count does.
  return view?.follows === "clock" ? String(Date.now()) : `${revision} ${types} ${new Date().getMinutes()}`;
}

const choicesOf = (known?: Status): string => `${known?.types} ${known?.sources} ${known?.topics}`;

function showLinks(chosen: string): void {
  const links = Object.entries(VIEWS).map(([name, { label }]) => {
    const href = name === "chart" ? "./" : `?view=${name}`;
    return label && html("a", { href, "aria-current": name === chosen && "page" }, label);
  });
  replace(byId("views"), links);
}

function failure({ message }: Error): Child {
  const back = html("a", { href: "./" }, "Back to the charts");
  return html("section", { class: "card empty", role: "alert" }, html("p", {}, `${capital(message)}.`), back);
}

async function draw(): Promise<void> {
  const shown = view;
  if (!shown || !status) return;
  drawn = versionOf(status);
  const content = await shown.load().catch((error) => {
    drawn = undefined;
    return failure(error);
  });
  // What a view follows may depend on what it has loaded.
  if (drawn !== undefined && shown.follows === "nothing") drawn = "";
  if (view === shown) replace(results, content);
}

function open(): Promise<void> | undefined {
  if (!status) return undefined;
  if (location.search === "" && status.latest && Date.now() - Date.parse(status.latest) < RECENT_MS) {
    history.replaceState(null, "", "?days=7");
  }
  const { view: asked = "", entity } = current();
  const name = Object.hasOwn(VIEWS, asked) ? asked : "chart";
  view = VIEWS[name].open(() => status as Status);
  document.title = `${view.title} · namedrop`;
  showLinks(VIEWS[name].under ?? name);
  replace(byId("refusal"), null);
  replace(controls, view.controls, true);
  if (place !== "" && place !== `${name} ${entity}`) {
    results.replaceChildren();
    byId("main").focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  place = `${name} ${entity}`;
  return draw();
}

async function poll(): Promise<void> {
  if (!document.hidden || !view) {
    const next = await ask<Status>("status").catch(() => undefined);
    const hasNewChoices = choicesOf(next) !== choicesOf(status);
    const isTyping = controls.querySelector("form:focus-within") !== null;
    showStatus(next);
    status = next ?? status;
    if (next && (!view || (hasNewChoices && !isTyping))) await open();
    else if (next && drawn !== versionOf(next)) await draw();
  }
  setTimeout(poll, POLL_MS);
}

addEventListener("popstate", open);
addEventListener("redraw", draw);
addEventListener("click", (event) => {
  const link = (event.target as Element).closest("a");
  if (!link || link.pathname !== location.pathname || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.hash === "#main") byId("main").focus();
  else go(link.href);
});
await poll();
