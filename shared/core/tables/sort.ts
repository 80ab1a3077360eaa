/** Sorts in place, by insertion: for lists that are short or nearly in order it is far quicker than `Array.sort`. */
export function sortFew<T>(items: T[], compare: (a: T, b: T) => number): T[] {
  for (let next = 1; next < items.length; next++) {
    const item = items[next];
    let at = next;
    for (; at > 0 && compare(items[at - 1], item) > 0; at--) items[at] = items[at - 1];
    items[at] = item;
  }
  return items;
}
