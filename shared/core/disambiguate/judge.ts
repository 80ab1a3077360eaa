import { Role } from "../domain/rules.ts";
import { roleOf } from "../spot/form.ts";
import { describeCandidate } from "./candidate-features.ts";
import { weighCandidates } from "./choose.ts";
import { describeCompany, describeCompanyAgain } from "./comment-features.ts";
import { F, FEATURE_NAMES } from "./feature-names.ts";
import { type Forest, forestScore } from "./forest.ts";
import { LEXICAL_FEATURES, type LexicalWeights, lexicalFeatures, lexicalScore, Question } from "./lexical.ts";
import { svmOdds, type Weights } from "./model.ts";
import { sigmoid } from "./odds.ts";
import type { Reader } from "./reader.ts";
import type { Scene } from "./scene.ts";
import type { Spot } from "./spot.ts";
import { describeSpot } from "./spot-features.ts";
import { Support } from "./support.ts";
import { readSyntax, type Syntax } from "./syntax/syntax.ts";
import { describeSyntax } from "./syntax-features.ts";

/** A candidate whose first look is below these log odds is dropped. */
const HOPELESS = -4.2;
/** A candidate whose second look is within so many log odds of even has its grammar read. */
const IN_DOUBT = 1.25;
const ROWS_AT_ONCE = 64;
/** Enough for a post of 100,000 characters. */
const KEPT_ROWS = 8192;

/** Rows are cut from one array, since allocating each by itself costs more than filling it. */
function newRows(): Float32Array[] {
  const width = FEATURE_NAMES.length;
  const block = new Float32Array(ROWS_AT_ONCE * width);
  return Array.from({ length: ROWS_AT_ONCE }, (_, row) => block.subarray(row * width, (row + 1) * width));
}

/** Takes a comment's candidates through the steps of the cascade. Training runs the same steps, one at a time. */
export class Judge {
  /** How many spots were described, and how many of them had their grammar read. */
  readonly counts = { described: 0, parsed: 0 };
  /** Runs every step on every candidate, to measure what the shortcuts cost. */
  exhaustive = false;
  private readonly reader: Reader;
  private readonly rows: Float32Array[] = [];
  private readonly support = new Support();
  private readonly context = new Int32Array(LEXICAL_FEATURES);

  constructor(reader: Reader) {
    this.reader = reader;
  }

  /** Leaves each candidate's chance in its `strength`, and the best one first in its spot. */
  judge(scene: Scene, all: Spot[], weights: Weights): Spot[] {
    if (all.length === 0) return all;
    this.describe(scene, all, weights.lexical);
    const spots = this.firstLook(scene, all, weights.firstLook);
    this.secondLook(scene, spots, weights.secondLook);
    for (const spot of spots) {
      for (const candidate of spot.candidates) candidate.strength = sigmoid(svmOdds(weights.svm, candidate.row));
      weighCandidates(scene, spot);
    }
    return spots;
  }

  describe(scene: Scene, spots: readonly Spot[], lexical: LexicalWeights): void {
    const { rows, context } = this;
    if (rows.length > KEPT_ROWS) rows.length = KEPT_ROWS;
    let used = 0;
    for (const spot of spots) {
      let shared: Float32Array | undefined;
      lexicalFeatures(scene.tokens, spot.first, spot.last, context);
      const isOwner = lexicalScore(lexical, context, Question.IsOwner);
      const isCollection = lexicalScore(lexical, context, Question.IsCollection);
      for (const candidate of spot.candidates) {
        if (used === rows.length) rows.push(...newRows());
        const row = rows[used++];
        if (shared === undefined) {
          shared = row.fill(0);
          describeSpot(scene, spot, row);
          row[F.contextSaysName] = lexicalScore(lexical, context, Question.IsName);
        } else row.set(shared);
        candidate.row = row;
        describeCandidate(scene, candidate);
        const role = roleOf(candidate.form);
        const inRole = role === Role.Owner ? 1 : sigmoid(role === Role.Collection ? isCollection : -isCollection);
        row[F.contextSaysType] = sigmoid(role === Role.Owner ? isOwner : -isOwner) * inRole;
        const pattern = this.reader.patterns.match(scene, candidate)?.pattern;
        candidate.pattern = pattern?.source;
        row[F.pattern] = pattern === undefined ? 0 : pattern.paired ? 2 : 1;
      }
    }
    describeCompany(scene, spots, this.reader.gate.support);
    this.counts.described += spots.length;
  }

  /** Scores each candidate by itself, and returns the spots that keep any. */
  firstLook(scene: Scene, all: readonly Spot[], forest: Forest): Spot[] {
    const spots: Spot[] = [];
    for (const spot of all) {
      const { candidates } = spot;
      let kept = 0;
      for (const candidate of candidates) {
        const odds = forestScore(forest, candidate.row, 0, this.exhaustive);
        candidate.row[F.firstLook] = odds;
        candidate.strength = sigmoid(odds);
        if (odds > HOPELESS || candidate.pattern !== undefined || (candidate.byCue && kept > 0) || this.exhaustive)
          candidates[kept++] = candidate;
      }
      if (kept < candidates.length) candidates.length = kept;
      if (kept > 0) spots.push(spot);
    }
    describeCompanyAgain(scene, spots, this.support);
    return spots;
  }

  /** Scores each candidate in the light of the others, and reads the grammar of those still in doubt. */
  secondLook(scene: Scene, spots: readonly Spot[], forest: Forest): void {
    for (const spot of spots) {
      let syntax: Syntax | undefined;
      for (const candidate of spot.candidates) {
        const odds = forestScore(forest, candidate.row, candidate.row[F.firstLook], this.exhaustive);
        candidate.row[F.secondLook] = odds;
        if (Math.abs(odds) > IN_DOUBT && !this.exhaustive) continue;
        syntax ??= readSyntax(scene.tokens, spot.first, spot.last);
        describeSyntax(scene, candidate, syntax);
      }
      if (syntax !== undefined) this.counts.parsed++;
    }
  }
}
