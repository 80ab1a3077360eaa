export type Child = Node | string | number | false | null | undefined | Child[];
type Attributes = Record<string, string | number | boolean | null | undefined>;

/** Strings become text nodes. Nothing on the page is ever parsed as markup. */
function nodesOf(child: Child): (Node | string)[] {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  if (child instanceof Node) return [child];
  return child === false || child === null || child === undefined ? [] : [String(child)];
}

function fill<T extends Element>(element: T, attributes: Attributes, children: Child[]): T {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...nodesOf(children));
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;

/** Replaces an element's content, unless it looks the same. The keyboard stays on the link or control that it was on. */
export function replace(parent: HTMLElement, content: Child, always = false): void {
  const next = html("div", {}, content);
  if (!always && next.innerHTML === parent.innerHTML) return;
  const keyOf = (element: Element): string | null => element.getAttribute("data-key") ?? element.getAttribute("href");
  const focused = document.activeElement;
  const key = focused && parent.contains(focused) ? keyOf(focused) : null;
  parent.replaceChildren(...next.childNodes);
  if (key === null) return;
  const same = [...parent.querySelectorAll<HTMLElement>("[data-key], [href]")].find((one) => keyOf(one) === key);
  same?.focus({ preventScroll: true });
}
