/** The fields of a mention in a series. A time takes two. */
const TIME_HIGH = 0;
const TIME_LOW = 1;
export const ROW = 2;
export const PERSON = 3;
/** From 1 up; 0 for a short text. */
export const PASTE = 4;
export const SOURCE = 5;
/** The place of its sentiment in `SENTIMENTS`, two flags, and its comment's version. */
export const MARKS = 6;
export const STRIDE = 7;

export const SENTIMENT_MASK = 3;
export const UNDATED_BIT = 2;
export const ANONYMOUS_BIT = 3;
export const VERSION_SHIFT = 4;

const TIME_BASE = 2 ** 24;

export const timeAt = (items: Int32Array, at: number): number =>
  items[at + TIME_HIGH] * TIME_BASE + items[at + TIME_LOW];

export function setTime(mention: Int32Array, time: number): void {
  mention[TIME_HIGH] = time / TIME_BASE;
  mention[TIME_LOW] = time % TIME_BASE;
}

/** Orders the rows of comments that have the same time. */
type TieBreak = (a: number, b: number) => number;

/** The mentions of one entity, in one flat array. They are in order of time once settled. */
export class Series {
  readonly entity: string;
  /** Its place in the tally. */
  readonly place: number;
  type: string;
  name: string;
  items = new Int32Array(STRIDE);
  length = 0;
  private settled = 0;

  constructor(entity: string, place: number, type: string, name: string) {
    this.entity = entity;
    this.place = place;
    this.type = type;
    this.name = name;
  }

  add(mention: Int32Array): void {
    if (this.length === this.items.length) {
      const larger = new Int32Array(Math.ceil((this.length / STRIDE) * 1.5) * STRIDE);
      larger.set(this.items);
      this.items = larger;
    }
    this.items.set(mention, this.length);
    this.length += STRIDE;
  }

  /** Where the mentions from a time on begin, looking no further back than `start`. */
  find(time: number, start = 0): number {
    if (time === Number.NEGATIVE_INFINITY) return start;
    if (time === Number.POSITIVE_INFINITY) return this.length;
    let low = start / STRIDE;
    for (let high = this.length / STRIDE; low < high; ) {
      const middle = (low + high) >>> 1;
      if (timeAt(this.items, middle * STRIDE) < time) low = middle + 1;
      else high = middle;
    }
    return low * STRIDE;
  }

  /** Sorts the new mentions and merges them in from the back, so that recent ones move little. */
  settle(tieBreak: TieBreak): void {
    const { items } = this;
    const added = items.slice(this.settled, this.length);
    const compare = (from: Int32Array, a: number, b: number): number =>
      timeAt(from, a) - timeAt(added, b) || tieBreak(from[a + ROW], added[b + ROW]);
    const order = Array.from({ length: added.length / STRIDE }, (_, n) => n * STRIDE);
    order.sort((a, b) => compare(added, a, b));
    for (let n = order.length - 1, end = this.settled; n >= 0; n--) {
      let low = 0;
      for (let high = end / STRIDE; low < high; ) {
        const middle = (low + high) >>> 1;
        if (compare(items, middle * STRIDE, order[n]) <= 0) low = middle + 1;
        else high = middle;
      }
      items.copyWithin((low + n + 1) * STRIDE, low * STRIDE, end);
      for (let field = 0; field < STRIDE; field++) items[(low + n) * STRIDE + field] = added[order[n] + field];
      end = low * STRIDE;
    }
    this.settled = this.length;
  }

  /** Takes out, once settled, the mentions at these times that are not of their comment's present version. */
  sweep(times: Set<number>, versions: Int32Array): void {
    const { items } = this;
    let kept = 0;
    let from = 0;
    const keepUpTo = (end: number): void => {
      if (kept < from) items.copyWithin(kept, from, end);
      kept += end - from;
    };
    for (const time of Float64Array.from(times).sort()) {
      for (let at = this.find(time, from); at < this.length && timeAt(items, at) === time; at += STRIDE) {
        if (items[at + MARKS] >> VERSION_SHIFT === versions[items[at + ROW]]) continue;
        keepUpTo(at);
        from = at + STRIDE;
      }
    }
    keepUpTo(this.length);
    this.length = this.settled = kept;
  }
}
