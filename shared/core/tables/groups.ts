/** Lists of integers laid end to end: list `n` is `items[starts[n]]` up to `items[starts[n + 1]]`. */
export interface Groups {
  starts: Int32Array;
  items: Int32Array;
}

/** Lists, for each key, the positions in `keys` that hold it, in rising order. Negative keys are left out. */
export function groupByKey(keys: Int32Array, keyCount: number): Groups {
  const starts = new Int32Array(keyCount + 1);
  for (const key of keys) if (key >= 0) starts[key + 1]++;
  for (let key = 0; key < keyCount; key++) starts[key + 1] += starts[key];
  const next = starts.slice(0, keyCount);
  const items = new Int32Array(starts[keyCount]);
  for (let at = 0; at < keys.length; at++) if (keys[at] >= 0) items[next[keys[at]]++] = at;
  return { starts, items };
}

export function group({ starts, items }: Groups, key: number): Int32Array {
  return items.subarray(starts[key], starts[key + 1]);
}
