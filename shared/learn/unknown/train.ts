import type { Comment, LabelledComment } from "../../contracts/comment.ts";
import { NamedropError } from "../../contracts/errors.ts";
import { Annotator } from "../../core/annotate/annotator.ts";
import type { NamedCatalog } from "../../core/annotate/finder.ts";
import { LIKELY } from "../../core/disambiguate/choose.ts";
import type { Forest } from "../../core/disambiguate/forest.ts";
import { Crf } from "../../core/discover/crf/crf.ts";
import { sameStretch } from "../../core/discover/unknown/listings.ts";
import { BASE } from "../../core/discover/unknown/span-features.ts";
import { chooseNames, propose, type Tagger } from "../../core/discover/unknown/tagger.ts";
import { contextFeatures, tokenFeatures } from "../../core/discover/unknown/token-features.ts";
import { type LabelledSequence, trainCrf } from "../crf/train.ts";
import { seededRandom, shuffle } from "../logistic.ts";
import { Binned, boost, type Sample } from "../train/boost.ts";
import { ExampleWriter, readTemplates } from "../train/examples.ts";
import { FOLDS, foldsByPage } from "../train/lessons.ts";
import { Disguiser } from "./disguise.ts";
import { learnHabits } from "./habits.ts";
import { isIgnored, type Lesson, labelsOf, type Reading, readLesson, SCHEME } from "./lessons.ts";
import { labelRaw } from "./raw.ts";
import { summariseUnknown, type UnknownReport } from "./report.ts";
import { learnStory, tellApart } from "./story.ts";

export interface TaggerData {
  catalog: NamedCatalog;
  labelled: LabelledComment[];
  /** Labelled comments of another kind, which teach the scout alone. */
  related?: LabelledComment[];
  /** Raw comments on the domain, which the cascade labels. */
  unlabelled?: Comment[];
  /** Comments on other subjects, taken to mention nothing. */
  other?: Comment[];
  /** The labels' type for each of the catalog's, where they differ. */
  typeNames?: Record<string, string>;
  seed: number;
  progress?: (message: string) => void;
}

export interface TrainedTagger {
  tagger: Tagger;
  /** Scores each labelled comment by steps that learned from no comment of its page. */
  crossValidate(): UnknownReport;
}

const LEAST_MENTIONS = 20;
const MOST_UNLABELLED = 200_000;
const MOST_OTHER = 1000;
/** Without labels, so many comments that the cascade labelled take their place. */
const MOST_WEAK_LESSONS = 4000;
/** Disguised names are many more than real unknown ones, so they weigh less where confidence is set. */
const DISGUISED_WEIGHT = { crf: 0.5, trees: 0.2 };
/** Invented sentences number at most this share of the real comments, which they would otherwise drown. */
const EXAMPLES = { rounds: 4, weight: 0.5, share: 1 / 3 };
const CRF = { scheme: SCHEME, passes: 4, l2: 1, rate: 0.1 } as const;
const TREES = { trees: 320, rate: 0.05, base: BASE, trends: [] };

/** As it will be after it is stored. */
const rounded = (crf: Crf): Crf => Crf.read(crf.toJSON());

/** A CRF of contexts alone, from comments whose labels leave the unknown names out or follow other rules. */
function trainScout(comments: LabelledComment[], reading: Reading, random: () => number, seed: number): Crf {
  const disguiser = new Disguiser(reading, random);
  const sequences = comments.values().map((comment): LabelledSequence => {
    const plain = readLesson(comment, reading);
    const lesson = random() < 0.7 ? disguiser.swap(plain) : disguiser.hide(plain);
    return { features: contextFeatures(lesson.clues), labels: labelsOf(lesson, reading.types) };
  });
  return rounded(trainCrf(sequences, { ...CRF, seed }));
}

/** The domain's invented sentences, filled from the catalog. Each keeps to one fold. */
function writeExamples(
  { compiled, domain }: NamedCatalog,
  most: number,
  random: () => number,
): Pick<Lesson, "comment" | "fold">[] {
  const writer = new ExampleWriter(compiled, domain.rules, random);
  const templates = readTemplates(domain.examples);
  const rounds = Math.min(EXAMPLES.rounds, Math.floor(most / templates.length));
  return templates.flatMap((template, at) =>
    Array.from({ length: rounds }, () => writer.write(template)).flatMap((example) =>
      example ? { comment: example.comment, fold: at % FOLDS } : [],
    ),
  );
}

