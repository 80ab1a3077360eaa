import { F, FEATURE_GROUPS, FEATURE_NAMES, PLAIN_FEATURES } from "../../core/disambiguate/feature-names.ts";
import type { Forest } from "../../core/disambiguate/forest.ts";
import type { GateWeights } from "../../core/disambiguate/gate.ts";
import type { LexicalWeights } from "../../core/disambiguate/lexical.ts";
import type { Weights } from "../../core/disambiguate/model.ts";
import type { Scene } from "../../core/disambiguate/scene.ts";
import type { Spot } from "../../core/disambiguate/spot.ts";
import { Binned, type BoostSettings, boost, type Sample } from "./boost.ts";
import { fitSvm } from "./fit-svm.ts";
import { FOLDS, type Lesson, labelCandidates, sceneOf } from "./lessons.ts";

/** Features with which a candidate's score may only rise, and only fall. It keeps the trees sensible on new kinds of input. */
const RISING = [
  F.domainLean,
  F.fameAgainstChance,
  F.usuallyBesideTerm,
  F.usuallyOfType,
  F.termsOfType,
  F.buzzLead,
  F.usuallyCapitalised,
  F.usuallyQuoted,
  F.surprise,
  F.shareOfFullName,
  F.sameSpelling,
  F.capitalsTell,
  F.inQuotes,
  F.contextSaysName,
  F.contextSaysType,
  F.termInSentence,
  F.termBefore,
  F.termAfter,
  F.topicality,
  F.popularity,
  F.ownerPopularity,
  F.standing,
  F.ownerStanding,
  F.buzz,
  F.ownerBuzz,
  F.rank,
  F.lead,
  F.leadInRole,
  F.recent,
  F.ownerIsPage,
  F.creditsPage,
  F.linkedToPage,
  F.inThread,
  F.ownerInThread,
  F.gateOdds,
  F.ownerNamed,
  F.ownerTitles,
  F.ownerLinked,
  F.ownerBeside,
  F.sameRoleBeside,
  F.pattern,
  F.firstLook,
  F.sureOwnerNamed,
  F.sureOwnerTitles,
  F.sureRepeated,
  F.sureSameCollection,
  F.namesakeLead,
  F.sureOwnerBeside,
  F.sureSameRoleBeside,
  F.sureOtherMentions,
];
const FALLING = [
  F.ordinaryRate,
  F.awayTerms,
  F.editCost,
  F.place,
  F.unreleased,
  F.scopeSize,
  F.rivalIsNearer,
  F.insideLonger,
  F.acrossOther,
  F.rivalCandidates,
  F.sureInsideLonger,
  F.sureAcrossOther,
];
const TRENDS = FEATURE_NAMES.map((_, feature) => Number(RISING.includes(feature)) - Number(FALLING.includes(feature)));

export interface CascadeSettings {
  gate: GateWeights;
  /** One for each fold, learned without it, then one learned from all. */
  lexical: LexicalWeights[];
  /** Keys of `FEATURE_GROUPS` to leave out. */
  without?: string[];
  seed: number;
  progress?: (message: string) => void;
}

/**
 * Fits the two looks and the SVM. Each step learns from scores that the step before gave to comments that it had not
 * seen, as it will in service. Returns a model for each fold, learned without it, then one learned from all.
 */
export async function fitCascade(lessons: readonly Lesson[], settings: CascadeSettings): Promise<Weights[]> {
  const { gate, lexical, without = [], seed, progress } = settings;
  const dropped = new Set(without.flatMap((group) => FEATURE_GROUPS[group]));
  const upTo = (end: number): number[] =>
    [...FEATURE_NAMES.keys()].filter((at) => at < end && !dropped.has(FEATURE_NAMES[at]));
  const collect = (advance: (lesson: Lesson, scene: Scene, spots: Spot[]) => Spot[]): Sample[] => {
    const samples: Sample[] = [];
    for (const lesson of lessons) {
      const scene = sceneOf(lesson);
      const spots = lesson.room.reader.spots(scene);
      lesson.room.judge.describe(scene, spots, lexical[lesson.fold]);
      labelCandidates(lesson, advance(lesson, scene, spots), ({ row }, label, weight) => {
        samples.push({ row: row.slice(), label, weight: weight * lesson.weight, fold: lesson.fold });
      });
    }
    return samples;
  };
  const forests = (step: string, samples: Sample[], own: Omit<BoostSettings, "trends" | "seed">): Forest[] => {
    const data = new Binned(samples, own.features);
    return lexical.map((_, fold) => {
      progress?.(`${step}: ${samples.length} candidates, fit ${fold + 1} of ${FOLDS + 1}`);
      return boost(data, fold, { ...own, trends: TRENDS, seed });
    });
  };

  const first = forests(
    "first look",
    collect((_lesson, _scene, spots) => spots),
    { features: upTo(PLAIN_FEATURES), trees: 144, rate: 0.11 },
  );
  const firstLook = ({ room, fold }: Lesson, scene: Scene, spots: Spot[]): Spot[] =>
    room.judge.firstLook(scene, spots, first[fold]);
  const second = forests("second look", collect(firstLook), {
    features: upTo(F.secondLook),
    trees: 48,
    rate: 0.06,
    base: F.firstLook,
  });
  const samples = collect((lesson, scene, all) => {
    const spots = firstLook(lesson, scene, all);
    lesson.room.judge.secondLook(scene, spots, second[lesson.fold]);
    return spots;
  });

  const models: Weights[] = [];
  for (let fold = 0; fold <= FOLDS; fold++) {
    progress?.(`SVM: ${samples.length} candidates, fit ${fold + 1} of ${FOLDS + 1}`);
    const svm = await fitSvm(
      samples.filter((sample) => sample.fold !== fold),
      upTo(FEATURE_NAMES.length),
      seed,
    );
    models.push({ gate, lexical: lexical[fold], firstLook: first[fold], secondLook: second[fold], svm });
  }
  return models;
}
