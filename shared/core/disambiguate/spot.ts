import type { Span } from "../../contracts/comment.ts";

/** A stretch of text that spells a name and is worth a closer look. */
export class Spot implements Span {
  readonly first: number;
  readonly last: number;
  readonly start: number;
  readonly end: number;
  /** Its place in the dictionary. */
  readonly name: number;
  readonly cost: number;
  /** The usage of the words as typed. */
  readonly row: number;
  /** Whether the words around it fit a pattern. */
  framed = false;
  /** The gate's log odds. */
  odds = 0;
  /** The latest estimate of the chance that it is a mention. */
  strength = 0;
  candidates: Candidate[] = [];
  /** The spots that end just before it, or start just after it, with at most one word between. */
  neighbours: Spot[] = [];
  /** The strength of the strongest spot that holds it, that it holds, and that otherwise overlaps it. */
  inside = 0;
  around = 0;
  across = 0;

  constructor(first: number, last: number, start: number, end: number, name: number, cost: number, row: number) {
    this.first = first;
    this.last = last;
    this.start = start;
    this.end = end;
    this.name = name;
    this.cost = cost;
    this.row = row;
  }
}

/** An entity that a spot might mean. */
export class Candidate {
  readonly spot: Spot;
  readonly entity: number;
  readonly owner: number;
  readonly form: number;
  /** Its place among the entities of the name, the best known first. */
  readonly place: number;
  /** The latest estimate of the chance that the spot is a mention of it. */
  strength = 0;
  /** The source of the pattern that vouches for it. */
  pattern: string | undefined;
  /** Whether it meets every cue while a better known candidate does not. */
  byCue = false;
  /** Its features; valid until the next comment is read. */
  row!: Float32Array;

  constructor(spot: Spot, entity: number, owner: number, form: number, place: number) {
    this.spot = spot;
    this.entity = entity;
    this.owner = owner;
    this.form = form;
    this.place = place;
  }
}

export const overlap = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;
export const holds = (outer: Span, inner: Span): boolean =>
  outer.start <= inner.start && inner.end <= outer.end && outer.end - outer.start > inner.end - inner.start;

/** Sets how the spots, which are in order, overlap and adjoin one another. */
export function relateSpots(spots: readonly Spot[]): void {
  for (const spot of spots) {
    spot.inside = spot.around = spot.across = 0;
    if (spot.neighbours.length > 0) spot.neighbours = [];
  }
  for (let at = 0; at < spots.length; at++) {
    const a = spots[at];
    for (let next = at + 1; next < spots.length && spots[next].first <= a.last + 2; next++) {
      const b = spots[next];
      if (overlap(a, b)) {
        meet(a, b);
        meet(b, a);
      } else {
        a.neighbours.push(b);
        b.neighbours.push(a);
      }
    }
  }
}

function meet(spot: Spot, other: Spot): void {
  if (holds(other, spot)) spot.inside = Math.max(spot.inside, other.strength);
  else if (holds(spot, other)) spot.around = Math.max(spot.around, other.strength);
  else spot.across = Math.max(spot.across, other.strength);
}
