import type { LabelledComment } from "../../contracts/comment.ts";
import { overlap } from "../../core/disambiguate/spot.ts";
import type { Sequence } from "../../core/discover/crf/feature.ts";
import { type TypedSpan, toLabels } from "../../core/discover/crf/spans.ts";
import { Lattice } from "../../core/discover/generate/lattice.ts";
import { OUTSIDE, placeOf, Story, type Token } from "../../core/discover/generate/story.ts";
import { scoreSpans } from "../crf/score.ts";
import { trainCrf } from "../crf/train.ts";
import { seededRandom } from "../logistic.ts";
import { plot } from "../plot.ts";
import { hasCapital, induce, plainToken } from "./induce.ts";

interface Sentence {
  tokens: Token[];
  spans: TypedSpan[];
}
type Gazetteer = { name: Token[]; type: string }[];

export interface TurkishRow {
  entries: number;
  sentences: number;
  generative: number;
  crf: number;
}

const TYPE_OF: Record<string, string> = { person: "person", org: "org", gpe: "place", loc: "place" };
const TYPES = ["person", "org", "place"];
const SENTENCES = [1, 5, 20, 100, 500];
export const ENTRIES = [10, 100, 1000];
/** Labelled sentences come from so many at the start of train, and gazetteers from the rest. */
const POOL = 500;
const DRAWS = 3;
const LONGEST = 6;
const UNLABELLED = 500;
const LEAST_CHANCE = 0.35;

/** A case ending after an apostrophe is a token by itself, and no part of the name. */
function readSentence({ text, mentions }: LabelledComment): Sentence {
  const words = Array.from(text.matchAll(/'?[^\s']+|'/g), ({ 0: word, index }) => ({
    word,
    start: index,
    end: index + word.length,
  }));
  const spans = mentions.flatMap((mention) => {
    const start = words.findIndex((word) => overlap(word, mention));
    const end = words.findLastIndex((word) => overlap(word, mention) && word.word[0] !== "'") + 1;
    return mention.type in TYPE_OF && end > start ? { start, end, type: TYPE_OF[mention.type] } : [];
  });
  return { tokens: words.map(({ word }) => plainToken(word, "tr")), spans };
}

const spell = (tokens: Token[]): string => tokens.map(({ text }) => text).join(" ");

/** The most frequent names of each type. */
function gazetteerOf(sentences: Sentence[], entries: number): Gazetteer {
  const names = sentences.flatMap(({ tokens, spans }) =>
    spans.map(({ start, end, type }) => ({ name: tokens.slice(start, end), type })),
  );
  return TYPES.flatMap((type) =>
    [
      ...Map.groupBy(
        names.filter((each) => each.type === type),
        ({ name }) => spell(name),
      ).values(),
    ]
      .sort((a, b) => b.length - a.length)
      .slice(0, entries)
      .map(([first]) => first),
  );
}

function likeliestNames(lattice: Lattice, length: number): TypedSpan[] {
  const likely: (TypedSpan & { chance: number })[] = [];
  for (let start = 0; start < length; start++) {
    for (let end = start + 1; end <= Math.min(length, start + LONGEST); end++) {
      for (const [at, type] of TYPES.entries()) {
        const chance = lattice.chance(start, end - 1, at + 1);
        if (chance >= LEAST_CHANCE) likely.push({ start, end, type, chance });
      }
    }
  }
  return likely.filter((span) => !likely.some((other) => other.chance > span.chance && overlap(span, other)));
}

/** Without this, a large gazetteer spells so much better than a few sentences that its types take over the text. */
const namesHaveCapitals = (token: Token): Token => (hasCapital(token) ? token : { ...token, labels: 1 << OUTSIDE });

function tagByStory(
  labelled: Sentence[],
  gazetteer: Gazetteer,
  unlabelled: Sentence[],
  test: Sentence[],
): TypedSpan[][] {
  const story = new Story(TYPES.length + 1);
  const labelOf = (type: string): number => TYPES.indexOf(type) + 1;
  for (const { name, type } of gazetteer) story.observeEntry(name, labelOf(type));
  for (const { tokens, spans } of labelled)
    story.observe(
      tokens,
      spans.map(({ start, end, type }) => ({ first: start, last: end - 1, label: labelOf(type) })),
    );
  induce(
    story,
    unlabelled.map(({ tokens }) => tokens.map(namesHaveCapitals)),
    { longest: LONGEST, sweeps: 1, random: seededRandom(1) },
  );
  return test.map(({ tokens }) => likeliestNames(new Lattice(story, tokens, LONGEST), tokens.length));
}

