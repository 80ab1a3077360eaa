import { TAG_NAMES } from "../../core/disambiguate/syntax/tagger.ts";
import { marginals } from "../../core/discover/crf/chain.ts";
import { Story, type Token } from "../../core/discover/generate/story.ts";
import { percent } from "../evaluate/score.ts";
import { seededRandom } from "../logistic.ts";
import type { GoldSentence } from "../relations/treebank.ts";
import { induce, plainToken } from "./induce.ts";

/** `label` is the tag's place in `TAG_NAMES`, whose first place is no tag. */
type Tagged = Token & { label: number };
/** By sentence: the chance of each label at each token, in any scale. */
type Beliefs = Float64Array[];

export interface InductionRow {
  words: number;
  /** In per cent: the tokens that the dictionary lists, and each tagger's accuracy on all and on the others. */
  listed: number;
  generative: number;
  hmm: number;
  generativeUnlisted: number;
  hmmUnlisted: number;
}

const LABELS = TAG_NAMES.length;
const ANY_TAG = 2 ** LABELS - 2;
const DICTIONARY_WORDS = [100, 1000, 5000];
/** The dictionary gives a word each tag that has this share of its uses. */
const LEAST_SHARE = 0.05;
const SWEEPS = 10;
const ROUNDS = 20;
const SMOOTHING = 0.01;

const readWords = ({ text, words }: GoldSentence): Tagged[] =>
  words
    .filter(({ start }) => start >= 0)
    .map(({ start, end, tag }) => ({
      ...plainToken(text.slice(start, end)),
      label: (TAG_NAMES as readonly string[]).indexOf(tag),
    }));

/** For each word, from the most frequent down, one use of each of its tags. */
function dictionaryOf(sentences: Tagged[][]): Tagged[][] {
  return [...Map.groupBy(sentences.flat(), ({ text }) => text).values()]
    .sort((a, b) => b.length - a.length)
    .map((uses) =>
      [...Map.groupBy(uses, ({ label }) => label).values()]
        .filter((some) => some.length >= LEAST_SHARE * uses.length)
        .map(([first]) => first),
    );
}

/** Averages the second half of the sweeps. */
function induceByStory(sentences: Token[][], entries: Tagged[]): Beliefs {
  const story = new Story(LABELS);
  for (const entry of entries) story.observeEntry([entry], entry.label);
  const beliefs = sentences.map(({ length }) => new Float64Array(length * LABELS));
  induce(story, sentences, { longest: 1, sweeps: SWEEPS, random: seededRandom(1) }, (sentence, lattice, sweep) => {
    for (let at = 0; sweep >= SWEEPS / 2 && at < beliefs[sentence].length; at++) {
      const token = Math.floor(at / LABELS);
      beliefs[sentence][at] += lattice.chance(token, token, at % LABELS);
    }
  });
  return beliefs;
}

/** A bigram HMM by Baum-Welch, from even chances over the tags that the dictionary allows. */
function induceByEm(sentences: Token[][]): Beliefs {
  const allowed = (tokens: Token[], at: number): number =>
    ((tokens[Math.floor(at / LABELS)].labels ?? 0) >> (at % LABELS)) & 1;
  let beliefs: Beliefs = sentences.map((tokens) =>
    new Float64Array(tokens.length * LABELS).map(
      (_, at) =>
        allowed(tokens, at) / (tokens[Math.floor(at / LABELS)].labels ?? 0).toString(2).replaceAll("0", "").length,
    ),
  );
  let steps = new Float64Array((LABELS + 1) ** 2);
  for (let round = 0; round < ROUNDS; round++) {
    const emitted = new Map<number, Float64Array>();
    const totals = new Float64Array(LABELS).fill(SMOOTHING);
    for (const [sentence, tokens] of sentences.entries()) {
      for (const [token, { key }] of tokens.entries()) {
        const counts = emitted.getOrInsertComputed(key, () => new Float64Array(LABELS));
        for (let label = 0; label < LABELS; label++) {
          counts[label] += beliefs[sentence][token * LABELS + label];
          totals[label] += beliefs[sentence][token * LABELS + label];
        }
      }
    }
    for (const [key, counts] of emitted)
      emitted.set(
        key,
        counts.map((count, label) => Math.log(count / totals[label])),
      );
    const transitions = steps.map((count, at) => {
      const row = steps.subarray(at - (at % (LABELS + 1))).subarray(0, LABELS + 1);
      return Math.log((count + SMOOTHING) / row.reduce((sum, each) => sum + each + SMOOTHING, 0));
    });
    steps = new Float64Array(steps.length);
    beliefs = sentences.map((tokens) => {
      const states = new Float64Array(tokens.length * LABELS);
      for (const [token, { key }] of tokens.entries()) states.set(emitted.get(key) ?? [], token * LABELS);
      const expected = marginals({ size: LABELS, states, transitions });
      for (let at = 0; at < steps.length; at++) steps[at] += expected.transitions[at];
      return expected.states;
    });
  }
  return beliefs;
}

/** Tags `heldOut` from its words alone and a dictionary of the most frequent words of `train`, which binds both taggers. */
export function studyInduction(train: GoldSentence[], heldOut: GoldSentence[]): InductionRow[] {
  const whole = dictionaryOf(train.map(readWords));
  const gold = heldOut.map(readWords);
  return DICTIONARY_WORDS.map((words) => {
    const entries = whole.slice(0, words).flat();
    const tags = new Map<number, number>();
    for (const { key, label } of entries) tags.set(key, (tags.get(key) ?? 0) | (1 << label));
    const sentences = gold.map((tokens) =>
      tokens.map(({ text, key, look }) => ({ text, key, look, labels: tags.get(key) ?? ANY_TAG })),
    );
    const accuracies = (beliefs: Beliefs): number[] => {
      const marked = gold.flatMap((tokens, sentence) =>
        tokens.map(({ key, label }, token) => {
          const row = beliefs[sentence].subarray(token * LABELS, (token + 1) * LABELS);
          return { listed: tags.has(key), right: row.indexOf(Math.max(...row)) === label };
        }),
      );
      return [marked, marked.filter(({ listed }) => !listed)].map((some) =>
        percent(some.filter(({ right }) => right).length, some.length),
      );
    };
    const [generative, generativeUnlisted] = accuracies(induceByStory(sentences, entries));
    const [hmm, hmmUnlisted] = accuracies(induceByEm(sentences));
    const listed = percent(gold.flat().filter(({ key }) => tags.has(key)).length, gold.flat().length);
    return { words, listed, generative, hmm, generativeUnlisted, hmmUnlisted };
  });
}
