import type { Groups } from "./groups.ts";
import type { Strings } from "./strings.ts";

type Column = Int32Array | Uint8Array | Float32Array;

/** A copy of another length, filled up with zeros. */
export function resized<T extends Column>(column: T, length: number): T {
  const copy = new (column.constructor as new (length: number) => T)(length);
  copy.set(column.subarray(0, length));
  return copy;
}

/** A copy with some rows changed. Rows past the end are added, as in the functions below. */
export function reviseColumn<T extends Column>(column: T, changes: Map<number, number>): T {
  if (changes.size === 0) return column;
  const copy = resized(column, rowsAfter(column.length, changes));
  for (const [row, value] of changes) copy[row] = value;
  return copy;
}

export function reviseGroups(groups: Groups, changes: Map<number, ArrayLike<number>>): Groups {
  return changes.size === 0 ? groups : reviseLists(groups.starts, groups.items, changes, (n) => new Int32Array(n));
}

export function reviseStrings(strings: Strings, changes: Map<number, string>): Strings {
  if (changes.size === 0) return strings;
  return reviseBytes(strings, new Map(Array.from(changes, ([row, text]) => [row, Buffer.from(text)])));
}

export function reviseBytes(strings: Strings, changes: Map<number, Buffer>): Strings {
  const { starts, items } = reviseLists(strings.starts, strings.bytes, changes, Buffer.alloc);
  return { starts, bytes: items };
}

const rowsAfter = (rows: number, changes: Map<number, unknown>): number =>
  [...changes.keys()].reduce((most, row) => Math.max(most, row + 1), rows);

function reviseLists<T extends Column>(
  oldStarts: Int32Array,
  oldItems: T,
  changes: Map<number, ArrayLike<number>>,
  allocate: (length: number) => T,
): { starts: Int32Array; items: T } {
  const rows = rowsAfter(oldStarts.length - 1, changes);
  const before = resized(oldStarts, rows + 1).fill(oldItems.length, oldStarts.length);
  let length = oldItems.length;
  for (const [row, list] of changes) length += list.length - (before[row + 1] - before[row]);

  const [starts, items] = [new Int32Array(rows + 1), allocate(length)];
  let from = 0;
  // Each turn moves the unchanged rows that lead up to a changed one, or to the end.
  for (const row of [...Int32Array.from(changes.keys()).sort(), rows]) {
    const shift = starts[from] - before[from];
    items.set(oldItems.subarray(before[from], before[row]), starts[from]);
    for (let at = from; at <= row; at++) starts[at] = before[at] + shift;
    const list = changes.get(row);
    if (!list) break;
    items.set(list, starts[row]);
    from = row + 1;
    starts[from] = starts[row] + list.length;
  }
  return { starts, items };
}
