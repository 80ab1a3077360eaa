const STRIDE = 3;
const MAX_LOAD = 0.7;
/** A stored table has no room to spare, so it may fill further before a few more keys make it double. */
const MAX_STORED_LOAD = 0.95;

export const MISSING = -1;

/** A map from a 64-bit hash, given as two halves, to a number from 0 up. It lives in one flat array. */
export class KeyTable {
  slots: Int32Array;
  private capacity: number;
  private readonly maxLoad: number;
  private used: number | undefined;

  /** Wraps the `slots` of a stored table, or makes an empty one with room for so many keys. */
  constructor(source: Int32Array | number = 8) {
    this.slots = typeof source === "number" ? new Int32Array((Math.ceil(source / MAX_LOAD) + 2) * STRIDE) : source;
    this.capacity = this.slots.length / STRIDE;
    this.maxLoad = typeof source === "number" ? MAX_LOAD : MAX_STORED_LOAD;
  }

  get size(): number {
    if (this.used === undefined) {
      this.used = 0;
      for (let at = 2; at < this.slots.length; at += STRIDE) if (this.slots[at] !== 0) this.used++;
    }
    return this.used;
  }

  get(high: number, low: number): number {
    return this.slots[this.find(high, low) + 2] - 1;
  }

  set(high: number, low: number, value: number): void {
    let at = this.find(high, low);
    if (this.slots[at + 2] === 0) {
      const size = this.size + 1;
      if (size > this.capacity * this.maxLoad) {
        this.resize(size * 2);
        at = this.find(high, low);
      }
      this.used = size;
    }
    this.write(at, high, low, value);
  }

  /** The value of the key, which is numbered in order of arrival if it is new. */
  intern(high: number, low: number): number {
    const known = this.get(high, low);
    if (known !== MISSING) return known;
    const next = this.size;
    this.set(high, low, next);
    return next;
  }

  forEach(visit: (high: number, low: number, value: number) => void): void {
    const { slots } = this;
    for (let at = 0; at < slots.length; at += STRIDE) {
      if (slots[at + 2] !== 0) visit(slots[at], slots[at + 1], slots[at + 2] - 1);
    }
  }

  /** Moves the keys into an array with room for `keys` of them. */
  resize(keys: number): void {
    const old = new KeyTable(this.slots);
    ({ slots: this.slots, capacity: this.capacity } = new KeyTable(keys));
    old.forEach((high, low, value) => {
      this.write(this.find(high, low), high, low, value);
    });
  }

  private write(at: number, high: number, low: number, value: number): void {
    this.slots[at] = high;
    this.slots[at + 1] = low;
    this.slots[at + 2] = value + 1;
  }

  private home(high: number, low: number): number {
    const mixed = Math.imul(high ^ (low >>> 15), 0x9e3779b1) >>> 1;
    return ((mixed * this.capacity * 2 ** -31) | 0) * STRIDE;
  }

  /** The slot that holds the key, or the empty one where it belongs. */
  private find(high: number, low: number): number {
    const { slots } = this;
    let at = this.home(high, low);
    while (slots[at + 2] !== 0 && (slots[at] !== high || slots[at + 1] !== low)) {
      at += STRIDE;
      if (at === slots.length) at = 0;
    }
    return at;
  }
}
