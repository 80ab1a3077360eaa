import type { Comment } from "../../contracts/comment.ts";
import { NamedropError } from "../../contracts/errors.ts";
import type { CompiledCatalog } from "../catalog/compile.ts";
import { Judge } from "../disambiguate/judge.ts";
import type { Model } from "../disambiguate/model.ts";
import { Reader } from "../disambiguate/reader.ts";
import type { Scene } from "../disambiguate/scene.ts";
import type { Candidate, Spot } from "../disambiguate/spot.ts";
import type { Domain } from "../domain/domain.ts";
import type { Restriction } from "../restrict/scope.ts";
import { Memo } from "../tables/memo.ts";
import type { Tokens } from "../text/tokens.ts";
import { Explainer } from "./explain.ts";
import { type Label, labelOf } from "./mention.ts";
import { naiveCandidates } from "./naive.ts";

export interface NamedCatalog {
  name: string;
  compiled: CompiledCatalog;
  domain: Domain;
}

export interface Finding {
  finder: Finder;
  scene: Scene;
  spots: Spot[];
  /** The best candidate of each spot, where it reaches the threshold. They may overlap. */
  candidates: Candidate[];
}

const KEPT_LABELS = 50_000;

/** Finds the mentions of one catalog. */
export class Finder {
  readonly model: Model;
  readonly reader: Reader;
  readonly judge: Judge;
  readonly explainer: Explainer;
  readonly labels: Memo<number, Label>;

  constructor({ name, compiled, domain }: NamedCatalog, restrictions: Restriction[]) {
    if (!domain.model)
      throw new NamedropError("BAD_MODEL", `the domain ${domain.name} has no model; run namedrop train`);
    this.model = domain.model;
    this.reader = new Reader(compiled, domain, domain.model.gate, restrictions);
    this.judge = new Judge(this.reader);
    this.explainer = new Explainer(name, domain.model);
    this.labels = new Memo(KEPT_LABELS, (entity) => labelOf(compiled.catalog, entity));
  }

  /** With `keepLosers`, the spots keep the candidates that the first look dropped. */
  find(tokens: Tokens, comment: Comment, threshold: number, keepLosers = false): Finding {
    const scene = this.reader.scene(tokens, comment);
    const all = this.reader.spots(scene);
    const gathered = keepLosers ? all.map((spot) => [...spot.candidates]) : [];
    const spots = this.judge.judge(scene, all, this.model);
    const candidates: Candidate[] = [];
    for (const spot of spots) if (spot.candidates[0].strength >= threshold) candidates.push(spot.candidates[0]);
    for (const [at, list] of gathered.entries()) all[at].candidates = [...new Set([...all[at].candidates, ...list])];
    return { finder: this, scene, spots: all, candidates };
  }

  findNaively(tokens: Tokens, comment: Comment): Finding {
    const scene = this.reader.scene(tokens, comment);
    return { finder: this, scene, spots: [], candidates: naiveCandidates(scene, this.reader.spotter.spot(tokens)) };
  }
}
