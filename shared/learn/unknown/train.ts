import type { Comment, LabelledComment } from "../../contracts/comment.ts";
import { NamedropError } from "../../contracts/errors.ts";
import { Annotator } from "../../core/annotate/annotator.ts";
import type { NamedCatalog } from "../../core/annotate/finder.ts";
import type { Catalog } from "../../core/catalog/catalog.ts";
import { Crf, type Sequence } from "../../core/crf/crf.ts";
import { toLabels } from "../../core/crf/spans.ts";
import { overlap } from "../../core/disambiguate/spot.ts";
import { Lattice } from "../../core/generate/lattice.ts";
import { Story } from "../../core/generate/story.ts";
import { Tokenizer } from "../../core/text/tokenize.ts";
import { storyToken } from "../../core/unknown/clues.ts";
import { BASE, DISGUISED } from "../../core/unknown/span-features.ts";
import { chooseNames, type Described, type Name, propose, type Tagger } from "../../core/unknown/tagger.ts";
import { LONGEST, tokenFeatures } from "../../core/unknown/token-features.ts";
import { type LabelledSequence, trainCrf } from "../crf/train.ts";
import { seededRandom, shuffle } from "../logistic.ts";
import { Binned, boost, type Sample } from "../train/boost.ts";
import { FOLDS, foldsByPage } from "../train/lessons.ts";
import { disguise, type Lesson, readLesson } from "./lessons.ts";

export interface TaggerData {
  catalog: NamedCatalog;
  labelled: LabelledComment[];
  /** Labelled comments of another kind, which teach the CRF alone. */
  extra?: LabelledComment[];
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
  /** The names that the cascade leaves in each labelled comment, by steps that learned from no comment of its page. */
  crossValidate(): { comment: LabelledComment; names: Name[] }[];
}

const LEAST_MENTIONS = 20;
/** So many entries of each type are observed, evenly spread over the catalog. */
const ENTRIES = 6000;
const MOST_WEAK = 4000;
const MOST_OTHER = 2000;
const DISGUISED_SHARE = 0.6;
const WEIGHTS = { disguised: 0.5, extra: 0.5, weak: 0.3 };
const CRF = {
  scheme: "BILOU",
  passes: 5,
  l2: 1,
  rate: 0.1,
  dropout: 0,
} as const;
const TREES = { trees: 120, rate: 0.05, base: BASE, trends: [] };

interface Read extends Lesson {
  lattice: Lattice;
  features: Sequence;
}

function observeCatalog(story: Story, catalog: Catalog, labelOf: (type: string) => number): void {
  const tokenizer = new Tokenizer();
  for (const [label, entities] of Map.groupBy(catalog.entities, (entity) => labelOf(catalog.type(entity)))) {
    const stride = Math.max(entities.length / ENTRIES, 1);
    for (let at = 0; at < entities.length && label > 0; at += stride) {
      const tokens = tokenizer.name(catalog.name(entities[Math.floor(at)]));
      const name = Array.from({ length: tokens.count }, (_, token) => storyToken(tokens, token));
      if (name.length > 0 && name.length <= LONGEST) story.observeEntry(name, label);
    }
  }
}

/** Lets the story tell each lesson, having taken back what it learned from the lesson's fold. */
function readApart(story: Story, observed: Lesson[], lessons: Lesson[]): Read[] {
  const observe = (some: Lesson[], change: number): void => {
    for (const { clues, names } of some) story.observe(clues.tokens, names, change);
  };
  observe(observed, 1);
  return [...Map.groupBy(lessons, ({ fold }) => fold)].flatMap(([fold, ofFold]) => {
    const own = observed.filter((lesson) => lesson.fold === fold);
    observe(own, -1);
    const read = ofFold.map((lesson) => {
      const lattice = new Lattice(story, lesson.clues.tokens, LONGEST);
      return { ...lesson, lattice, features: tokenFeatures(lesson.clues, lattice, story.labels - 1) };
    });
    observe(own, 1);
    return read;
  });
}

const isIgnored = ({ comment, clues }: Lesson, first: number, last = first): boolean =>
  comment.ignore?.some((span) => overlap(span, { start: clues.tokens[first].start, end: clues.tokens[last].end })) ??
  false;

function sequenceOf(lesson: Read, types: string[]): LabelledSequence {
  const { names, features, weight } = lesson;
  const spans = names.map(({ first, last, label }) => ({ start: first, end: last + 1, type: types[label - 1] }));
  const labels = toLabels(spans, features.length, CRF.scheme);
  return { features, weight, labels: labels.map((label, at) => (isIgnored(lesson, at) ? null : label)) };
}

