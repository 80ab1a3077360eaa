/** The fields of a mention in a series. `PERSON`, `PASTE` and `SOURCE` are numbered from 0; `NONE` is a missing one. */
export const TIME = 0;
export const ROW = 1;
export const PERSON = 2;
export const PASTE = 3;
export const SOURCE = 4;
/** The place of its sentiment in `SENTIMENTS`, plus `UNDATED`, plus `VERSION` times its comment's version. */
export const MARKS = 5;
export const STRIDE = 6;

export const NONE = -1;
export const SENTIMENT_MASK = 3;
export const UNDATED = 4;
export const VERSION = 8;

/** Orders the rows of comments that have the same time. */
type TieBreak = (a: number, b: number) => number;

/** The mentions of one entity, in one flat array. They are in order of time once settled. */
export class Series {
  readonly entity: string;
  /** Its place in the tally. */
  readonly place: number;
  type: string;
  name: string;
  items = new Float64Array(STRIDE);
  length = 0;
  private settled = 0;

  constructor(entity: string, place: number, type: string, name: string) {
    this.entity = entity;
    this.place = place;
    this.type = type;
    this.name = name;
  }

  add(mention: Float64Array): void {
    if (this.length === this.items.length) {
      const larger = new Float64Array(Math.ceil((this.length / STRIDE) * 1.5) * STRIDE);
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
      if (this.items[middle * STRIDE + TIME] < time) low = middle + 1;
      else high = middle;
    }
    return low * STRIDE;
  }

  /** Sorts the new mentions and merges them in from the back, so that recent ones move little. */
  settle(tieBreak: TieBreak): void {
    const { items } = this;
    const added = items.slice(this.settled, this.length);
    const compare = (from: Float64Array, a: number, b: number): number =>
      from[a + TIME] - added[b + TIME] || tieBreak(from[a + ROW], added[b + ROW]);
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
      for (let at = this.find(time, from); at < this.length && items[at + TIME] === time; at += STRIDE) {
        if (Math.floor(items[at + MARKS] / VERSION) === versions[items[at + ROW]]) continue;
        keepUpTo(at);
        from = at + STRIDE;
      }
    }
    keepUpTo(this.length);
    this.length = this.settled = kept;
  }
}
