import { overlap, type Spot } from "./spot.ts";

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
} as const;

const KEPT = 3;

interface Voucher {
  spot: Spot;
  strength: number;
}

/** What the spots of one comment say for one another. Only the few strongest voices count, so time stays linear. */
export class Support {
  private readonly vouchers = new Map<number, Voucher[]>();

  add(voice: number, entity: number, spot: Spot, strength: number): void {
    const list = this.vouchers.get(entity * 4 + voice);
    if (list === undefined) {
      this.vouchers.set(entity * 4 + voice, [{ spot, strength }]);
      return;
    }
    let weakest = list.length < KEPT ? undefined : list[0];
    for (const voucher of list) {
      if (voucher.spot === spot || (voice !== Voice.Repeated && voucher.spot.name === spot.name)) {
        weakest = voucher;
        break;
      }
      if (weakest !== undefined && voucher.strength < weakest.strength) weakest = voucher;
    }
    if (weakest === undefined) list.push({ spot, strength });
    else if (strength > weakest.strength) {
      weakest.spot = spot;
      weakest.strength = strength;
    }
  }

  /** The strongest voice apart from the spot's own. A name does not vouch for itself, except as a repeat. */
  of(voice: number, entity: number, spot: Spot): number {
    const list = this.vouchers.get(entity * 4 + voice);
    let best = 0;
    if (list === undefined) return best;
    for (const { spot: other, strength } of list) {
      if (strength > best && !overlap(other, spot) && (voice === Voice.Repeated || other.name !== spot.name))
        best = strength;
    }
    return best;
  }
}