/** Words, looks and affixes in a window, and where the gazetteer has the phrase or the word. */
function featuresFor(gazetteer: Gazetteer): (sentence: Sentence) => Sequence {
  const phrases = Map.groupBy(gazetteer, ({ name }) => spell(name));
  const words = new Set(gazetteer.flatMap(({ name, type }) => name.map(({ text }) => `${type} ${text}`)));
  return ({ tokens }) => {
    const features = tokens.map(({ text, look }, at) => [
      "bias",
      ...[-2, -1, 0, 1, 2].flatMap((by) => [
        `word${by} ${tokens[at + by]?.text}`,
        `look${by} ${tokens[at + by]?.look}`,
      ]),
      `looks ${tokens[at - 1]?.look} ${look} ${tokens[at + 1]?.look}`,
      ...[2, 3, 4].flatMap((size) => [`start ${text.slice(0, size)}`, `end ${text.slice(-size)}`]),
      ...TYPES.filter((type) => words.has(`${type} ${text}`)).map((type) => `listed word ${type}`),
    ]);
    for (let first = 0; first < tokens.length; first++) {
      for (let last = first; last < Math.min(tokens.length, first + LONGEST); last++) {
        for (const { type } of phrases.get(spell(tokens.slice(first, last + 1))) ?? [])
          for (let at = first; at <= last; at++)
            features[at].push(`listed ${type}`, `listed ${type} ${placeOf(at, first, last)}`);
      }
    }
    return features;
  };
}

/** Strict F1 for each size of gazetteer and of labelled set. Small sets are drawn several times, and averaged. */
export function studyTurkish(train: LabelledComment[], heldOut: LabelledComment[]): TurkishRow[] {
  const [all, test] = [train, heldOut].map((comments) => comments.map(readSentence));
  // One sentence without a name would teach a CRF no label.
  const pool = all.slice(0, POOL).toSorted((a, b) => Number(a.spans.length === 0) - Number(b.spans.length === 0));
  const rest = all.slice(POOL);
  const f1 = (found: TypedSpan[][]): number =>
    scoreSpans(
      test.map(({ spans }) => spans),
      found,
    ).micro.f1;
  return ENTRIES.flatMap((entries) => {
    const gazetteer = gazetteerOf(rest, entries);
    const featuresOf = featuresFor(gazetteer);
    const described = test.map(featuresOf);
    return SENTENCES.map((sentences) => {
      const draws = sentences < 100 ? DRAWS : 1;
      const row = { entries, sentences, generative: 0, crf: 0 };
      for (let draw = 0; draw < draws; draw++) {
        const labelled = (sentences === 1 ? pool : all).slice(draw * sentences, (draw + 1) * sentences);
        const crf = trainCrf(
          labelled.map((sentence) => ({
            features: featuresOf(sentence),
            labels: toLabels(sentence.spans, sentence.tokens.length, "BIO"),
          })),
          { scheme: "BIO", passes: sentences < 100 ? 50 : 12, l2: 0.1 },
        );
        row.crf += f1(described.map((features) => crf.spans(crf.chain(features)))) / draws;
        row.generative += f1(tagByStory(labelled, gazetteer, rest.slice(0, UNLABELLED), test)) / draws;
      }
      return row;
    });
  });
}

export function turkishPlot(rows: TurkishRow[]): string {
  const series = (["generative", "crf"] as const).flatMap((tagger) =>
    ENTRIES.map((entries) => ({
      name: `${tagger === "crf" ? "CRF" : tagger}, ${entries} entries`,
      points: rows.filter((row) => row.entries === entries).map((row) => ({ x: row.sentences, y: row[tagger] })),
    })),
  );
  return plot(
    "Names in Turkish, from a gazetteer and a few labels",
    { label: "labelled sentences", ticks: SENTENCES, log: true },
    { label: "strict F1", ticks: [0, 10, 20, 30, 40, 50, 60, 70, 80] },
    series,
  );
}
