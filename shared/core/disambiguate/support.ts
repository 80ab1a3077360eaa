import type { Span } from "../../contracts/comment.ts";
import { doubled } from "../tables/int-list.ts";

/** How another spot speaks for an owner or an entity. */
export const Voice = {
  /** It names the owner. */
  Named: 0,
  /** It names one of the owner's titles. */
  Title: 1,
  /** It names an owner that goes with this one. */
  Linked: 2,
  /** It names the same entity. */
  Repeated: 3,
  /** It names a work of this collection. */
  Part: 4,
} as const;
const VOICES = 5;

/** Where a spot is, and the name that it spells. */
export interface Place extends Span {
  name: number;
}

const KEPT = 3;
const SCALE = 1 << 20;
/** A voucher is four numbers: a spot's start, end and name, and its strength times `SCALE`. */
const VOUCHER = 4;
const END = 1;
const NAME = 2;
const STRENGTH = 3;
/** A list is its key, the list before it in its bucket, and its vouchers. */
const HEAD = 2;
const LIST = HEAD + KEPT * VOUCHER;
const FEW_BUCKETS = 64;

/** What the spots of one comment say for one another. Only the few strongest voices count, so time stays linear. */
export class Support {
  private buckets: Int32Array = new Int32Array(FEW_BUCKETS);
  private lists: Int32Array = new Int32Array(FEW_BUCKETS * LIST);
  /** Place 0 stays empty, so that it can mean no list. */
  private used = LIST;

  clear(): void {
    if (this.buckets.length > FEW_BUCKETS) this.buckets = new Int32Array(FEW_BUCKETS);
    else if (this.used > LIST) this.buckets.fill(0);
    this.used = LIST;
  }

  add(voice: number, entity: number, spot: Place, strength: number): void {
    const key = entity * VOICES + voice;
    const list = this.find(key) || this.open(key);
    const { lists } = this;
    let weakest = list + HEAD;
    for (let at = list + HEAD; at < list + LIST; at += VOUCHER) {
      if (lists[at + NAME] === spot.name && (voice !== Voice.Repeated || lists[at] === spot.start)) {
        weakest = at;
        break;
      }
      if (lists[at + STRENGTH] < lists[weakest + STRENGTH]) weakest = at;
    }
    if (strength * SCALE <= lists[weakest + STRENGTH]) return;
    lists[weakest] = spot.start;
    lists[weakest + END] = spot.end;
    lists[weakest + NAME] = spot.name;
    lists[weakest + STRENGTH] = strength * SCALE;
  }

  /** The strongest voice apart from the spot's own. A name does not vouch for itself, except as a repeat. */
  of(voice: number, entity: number, spot: Place): number {
    const list = this.find(entity * VOICES + voice);
    const { lists } = this;
    let best = 0;
    for (let at = list + HEAD; list !== 0 && at < list + LIST; at += VOUCHER) {
      const apart = lists[at] >= spot.end || lists[at + END] <= spot.start;
      if (apart && (voice === Voice.Repeated || lists[at + NAME] !== spot.name))
        best = Math.max(best, lists[at + STRENGTH]);
    }
    return best / SCALE;
  }

  private find(key: number): number {
    let list = this.buckets[key & (this.buckets.length - 1)];
    while (list !== 0 && this.lists[list] !== key) list = this.lists[list + 1];
    return list;
  }

  private open(key: number): number {
    const list = this.used;
    this.used += LIST;
    if (this.used > this.lists.length) this.lists = doubled(this.lists);
    for (let at = list + HEAD; at < this.used; at++) this.lists[at] = 0;
    this.lists[list] = key;
    if (this.used <= this.buckets.length * LIST) this.link(list);
    else {
      this.buckets = new Int32Array(this.buckets.length * 4);
      for (let each = LIST; each < this.used; each += LIST) this.link(each);
    }
    return list;
  }

  private link(list: number): void {
    const bucket = this.lists[list] & (this.buckets.length - 1);
    this.lists[list + 1] = this.buckets[bucket];
    this.buckets[bucket] = list;
  }
}
