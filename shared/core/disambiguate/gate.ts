import { Role, Term } from "../domain/rules.ts";
import { NARROW_SCOPE } from "../restrict/scope.ts";
import { FORM, NO_NAME, OWNER } from "../spot/dictionary.ts";
import { Form, kindOf, MAX_FORM_WORDS, rankOf, roleOf, wordsOf } from "../spot/form.ts";
import type { Spots } from "../spot/spotter.ts";
import { Shape } from "../text/tokens.ts";
import { Stat } from "../usage/usage.ts";
import { sigmoid } from "./odds.ts";
import type { Patterns } from "./patterns.ts";
import { OwnerFilter, type Scene } from "./scene.ts";
import { Spot } from "./spot.ts";
import { Support, Voice } from "./support.ts";
import { casingOf, Edge, edgeAt } from "./writing.ts";

export interface GateWeights {
  weights: Float32Array;
  bias: number;
  /** Spots with lower log odds are dismissed. */
  cut: number;
}

/** Each feature of the gate is a cell in a table of its own. */
const TABLE = 256;
const PLAIN_FEATURES = 8;
export const GATE_FEATURES = PLAIN_FEATURES + 2;
export const GATE_SIZE = GATE_FEATURES * TABLE;

/** How close an entity's owner is to the comment. */
export const Near = { No: 0, Linked: 1, Title: 2, Named: 3, Page: 4, Itself: 5 } as const;

/** From these log odds up, a spot vouches for the owners of its best known entities. */
const ANCHOR = -2.5;
const ANCHOR_ENTITIES = 4;
const ANCHOR_LINKS = 6;

/** Is told of every spot and the features that it was judged by; for training. */
export type GateObserver = (spot: Spot, features: Int32Array) => void;

/**
 * The first step of the cascade. With a full catalog nearly every word is some title, so a few table look-ups
 * dismiss the spots that are plainly ordinary language.
 */
export class Gate {
  private readonly model: GateWeights;
  private readonly patterns: Patterns;
  private readonly framed: boolean[] = [];
  private readonly features = new Int32Array(GATE_FEATURES);
  private readonly filter = OwnerFilter.create();
  private readonly odds: number[] = [];
  private readonly rows: number[] = [];
  private readonly commonness: number[] = [];
  /** By commonness: the weights for no owner nearby, and the most that one nearby can add to them. */
  private readonly alone: number[] = [];
  private readonly mostGain: number[] = [];
  /** What the comment's likeliest spots say of owners; valid until the next comment. */
  support = new Support();

  constructor(model: GateWeights, patterns: Patterns) {
    this.patterns = patterns;
    this.model = model;
    for (let common = 0; common < 12; common++) {
      this.alone[common] = this.nearWeight(Near.No, common, 0);
      const gains = [1, 2, 3, 4, 5].flatMap((near) =>
        Array.from({ length: 12 }, (_, kind) => this.nearWeight(near, common, kind)),
      );
      this.mostGain[common] = Math.max(0, Math.max(...gains) - this.alone[common]);
    }
  }

  pass(scene: Scene, spots: Spots, observe?: GateObserver): Spot[] {
    const { odds, rows, commonness, model } = this;
    this.support = new Support();
    this.filter.set(scene.setting.filter);
    for (let at = 0; at < spots.count; at++) {
      odds[at] = this.judge(scene, spots, at);
      if (odds[at] > ANCHOR) this.vouch(scene, spotAt(spots, at, rows[at]), sigmoid(odds[at]));
    }
    const passed: Spot[] = [];
    for (let at = 0; at < spots.count; at++) {
      const common = commonness[at];
      if (odds[at] + this.mostGain[common] < model.cut && !this.framed[at] && !observe) continue;
      const spot = spotAt(spots, at, rows[at]);
      if (observe) this.judge(scene, spots, at);
      spot.odds = odds[at] - this.alone[common] + this.weighNearest(scene, spot, common);
      spot.strength = sigmoid(spot.odds);
      observe?.(spot, this.features);
      if (spot.odds >= model.cut || this.framed[at]) passed.push(spot);
    }
    return passed;
  }

  /** How close the owner of one of a spot's entities is. */
  nearness({ setting }: Scene, spot: Spot, entity: number, owner: number): number {
    if (!OwnerFilter.mayHold(this.filter, owner)) return Near.No;
    if (owner === setting.pageOwner) return entity === owner ? Near.Itself : Near.Page;
    if (setting.thread.has(owner) || this.support.of(Voice.Named, owner, spot) > 0) return Near.Named;
    if (this.support.of(Voice.Title, owner, spot) > 0) return Near.Title;
    if (entity !== owner) return Near.No;
    return setting.linked.has(owner) || this.support.of(Voice.Linked, owner, spot) > 0 ? Near.Linked : Near.No;
  }

