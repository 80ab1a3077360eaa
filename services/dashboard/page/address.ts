import type { Child } from "./dom.ts";

export type Parameters = Record<string, string | undefined>;

/** A view is drawn from the address alone, so that every one can be shared. */
export interface View {
  title: string;
  /** Drawn when the address changes. */
  controls: Child;
  /** Drawn again after a `post`, and as `follows` says. */
  load(): Promise<Child>;
  /** What makes it out of date; the counts, unless it says. The clock does so every two seconds. */
  follows?: "counts" | "clock" | "nothing";
}

/** What narrows every view. */
export const SCOPE = ["from", "to", "days", "tz", "source", "topic", "rollup"];

export const current = (): Parameters => Object.fromEntries(new URLSearchParams(location.search));

export const pick = (parameters: Parameters, names: string[]): Parameters =>
  Object.fromEntries(names.map((name) => [name, parameters[name]]));

export function queryOf(parameters: Parameters): string {
  return `?${new URLSearchParams(Object.entries(parameters).filter((pair): pair is [string, string] => !!pair[1]))}`;
}

/** The present address with some parameters changed. */
export const linkWith = (changes: Parameters): string => queryOf({ ...current(), offset: undefined, ...changes });

export const entityLink = (entity: string, changes: Parameters = {}): string =>
  queryOf({ view: "entity", entity, ...pick(current(), SCOPE), ...changes });

export function go(address: string): void {
  history.pushState(null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Throws an error with the server's own message. */
export async function ask<T>(path: string, parameters: Parameters = {}, body?: object): Promise<T> {
  // Without the user and password that the page's own address may hold, which fetch refuses.
  const url = new URL(`api/${path}${queryOf(parameters)}`, location.origin + location.pathname);
  const post = body && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(url, { ...post, signal: AbortSignal.timeout(15_000) });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error.message);
  return reply;
}
