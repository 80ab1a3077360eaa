import type { Status } from "../../../shared/contracts/charts.ts";
import { ask, current, go, type View } from "./address.ts";
import { chartView } from "./chart-view.ts";
import { byId, type Child, html, replace } from "./dom.ts";
import { entityView } from "./entity-view.ts";
import { explainView } from "./explain-view.ts";
import { capital } from "./format.ts";
import { showStatus } from "./status.ts";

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

/** "Today" moves on even when no count does. */
const versionOf = ({ revision, types }: Status): string => `${revision} ${types} ${new Date().getMinutes()}`;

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
  if (view === shown) replace(results, content);
}

function open(): Promise<void> | undefined {
  if (!status) return undefined;
  if (location.search === "" && status.latest && Date.now() - Date.parse(status.latest) < RECENT_MS) {
    history.replaceState(null, "", "?days=7");
  }
  const { view: name = "chart", entity } = current();
  if (name === "explain") view = explainView();
  else view = name === "entity" ? entityView(status) : chartView(() => status as Status);
  document.title = `${view.title} · namedrop`;
  byId("charts-link").ariaCurrent = name === "explain" ? null : "page";
  byId("explain-link").ariaCurrent = name === "explain" ? "page" : null;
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
    const hasNewChoices = String(next?.types) + next?.sources !== String(status?.types) + status?.sources;
    const isTyping = controls.querySelector("form:focus-within") !== null;
    showStatus(next);
    status = next ?? status;
    if (next && (!view || (hasNewChoices && !isTyping))) await open();
    else if (next && drawn !== versionOf(next)) await draw();
  }
  setTimeout(poll, POLL_MS);
}

addEventListener("popstate", open);
addEventListener("click", (event) => {
  const link = (event.target as Element).closest("a");
  if (!link || link.pathname !== location.pathname || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.hash === "#main") byId("main").focus();
  else go(link.href);
});
await poll();
