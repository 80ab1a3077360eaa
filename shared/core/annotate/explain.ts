import type { CatalogExplanation, ExplainedSpot } from "../../contracts/explanation.ts";
import { NO_ENTITY } from "../catalog/catalog.ts";
import type { Day } from "../catalog/dates.ts";
import { F, FEATURE_NAMES } from "../disambiguate/feature-names.ts";
import { forestShares } from "../disambiguate/forest.ts";
import type { Weights } from "../disambiguate/model.ts";
import type { Scene } from "../disambiguate/scene.ts";
import type { Spot } from "../disambiguate/spot.ts";
import { countLeft, type Remainder } from "../restrict/count.ts";
import type { Cue } from "../restrict/cues.ts";
import { Truth } from "../restrict/evaluate.ts";
import { KINDS, kindOf } from "../spot/form.ts";
import { Cost } from "../spot/spelling.ts";
import { round } from "./round.ts";

const SHOWN_FEATURES = 6;
const KEPT_COUNTS = 1000;

/** Says why one catalog's spots were accepted or not. */
export class Explainer {
  private readonly name: string;
  private readonly weights: Weights;
  private readonly counts = new Map<string, Remainder>();

  constructor(name: string, weights: Weights) {
    this.name = name;
    this.weights = weights;
  }

  explain(scene: Scene, spots: readonly Spot[], accepted: ReadonlySet<Spot>): CatalogExplanation {
    const { catalog } = scene.compiled;
    const { page } = scene.setting;
    return {
      catalog: this.name,
      page: page === NO_ENTITY ? null : catalog.id(page),
      entities: catalog.size,
      cues: scene.cues.map((cue) => ({
        name: cue.name,
        surface: cue.surface,
        restriction: cue.restriction,
        ...this.left(scene, cue, scene.day),
      })),
      spots: spots.map((spot) => this.explainSpot(scene, spot, accepted.has(spot))),
    };
  }

  private left({ compiled }: Scene, cue: Cue, day: Day): Remainder {
    if (this.counts.size > KEPT_COUNTS) this.counts.clear();
    const key = `${day} ${cue.restriction}`;
    const left = this.counts.get(key) ?? countLeft(compiled, cue.predicate, day, Truth.Unknown);
    this.counts.set(key, left);
    return left;
  }

  private explainSpot(
    { compiled: { catalog }, tokens, cues, day }: Scene,
    spot: Spot,
    accepted: boolean,
  ): ExplainedSpot {
    const { start, end, candidates } = spot;
    return {
      start,
      end,
      surface: tokens.text.slice(start, end),
      accepted,
      candidates: candidates.map(({ entity, form, strength, pattern }) => ({
        entity: catalog.id(entity),
        name: catalog.name(entity),
        type: catalog.type(entity),
        form: KINDS[kindOf(form)],
        edits: spot.cost / Cost.Plain,
        confidence: round(strength),
        against: [...new Set(cues.filter((cue) => cue.predicate(entity, day) === Truth.No).map((cue) => cue.name))],
        pattern,
      })),
      features: this.decisive(candidates[0].row),
    };
  }

  /** The SVM's largest terms, with the two tree scores shared out among the features that made them. */
  private decisive(row: Float32Array): ExplainedSpot["features"] {
    const { svm, firstLook, secondLook } = this.weights;
    const shares = new Float64Array(row.length);
    for (let at = 0; at < row.length; at++) shares[at] = svm.weights[at] * row[at];
    forestShares(secondLook, row, svm.weights[F.secondLook], shares);
    forestShares(firstLook, row, svm.weights[F.secondLook] + svm.weights[F.firstLook], shares);
    shares[F.firstLook] = shares[F.secondLook] = 0;
    return FEATURE_NAMES.map((name, at) => ({ name, value: round(row[at]), weight: round(shares[at]) }))
      .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight))
      .slice(0, SHOWN_FEATURES);
  }
}
