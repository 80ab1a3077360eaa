import { ask } from "./address.ts";
import { byId, html, replace } from "./dom.ts";
import { capital } from "./format.ts";

/** Has the present view loaded again. */
export const redraw = (): boolean => dispatchEvent(new Event("redraw"));

/** Makes a change, then redraws. If it fails, the page says why and stays as it is, and there is no reply. */
export async function post<T>(path: string, body: object, thenRedraw = true): Promise<T | undefined> {
  try {
    const reply = await ask<T>(path, {}, body);
    replace(byId("refusal"), null);
    if (thenRedraw) redraw();
    return reply;
  } catch (error) {
    replace(byId("refusal"), html("p", {}, `${capital((error as Error).message)}.`));
    return undefined;
  }
}

/** It takes no second press while its action is under way. */
export function button(label: string, action: () => unknown, attributes: Record<string, string> = {}): HTMLElement {
  const element = html("button", { type: "button", "data-key": label, ...attributes }, label);
  element.addEventListener("click", async () => {
    if (element.ariaDisabled) return;
    element.ariaDisabled = "true";
    await Promise.try(action).finally(() => element.removeAttribute("aria-disabled"));
  });
  return element;
}
