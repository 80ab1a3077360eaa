import { checkLimit, MAX_LIKELY_SPOTS } from "../../contracts/limits.ts";
import { NO_ENTITY } from "../catalog/catalog.ts";
import { Role } from "../domain/rules.ts";
import { FORM, NO_NAME, OWNER, POSTING } from "../spot/dictionary.ts";
import { Form, KINDS, kindOf, rankOf, roleOf } from "../spot/form.ts";
import type { Spots } from "../spot/spotter.ts";
import {
  COMMONNESS_STEPS,
  commonnessOf,
  GATE_FEATURES,
  isRunningText,
  OWN_FEATURES,
  traitsOf,
  writeNearFeatures,
  writeOwnFeatures,
} from "./gate-features.ts";
import { sigmoid } from "./odds.ts";
import type { Patterns } from "./patterns.ts";
import { OwnerFilter, type Scene } from "./scene.ts";
import { Spot } from "./spot.ts";
import { type Place, Support, Voice } from "./support.ts";

export interface GateWeights {
  weights: Float32Array;
  bias: number;
  /** Spots with lower log odds are dismissed; at minus infinity, none is. */
  cut: number;
}

/** How close an entity's owner is to the comment. */
export const Near = { No: 0, Linked: 1, Title: 2, Named: 3, Page: 4, Itself: 5 } as const;

/** From these log odds up, a spot vouches for the owners of its best known entities. */
const ANCHOR = -2.5;
const ANCHOR_ENTITIES = 4;
const ANCHOR_LINKS = 6;
const VOUCHING = 0.3;

/** Is told of every spot and the features that it was judged by; for training. */
export type GateObserver = (spot: Spot, features: Int32Array) => void;

/** A spot that is not yet dismissed. These are reused, since few become a `Spot`. */
class Pending implements Place {
  at = 0;
  start = 0;
  end = 0;
  name = 0;
  row = 0;
  common = 0;
  framed = false;
  /** The log odds that its own features give. */
  odds = 0.5;
  readonly features = new Int32Array(GATE_FEATURES);
}

const KEPT_PENDING = 16_384;

/**
 * The first step of the cascade. With a full catalog nearly every word is some title, so a few table look-ups
 * dismiss the spots that are plainly ordinary language.
 */
export class Gate {
  /** What the comment's likeliest spots say of owners; valid until the next comment. */
  readonly support = new Support();
  private readonly model: GateWeights;
  private readonly patterns: Patterns;
  private readonly filter = OwnerFilter.create();
  private readonly pending: Pending[] = [new Pending()];
  /** By commonness: what having no owner nearby adds to the log odds, and the most that having one can. */
  private readonly alone = new Float64Array(COMMONNESS_STEPS);
  private readonly mostNear = new Float64Array(COMMONNESS_STEPS);

  constructor(model: GateWeights, patterns: Patterns) {
    this.model = model;
    this.patterns = patterns;
    const features = new Int32Array(GATE_FEATURES);
    for (let common = 0; common < COMMONNESS_STEPS; common++) {
      const weigh = (near: number, kind: number): number => {
        writeNearFeatures(near, common, kind, features);
        return model.weights[features[OWN_FEATURES]] + model.weights[features[OWN_FEATURES + 1]];
      };
      this.alone[common] = weigh(Near.No, 0);
      this.mostNear[common] = Math.max(
        ...Object.values(Near).flatMap((near) => KINDS.map((_, kind) => weigh(near, kind))),
      );
    }
  }

  pass(scene: Scene, spots: Spots, observe?: GateObserver): Spot[] {
    const { pending, model } = this;
    const { setting } = scene;
    if (pending.length > KEPT_PENDING) pending.length = KEPT_PENDING;
    this.support.clear();
    this.filter.set(setting.filter);
    let hasOwners = setting.pageOwner !== NO_ENTITY || setting.thread.size > 0;
    let count = 0;
    for (let at = 0; at < spots.count; at++) {
      if (model.cut > Number.NEGATIVE_INFINITY && isRunningText(scene, spots.firsts[at], spots.lasts[at])) continue;
      const spot = pending[count];
      this.weigh(scene, spots, at, spot);
      if (spot.odds + this.alone[spot.common] > ANCHOR) {
        this.vouch(scene, spot, sigmoid(spot.odds + this.alone[spot.common]));
        hasOwners = true;
      } else if (spot.odds + this.mostNear[spot.common] < model.cut && !spot.framed && !observe) continue;
      if (++count === pending.length) pending.push(new Pending());
    }

    const passed: Spot[] = [];
    for (let next = 0; next < count; next++) {
      const { at, start, end, name, row, common, framed, features } = pending[next];
      if (hasOwners) this.findNearest(scene, pending[next]);
      else writeNearFeatures(Near.No, common, 0, features);
      const odds =
        pending[next].odds + model.weights[features[OWN_FEATURES]] + model.weights[features[OWN_FEATURES + 1]];
      const passes = odds >= model.cut || framed;
      if (!passes && !observe) continue;
      const spot = new Spot(spots.firsts[at], spots.lasts[at], start, end, name, spots.costs[at], row);
      spot.odds = odds;
      spot.strength = sigmoid(odds);
      spot.framed = framed;
      observe?.(spot, features);
      if (passes) checkLimit(passed.push(spot), MAX_LIKELY_SPOTS, "or more spots that could be names");
    }
    return passed;
  }

