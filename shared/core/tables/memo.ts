/** Remembers what a pure function returned, and starts afresh when it holds `limit` results. */
export class Memo<Key, Value> {
  private readonly known = new Map<Key, Value>();
  private readonly limit: number;
  private readonly compute: (key: Key) => Value;

  constructor(limit: number, compute: (key: Key) => Value) {
    this.limit = limit;
    this.compute = compute;
  }

  get(key: Key): Value {
    let value = this.known.get(key);
    if (value === undefined) {
      if (this.known.size >= this.limit) this.known.clear();
      value = this.compute(key);
      this.known.set(key, value);
    }
    return value;
  }
}
