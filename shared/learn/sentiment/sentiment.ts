import type { LabelledComment, Sentiment } from "../../contracts/comment.ts";
import { SENTIMENT_FEATURES, SentimentFeatures } from "../../core/annotate/sentiment/features.ts";
import { Lexicon, type WordLists } from "../../core/annotate/sentiment/lexicon.ts";
import { decide, SENTIMENT_VERSION, type SentimentModel } from "../../core/annotate/sentiment/sentiment.ts";
import { scalesSchema } from "../../core/annotate/sentiment/tone.ts";
import { storeWeights } from "../../core/tables/weights.ts";
import { Tokenizer } from "../../core/text/tokenize.ts";
import { type LogisticModel, logOdds, trainLogistic } from "../logistic.ts";

const COST = 0.5;
const POSITIVE_CUTS = [-1.25, -1, -0.75, -0.5, -0.25, 0, 0.25, 0.5];
const NEGATIVE_CUTS = [-2.5, -2.25, -2, -1.75, -1.5, -1.25, -1, -0.75, -0.5, -0.25, 0];
const FOLDS = 5;
const SENTIMENTS = ["positive", "negative", "neutral"] as const;

type Cuts = SentimentModel["cuts"];

export interface Verdict {
  truth: Sentiment;
  given: Sentiment;
}

/** One labelled mention, as the model sees it. */
interface Sample {
  features: Int32Array;
  mirrored: Int32Array;
  values: Float64Array;
  truth: Sentiment;
  weight: number;
}

const tokenizer = new Tokenizer();

export class SentimentTrainer {
  private readonly parts: Pick<SentimentModel, "lists" | "scales">;
  private readonly features: SentimentFeatures;
  private readonly written: Sample[];

  /** `written` are comments made up to show each construction. Every model learns from them, and none is scored. */
  constructor(lists: WordLists, scales: SentimentModel["scales"], written: LabelledComment[]) {
    this.parts = { lists, scales };
    this.features = new SentimentFeatures(new Lexicon(lists), scalesSchema.parse(scales));
    this.written = this.samples(written);
  }

  /** The cuts are the best ones for the folds of `comments`, each scored by weights that did not see it. */
  train(comments: LabelledComment[]): SentimentModel {
    const scored = holdOutArtists(comments).flatMap(({ seen, unseen }) => {
      const model = this.fit(seen);
      return this.samples(unseen).map(({ features, mirrored, values, truth }) => ({
        positive: logOdds(model, { features, values }),
        negative: logOdds(model, { features: mirrored, values }),
        truth,
      }));
    });
    const weights = storeWeights(this.fit(comments));
    return { version: SENTIMENT_VERSION, ...this.parts, cuts: bestCuts(scored), weights };
  }

  private fit(comments: LabelledComment[]): LogisticModel {
    const examples = [...this.samples(comments), ...this.written].flatMap(
      ({ features, mirrored, values, truth, weight }) => [
        { features, values, weight, label: truth === "positive" },
        { features: mirrored, values, weight, label: truth === "negative" },
      ],
    );
    return trainLogistic(examples, { size: SENTIMENT_FEATURES, cost: COST });
  }

  private samples(comments: LabelledComment[]): Sample[] {
    return comments.flatMap(({ text, mentions }) => {
      const tokens = tokenizer.comment(text);
      const described = this.features.read(tokens, mentions).flatMap(({ size }, target) => {
        this.features.describe(tokens, target);
        const features = this.features.features.slice(0, this.features.count);
        const values = this.features.values.slice(0, this.features.count);
        // The names of a list are one opinion told several times, so each counts for less.
        const sample = { features, mirrored: features.map((feature) => feature ^ 1), values, weight: size ** -0.5 };
        return Array.from({ length: size }, () => sample);
      });
      return described.map((sample, at) => ({ ...sample, truth: mentions[at].sentiment ?? "neutral" }));
    });
  }
}

const MARKED = /\[([+=-])([^\]]+)\]/;
const SIGNS: Record<string, Sentiment> = { "+": "positive", "-": "negative", "=": "neutral" };

/** Reads a comment whose mentions are marked: `love [+Smile], hate [-LDN], heard [=Alfie]`. */
export function parseMarked(marked: string): LabelledComment {
  const mentions: LabelledComment["mentions"] = [];
  let text = marked;
  for (let match = MARKED.exec(text); match !== null; match = MARKED.exec(text)) {
    const [whole, sign, name] = match;
    const start = match.index;
    mentions.push({ start, end: start + name.length, type: "name", entity: null, sentiment: SIGNS[sign] });
    text = text.slice(0, start) + name + text.slice(start + whole.length);
  }
  return { text, mentions };
}

/** The artist on whose page a comment stands, or else the one behind its first mention. */
function artistOf({ about, mentions }: LabelledComment): string {
  const { by, name } = mentions[0] as { by?: string; name?: string };
  return (about ?? by ?? name ?? "").toLowerCase();
}

/** Splits off each of five folds in turn. The folds are near in size, and an artist's comments are all in one. */
export function holdOutArtists(comments: LabelledComment[]): { seen: LabelledComment[]; unseen: LabelledComment[] }[] {
  const withMentions = comments.filter(({ mentions }) => mentions.length > 0);
  const byArtist = Map.groupBy(withMentions, artistOf);
  const folds = Array.from({ length: FOLDS }, (): LabelledComment[] => []);
  for (const own of [...byArtist.values()].sort((a, b) => b.length - a.length)) {
    folds.reduce((least, fold) => (fold.length < least.length ? fold : least)).push(...own);
  }
  return folds.map((unseen) => ({ unseen, seen: folds.filter((fold) => fold !== unseen).flat() }));
}

export function f1Scores(verdicts: Verdict[]): Record<Sentiment | "macro", number> {
  const [positive, negative, neutral] = SENTIMENTS.map((sentiment) => {
    let right = 0;
    let total = 0;
    for (const { truth, given } of verdicts) {
      if (truth === sentiment && given === sentiment) right++;
      total += Number(truth === sentiment) + Number(given === sentiment);
    }
    return total === 0 ? 0 : (2 * right) / total;
  });
  return { macro: (positive + negative + neutral) / 3, positive, negative, neutral };
}

/** Each pair of cuts is judged together with those around it, since one alone turns on a handful of negatives. */
function bestCuts(scored: (Cuts & { truth: Sentiment })[]): Cuts {
  const grid = POSITIVE_CUTS.flatMap((positive) => NEGATIVE_CUTS.map((negative) => ({ positive, negative })));
  const macros = grid.map(
    (cuts) =>
      f1Scores(scored.map(({ positive, negative, truth }) => ({ truth, given: decide(positive, negative, cuts) })))
        .macro,
  );
  const smoothed = grid.map((cuts) => {
    const around = macros.filter(
      (_, at) => Math.hypot(grid[at].positive - cuts.positive, grid[at].negative - cuts.negative) < 0.6,
    );
    return around.reduce((sum, macro) => sum + macro) / around.length;
  });
  return grid[smoothed.indexOf(Math.max(...smoothed))];
}