  /** The log odds of a spot, as if no owner of its entities were near. */
  private judge(scene: Scene, spots: Spots, at: number): number {
    const { tokens, words, compiled } = scene;
    const { usage } = compiled;
    const first = spots.firsts[at];
    const last = spots.lasts[at];
    const row = first === last ? words[first].row : usage.ofTokens(tokens, first, last);
    const form = compiled.dictionary.postings[spots.names[at] + FORM];
    const ordinary = usage.stat(row, Stat.OrdinaryRate);
    const common = Math.min(ordinary | 0, 11);
    const lean = Math.min(Math.max(usage.stat(row, Stat.DomainRate) - ordinary + 1.5, 0), 7) | 0;
    const casing = casingOf(scene, first, last);
    const count = Math.min(last - first + 1, MAX_FORM_WORDS);
    const altered = (spots.costs[at] > 0 ? 1 : 0) + (count > wordsOf(form) ? 2 : 0);
    const needsOwner = form & Form.NeedsOwner ? 1 : 0;
    let left = edgeAt(tokens, first);
    let right = edgeAt(tokens, last + 1);
    if (left === Edge.Space && (words[first - 1].opensName || words[first - 1].term >= 0)) left = 8;
    if (right === Edge.Space && (words[last + 1].closesName || words[last + 1].term >= 0)) right = 8;
    if (right === Edge.Joined && tokens.shapes[last + 1] & Shape.Possessive) right = 9;

    const { features } = this;
    features[0] = common * 8 + casing;
    features[1] = TABLE + ((usage.stat(row, Stat.Capitalised) * 10) | 0) * 8 + casing;
    features[2] = 2 * TABLE + (rankOf(form) >> 3) * 8 + roleOf(form) * 2 + needsOwner;
    features[3] = 3 * TABLE + kindOf(form) * 16 + Math.min(count, 3) * 4 + altered;
    features[4] = 4 * TABLE + left * 10 + right;
    features[5] = 5 * TABLE + lean * 12 + common;
    features[6] = 6 * TABLE + Math.min(tokens.length(first, last), 15) * 4 + altered;
    features[7] =
      7 * TABLE +
      common * 4 +
      (scene.scope.size <= NARROW_SCOPE ? 2 : 0) +
      (scene.termCounts[Term.General] < scene.termsBefore[tokens.count] ? 1 : 0);
    this.framed[at] =
      left + right > 8 &&
      left * right > 0 &&
      Math.max(left, right) >= 8 &&
      this.patterns.frames(scene, first, last, row);
    let odds = this.model.bias + this.alone[common];
    for (let feature = 0; feature < PLAIN_FEATURES; feature++) odds += this.model.weights[features[feature]];
    this.rows[at] = row;
    this.commonness[at] = common;
    return odds;
  }

  private vouch({ compiled }: Scene, spot: Spot, strength: number): void {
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

  private weighNearest(scene: Scene, spot: Spot, common: number): number {
    const { dictionary } = scene.compiled;
    const { postings } = dictionary;
    let nearest: number = Near.No;
    let kind = 0;
    for (let posting = spot.name; posting !== NO_NAME; posting = dictionary.next(posting)) {
      const near = this.nearness(scene, spot, postings[posting], postings[posting + OWNER]);
      if (near <= nearest) continue;
      nearest = near;
      kind = kindOf(postings[posting + FORM]);
    }
    return this.nearWeight(nearest, common, kind);
  }

  private nearWeight(near: number, common: number, kind: number): number {
    const { features, model } = this;
    features[PLAIN_FEATURES] = PLAIN_FEATURES * TABLE + near * 12 + common;
    features[PLAIN_FEATURES + 1] = (PLAIN_FEATURES + 1) * TABLE + near * 12 + kind;
    return model.weights[features[PLAIN_FEATURES]] + model.weights[features[PLAIN_FEATURES + 1]];
  }
}

function spotAt(spots: Spots, at: number, row: number): Spot {
  return new Spot(
    spots.firsts[at],
    spots.lasts[at],
    spots.starts[at],
    spots.ends[at],
    spots.names[at],
    spots.costs[at],
    row,
  );
}