export function trainTagger(data: TaggerData): TrainedTagger {
  const { catalog, labelled, extra = [], unlabelled = [], other = [], typeNames = {}, seed, progress } = data;
  const random = seededRandom(seed);
  const sample = <T>(items: readonly T[], most: number): T[] => shuffle([...items], random).slice(0, most);
  const annotator = new Annotator({ catalogs: [catalog] });
  const rename = (type: string): string => typeNames[type] ?? type;
  const weak = sample(unlabelled, MOST_WEAK).map((comment) => ({
    ...comment,
    mentions: annotator.annotate(comment).mentions.map((mention) => ({ ...mention, type: rename(mention.type) })),
  }));
  const mentions = [...labelled, ...extra, ...weak].flatMap((comment) => comment.mentions);
  if (mentions.length < LEAST_MENTIONS) {
    const cause = `training needs ${LEAST_MENTIONS} mentions, and the comments give ${mentions.length}`;
    throw new NamedropError("BAD_LABELS", cause);
  }
  const types = [...new Set(mentions.map(({ type }) => type))].sort();
  const lessonsOf = (comments: LabelledComment[], weight: number): Lesson[] =>
    foldsByPage(comments).map((fold, at) => ({
      ...readLesson(comments[at], annotator.finders[0], types, fold),
      weight,
    }));
  const disguised = (lessons: Lesson[], weight: number): Lesson[] =>
    lessons
      .map((lesson) => ({ ...disguise(lesson, DISGUISED_SHARE, random), weight: lesson.weight * weight }))
      .filter((lesson) => lesson.disguised && weight > 0);

  progress?.("telling the comments by the generative tagger");
  const main = lessonsOf(labelled, 1);
  const extras = lessonsOf(extra, WEIGHTS.extra);
  const raw = lessonsOf(weak, WEIGHTS.weak);
  const others = lessonsOf(
    sample(other, MOST_OTHER).map((comment) => ({ ...comment, mentions: [] })),
    1,
  );
  const story = new Story(types.length + 1);
  observeCatalog(story, catalog.compiled.catalog, (type) => types.indexOf(rename(type)) + 1);
  const lessons = readApart(
    story,
    [...main, ...extras, ...raw],
    [
      ...main,
      ...disguised(main, WEIGHTS.disguised),
      ...others,
      ...extras,
      ...disguised(extras, WEIGHTS.disguised),
      ...raw.map((lesson) => disguise(lesson, DISGUISED_SHARE / 2, random)),
    ],
  );

  const aside = new Set([...extra, ...(labelled.length > 0 ? weak : [])]);
  const fitCrf = (heldOut: number): Crf => {
    progress?.(`fitting CRF ${heldOut + 1} of ${FOLDS + 1}`);
    const sequences = lessons.filter(({ fold }) => fold !== heldOut).map((lesson) => sequenceOf(lesson, types));
    return trainCrf(sequences, { ...CRF, seed });
  };
  const crfs = Array.from({ length: FOLDS + 1 }, (_, fold) => fitCrf(fold));
  progress?.("fitting the trees");
  const proposals = new Map<Read, Described[]>(
    lessons
      .filter(({ comment }) => !aside.has(comment))
      .map((lesson) => [
        lesson,
        propose(lesson.clues, lesson.lattice, lesson.features, { crf: crfs[lesson.fold], types }),
      ]),
  );
  const samples: Sample[] = [...proposals].flatMap(([lesson, described]) =>
    described.flatMap(({ first, last, type, row }) => {
      row[DISGUISED] = Number(lesson.disguised && labelled.length > 0);
      const label = lesson.names.some((name) => name.first === first && name.last === last && name.label === type + 1);
      return isIgnored(lesson, first, last) ? [] : { row, label, weight: lesson.weight, fold: lesson.fold };
    }),
  );
  const features = [...samples[0].row.keys()];
  const binned = new Binned(samples, features);
  const fitTrees = (heldOut: number): Tagger["forest"] => boost(binned, heldOut, { ...TREES, features, seed });
  const given = new Set(labelled);
  return {
    tagger: { types, story, crf: Crf.read(crfs[FOLDS].toJSON()), forest: fitTrees(FOLDS) },
    crossValidate(all?: boolean) {
      const forests = Array.from({ length: FOLDS }, (_, fold) => fitTrees(fold));
      return [...proposals]
        .filter(([{ comment, disguised }]) => given.has(comment) && !disguised)
        .map(([{ comment, clues, fold, linked }, described]) => ({
          comment,
          names: chooseNames(clues, described, { forest: forests[fold], types }, all ? [] : linked),
        }));
    },
  };
}