export function trainTagger(data: TaggerData): TrainedTagger {
  const { catalog, related = [], other = [], typeNames = {}, seed, progress } = data;
  const random = seededRandom(seed);
  const sample = <T>(items: readonly T[], most: number): T[] => shuffle([...items], random).slice(0, most);
  const rename = (type: string): string => (Object.hasOwn(typeNames, type) ? typeNames[type] : type);
  const annotator = new Annotator({ catalogs: [catalog] });
  const [finder] = annotator.finders;

  progress?.("labelling the raw comments");
  const unlabelled = sample(data.unlabelled ?? [], MOST_UNLABELLED);
  const weak = labelRaw(unlabelled, annotator);
  const hasLabels = data.labelled.length > 0;
  const labelled = hasLabels ? data.labelled : weak.splice(0, MOST_WEAK_LESSONS);
  const mentions = labelled.flatMap((comment) => comment.mentions);
  if (mentions.length < LEAST_MENTIONS) {
    const cause = `training needs ${LEAST_MENTIONS} mentions, and the comments give ${mentions.length}`;
    throw new NamedropError("BAD_LABELS", cause);
  }
  const types = [...new Set(mentions.map(({ type }) => rename(type)))].sort();
  const habits = learnHabits(unlabelled, finder);
  const reading = { finder, habits, types, rename };

  progress?.("fitting the scout");
  const forScout = [...weak, ...related];
  const scout = forScout.length > 0 ? trainScout(forScout, reading, random, seed) : undefined;

  progress?.("fitting the generative tagger");
  const lessonsOf = (comments: LabelledComment[]): Lesson[] =>
    foldsByPage(comments).map((fold, at) => readLesson(comments[at], reading, fold));
  const main = lessonsOf(labelled);
  const disguiser = new Disguiser(reading, random);
  const examples = writeExamples(catalog, main.length * EXAMPLES.share, random)
    .filter(({ comment }) => comment.mentions.every(({ type }) => types.includes(rename(type))))
    .map(({ comment, fold }) => ({ ...readLesson(comment, reading, fold), weight: EXAMPLES.weight }));
  const disguised = [...main, ...examples]
    .flatMap((lesson) => [disguiser.hide(lesson), disguiser.swap(lesson)])
    .flatMap((lesson) => (lesson.disguised ? { ...lesson, weight: DISGUISED_WEIGHT.crf } : []));
  const others = lessonsOf(sample(other, MOST_OTHER).map((comment) => ({ ...comment, mentions: [] })));
  const story = learnStory(reading, main);
  const lessons = tellApart(story, main, [...main, ...examples, ...disguised, ...others]).map((lesson) => ({
    ...lesson,
    features: tokenFeatures(lesson.clues, lesson.lattice, scout),
    labels: labelsOf(lesson, types),
  }));

  const crfs = Array.from({ length: FOLDS + 1 }, (_, heldOut) => {
    progress?.(`fitting CRF ${heldOut + 1} of ${FOLDS + 1}`);
    return trainCrf(
      lessons.filter(({ fold }) => fold !== heldOut),
      { ...CRF, seed },
    );
  });

  progress?.("fitting the trees");
  const proposals = lessons.map(({ clues, lattice, features, fold }) =>
    propose(clues, lattice, features, { crf: crfs[fold], types }),
  );
  const samples = lessons.flatMap((lesson, at): Sample[] =>
    proposals[at].flatMap((proposal) => {
      const { row, type } = proposal;
      const weight = lesson.disguised && hasLabels ? DISGUISED_WEIGHT.trees : lesson.weight;
      const label = lesson.names.some((name) => sameStretch(name, proposal) && name.label === type + 1);
      return isIgnored(lesson, proposal) ? [] : { row, label, weight, fold: lesson.fold };
    }),
  );
  const features = [...(samples[0]?.row.keys() ?? [BASE])];
  const binned = new Binned(samples, features);
  const fitTrees = (heldOut: number): Forest => boost(binned, heldOut, { ...TREES, features, seed });
  return {
    tagger: { types, habits, story, scout, crf: rounded(crfs[FOLDS]), forest: fitTrees(FOLDS) },
    crossValidate() {
      const forests = Array.from({ length: FOLDS }, (_, fold) => fitTrees(fold));
      const places = new Map(
        lessons.flatMap(({ comment, disguised }, at) => (disguised ? [] : [[comment, at] as const])),
      );
      return summariseUnknown(labelled, (comment) => {
        const at = places.get(comment) as number;
        const { mentions } = annotator.annotate(comment);
        const names = chooseNames(
          lessons[at].clues,
          proposals[at],
          { forest: forests[lessons[at].fold], types },
          mentions,
        );
        return [...mentions, ...names.flatMap((name) => (name.confidence >= LIKELY ? { ...name, entity: null } : []))];
      });
    },
  };
}
