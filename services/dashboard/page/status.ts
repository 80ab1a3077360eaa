import type { Status } from "../../../shared/contracts/charts.ts";
import { byId, html, replace } from "./dom.ts";
import { counted, number, when } from "./format.ts";

const LABELS: Record<Status["state"], string> = {
  sample: "Invented sample",
  starting: "Starting",
  live: "Live",
  behind: "Catching up",
  quiet: "Quiet",
  stalled: "Stalled",
};

function noticeOf({ state, cause, countedAt }: Status): string | undefined {
  if (state === "stalled") return `Counting has stopped: ${cause}. It goes on by itself once that is mended.`;
  if (state === "behind") return "The dashboard is catching up with the topic, so these charts are not complete yet.";
  if (state !== "quiet" || !countedAt) return undefined;
  return `No comment has arrived since ${when(countedAt, "hour")} UTC. Check that namedrop worker is running, and that comments are being sent.`;
}

function totalsOf({ comments, spam, erased, expired, skipped }: Status): string {
  const parts = [
    counted(comments, "comment"),
    spam > 0 && `${number(spam)} left out as spam`,
    erased > 0 && `${number(erased)} erased`,
    expired > 0 && `${number(expired)} dropped by retention`,
    skipped > 0 && `${counted(skipped, "unreadable record")} skipped`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** Without a status, the dashboard did not answer. */
export function showStatus(status: Status | undefined): void {
  const offline = "The dashboard does not answer, so this page may be out of date. Check that it is running.";
  const notice = status ? noticeOf(status) : offline;
  replace(
    byId("state"),
    html("span", { class: status?.state ?? "stalled" }, status ? LABELS[status.state] : "Offline"),
  );
  replace(byId("notice"), notice && html("p", {}, notice));
  if (status) replace(byId("totals"), totalsOf(status));
}
