import { NamedropError } from "../../contracts/errors.ts";
import type { LabelledText } from "../../contracts/grammar.ts";
import { round } from "../../core/annotate/round.ts";
import { OUTSIDE, type TypedSpan, toLabels } from "../../core/discover/crf/spans.ts";
import { EVIDENCE, type Evidence, featuresOf, type Reading } from "../../core/discover/grammar/features.ts";
import type { Label, Labeller } from "../../core/discover/grammar/labeller.ts";
import { type CrfModel, RELIABLE, readText } from "../../core/discover/grammar/tag.ts";
import type { Word } from "../../core/discover/grammar/words.ts";
import { type LabelledSequence, trainCrf } from "../crf/train.ts";
import { seededRandom, shuffle } from "../logistic.ts";

export interface Lessons {
  labelled?: readonly LabelledText[];
  /** Texts for the grammar to label. */
  unlabelled?: readonly string[];
  evidence?: readonly Evidence[];
  /** Whether it also learns from texts composed of the lists' names. */
  learnsLists?: boolean;
  seed?: number;
}

type Example = Reading & { spans: TypedSpan[] };
type Lesson = Omit<LabelledSequence, "features"> & { reading: Reading; shown: readonly Evidence[] };

const SCHEME = "BILOU";
/** About how many words training reads in all, within these bounds on its passes. */
const WORDS_READ = 300_000;
const PASSES = { least: 6, most: 30 };
/** The precision of a kind of label until it is measured. It counts as one label. */
const PRESUMED = 0.9;
/** What a text that the grammar labelled counts as, against a labelled one. */
const TAUGHT_WEIGHT = 0.3;
/** The most names of one list that texts are composed of. */
const MAX_COMPOSED = 2000;

export function trainCrfModel(labeller: Labeller, lessons: Lessons): CrfModel {
  const { labelled = [], unlabelled = [], evidence = EVIDENCE, learnsLists = true, seed = 1 } = lessons;
  const read = (text: string): Reading => readText(labeller, text);
  const examples = labelled.map(({ text, mentions }): Example => {
    const reading = read(text);
    return { ...reading, spans: mentions.flatMap((mention) => spanOf(reading.words, mention)) };
  });
  const found = unlabelled.map(read);
  if (!examples.some(({ spans }) => spans.length > 0) && !found.some(({ labels }) => labels.length > 0)) {
    throw new NamedropError("BAD_LABELS", "the texts hold no names to learn from");
  }
  const composed = learnsLists ? compose(labeller, seed).map(read) : [];
  const precision = measure(examples, [...found, ...composed]);

  // The grammar does not know every name, so a word that it passes over stays open.
  const taught = (reading: Reading, shown: readonly Evidence[]): Lesson[] => {
    const reliable = reading.labels.filter(({ kind }) => precision[kind] >= RELIABLE);
    const labels = toLabels(reliable, reading.words.length, SCHEME).map((label, at) =>
      label !== OUTSIDE || labeller.grammar.isOutside(reading.words[at].folded) ? label : null,
    );
    return reliable.length > 0 ? [{ reading, shown, labels, weight: TAUGHT_WEIGHT }] : [];
  };
  const all: Lesson[] = [
    ...examples.map((reading) => ({
      reading,
      shown: evidence,
      labels: toLabels(reading.spans, reading.words.length, SCHEME),
    })),
    ...found.flatMap((reading) => taught(reading, evidence)),
    // Shown the lists, the CRF would only copy them. Without them it learns what their names look like.
    ...composed.flatMap((reading) => taught(reading, [])),
  ];
  const words = all.reduce((sum, { labels }) => sum + labels.length, 0);
  const passes = Math.min(Math.max(Math.round(WORDS_READ / words), PASSES.least), PASSES.most);
  const sequences = all
    .values()
    .map((lesson) => ({ ...lesson, features: featuresOf(labeller, lesson.reading, lesson.shown) }));
  return { crf: trainCrf(sequences, { scheme: SCHEME, passes, seed, rate: 0.1, dropout: 0.2 }), evidence, precision };
}

/** The words that a mention touches. */
function spanOf(words: readonly Word[], { start, end, type }: LabelledText["mentions"][number]): TypedSpan[] {
  const first = words.findIndex((word) => word.end > start);
  const after = words.findLastIndex((word) => word.start < end) + 1;
  return first >= 0 && after > first ? [{ start: first, end: after, type }] : [];
}

/** How often each kind of label is right. A type that the labelled texts never have is not wanted. */
function measure(examples: readonly Example[], taught: readonly Reading[]): Record<string, number> {
  const types = new Set(examples.flatMap(({ spans }) => spans.map(({ type }) => type)));
  const tallies = new Map<string, { right: number; all: number }>();
  const tallyOf = ({ kind, type }: Label) =>
    tallies.getOrInsert(kind, { right: examples.length === 0 || types.has(type) ? PRESUMED : 0, all: 1 });
  const key = ({ start, end, type }: TypedSpan): string => `${start} ${end} ${type}`;
  for (const { labels } of taught) labels.forEach(tallyOf);
  for (const { labels, spans } of examples) {
    const wanted = new Set(spans.map(key));
    for (const label of labels) {
      tallyOf(label).all++;
      tallyOf(label).right += Number(wanted.has(key(label)));
    }
  }
  return Object.fromEntries(Array.from(tallies, ([kind, { right, all }]) => [kind, round(right / all)]));
}

/** Texts of one to three names from the lists, as people type a search. */
function compose({ lists }: Labeller, seed: number): string[] {
  const random = seededRandom(seed);
  const names = lists.types.flatMap((type) => shuffle(lists.names(type), random).slice(0, MAX_COMPOSED));
  shuffle(names, random);
  const texts: string[] = [];
  while (names.length > 0)
    texts.push(
      names
        .splice(-1 - Math.floor(random() * 3))
        .join(" ")
        .toLowerCase(),
    );
  return texts;
}