  /** How close the owner of one of a spot's entities is. */
  nearness({ setting }: Scene, spot: Place, entity: number, owner: number): number {
    if (!OwnerFilter.mayHold(this.filter, owner)) return Near.No;
    if (owner === setting.pageOwner) return entity === owner ? Near.Itself : Near.Page;
    if (setting.thread.has(owner) || this.support.of(Voice.Named, owner, spot) > 0) return Near.Named;
    if (this.support.of(Voice.Title, owner, spot) > 0) return Near.Title;
    if (entity !== owner) return Near.No;
    return setting.linked.has(owner) || this.support.of(Voice.Linked, owner, spot) > 0 ? Near.Linked : Near.No;
  }

  /** Whether a likely spot of another name names the owner or one of its titles. */
  isVouchedFor(owner: number, spot: Place): boolean {
    return Math.max(this.support.of(Voice.Named, owner, spot), this.support.of(Voice.Title, owner, spot)) > VOUCHING;
  }

  private weigh(scene: Scene, spots: Spots, at: number, spot: Pending): void {
    const { tokens, words } = scene;
    const { usage, dictionary } = scene.compiled;
    const { weights, bias } = this.model;
    const first = spots.firsts[at];
    const last = spots.lasts[at];
    const row = first === last ? words[first].row : usage.ofTokens(tokens, first, last);
    const traits = first === last ? words[first].traits : traitsOf(usage, row);
    const form = dictionary.postings[spots.names[at] + FORM];
    const mayBeFramed = writeOwnFeatures(scene, first, last, spots.costs[at], form, traits, spot.features);
    let odds = 0;
    for (let feature = 0; feature < OWN_FEATURES; feature++) odds += weights[spot.features[feature]];
    spot.at = at;
    spot.start = spots.starts[at];
    spot.end = spots.ends[at];
    spot.name = spots.names[at];
    spot.row = row;
    spot.common = commonnessOf(traits);
    spot.framed = mayBeFramed && this.patterns.frames(scene, first, last, row);
    spot.odds = bias + odds;
  }

  private vouch({ compiled }: Scene, spot: Place, strength: number): void {
    const { dictionary } = compiled;
    const { postings } = dictionary;
    const { links } = compiled.index;
    const topRank = rankOf(postings[spot.name + FORM]);
    let posting = spot.name;
    for (let place = 0; place < ANCHOR_ENTITIES && posting !== NO_NAME; place++, posting = dictionary.next(posting)) {
      const form = postings[posting + FORM];
      const owner = postings[posting + OWNER];
      if (form & Form.NeedsOwner) break;
      const share = strength / (1 + (topRank - rankOf(form)) / 4);
      const isOwner = roleOf(form) === Role.Owner;
      this.support.add(isOwner ? Voice.Named : Voice.Title, owner, spot, share);
      OwnerFilter.add(this.filter, owner);
      if (!isOwner || place > 0 || owner + 1 >= links.starts.length) continue;
      const end = Math.min(links.starts[owner + 1], links.starts[owner] + ANCHOR_LINKS);
      for (let link = links.starts[owner]; link < end; link++) {
        this.support.add(Voice.Linked, links.items[link], spot, share * links.strengths[link]);
        OwnerFilter.add(this.filter, links.items[link]);
      }
    }
  }

  private findNearest(scene: Scene, spot: Pending): void {
    const { postings } = scene.compiled.dictionary;
    const { filter } = this;
    let nearest: number = Near.No;
    let kind = 0;
    for (let posting = spot.name, form = 0; !(form & Form.Last); posting += POSTING) {
      form = postings[posting + FORM];
      if (!OwnerFilter.mayHold(filter, postings[posting + OWNER])) continue;
      const near = this.nearness(scene, spot, postings[posting], postings[posting + OWNER]);
      if (near <= nearest) continue;
      nearest = near;
      kind = kindOf(form);
    }
    writeNearFeatures(nearest, spot.common, kind, spot.features);
  }
}
