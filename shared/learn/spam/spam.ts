import type { Comment } from "../../contracts/comment.ts";
import { FIRST_CLASS_FEATURE, SPAM_FEATURES, SpamFeatures, type SpamLists } from "../../core/annotate/spam/features.ts";
import { SPAM_VERSION, type SpamModel } from "../../core/annotate/spam/spam.ts";
import { storeWeights } from "../../core/tables/weights.ts";
import { Tokenizer } from "../../core/text/tokenize.ts";
import { type Example, type LogisticModel, logOdds, trainLogistic } from "../logistic.ts";

const COST = 4;
/** Features of classes are learned this much larger, so that the model leans on them before single words. */
const CLASS_SIZE = 2.5;
/** One raw comment in so many is learned from even if it is easy. */
const SAMPLE = 9;
/** The log odds above which a raw comment is hard, and so worth learning from. */
const HARD = -2;
/** The share of fans' comments that the threshold marks. Some of those are adverts indeed. */
const FANS_MARKED = 0.012;

/**
 * A raw comment is taken as honest, at a small weight, or as spam, or is left out, by the log odds that a first model
 * gives it. Moderated forums hold little spam, so they are believed further.
 */
const TRUST = {
  moderated: { weight: 0.02, honestTo: 3, spamFrom: Infinity },
  open: { weight: 0.03, honestTo: 0, spamFrom: 3 },
};
const GUESSED_SPAM_WEIGHT = 0.2;
const OPEN_SOURCES = ["youtube"];

export interface SpamRow {
  text: string;
  label: "spam" | "ham";
  group: string;
}

export interface SpamEvidence {
  /** Made-up comments of kinds that the labelled rows lack. */
  written: Record<SpamRow["label"], string[]>;
  raw: Comment[];
  /** Fans' comments, which set the threshold and teach no weight. */
  fans: Comment[];
}

const sizeOf = (feature: number): number => (feature < FIRST_CLASS_FEATURE ? 1 : CLASS_SIZE);

export class SpamTrainer {
  private readonly lists: SpamLists;
  private readonly tokenizer = new Tokenizer();
  private readonly features: SpamFeatures;
  private readonly written: Example[];
  private readonly raw: (Example & { trust: typeof TRUST.open })[];
  private readonly fans: Example[];

  constructor(lists: SpamLists, { written, raw, fans }: SpamEvidence) {
    this.lists = lists;
    this.features = new SpamFeatures(lists);
    this.written = [
      ...written.spam.map((text) => this.example(text, true)),
      ...written.ham.map((text) => this.example(text)),
    ];
    this.raw = raw.map(({ text, source = "" }) => {
      const trust = OPEN_SOURCES.includes(source) ? TRUST.open : TRUST.moderated;
      return { ...this.example(text), weight: trust.weight, trust };
    });
    this.fans = fans.map(({ text }) => this.example(text));
  }

  train(rows: SpamRow[]): SpamModel {
    const labelled = [...rows.map(({ text, label }) => this.example(text, label === "spam")), ...this.written];
    const sample = this.raw.filter(({ trust }, at) => trust === TRUST.moderated && at % SAMPLE === 0);
    const first = learn([...labelled, ...sample]);
    const guessed = this.raw.flatMap((example, at) => {
      const odds = logOdds(first, example);
      if (odds > example.trust.spamFrom) return [{ ...example, label: true, weight: GUESSED_SPAM_WEIGHT }];
      return odds <= example.trust.honestTo && (odds > HARD || at % SAMPLE === 0) ? [example] : [];
    });
    const model = learn([...labelled, ...guessed]);
    const odds = this.fans.map((example) => logOdds(model, example)).sort((a, b) => b - a);
    // The cut moves into the bias, so that the threshold is a half.
    const bias = model.bias - odds[Math.floor(odds.length * FANS_MARKED)];
    const weights = model.weights.map((weight, feature) => weight * sizeOf(feature));
    return { version: SPAM_VERSION, threshold: 0.5, lists: this.lists, weights: storeWeights({ weights, bias }) };
  }

  private example(text: string, label = false): Example {
    this.features.read(this.tokenizer.comment(text));
    const features = this.features.found.toArray();
    const values = new Float32Array(features).map((feature) => sizeOf(feature) * this.features.value);
    return { features, values, label };
  }
}

function learn(examples: Example[]): LogisticModel {
  return trainLogistic(examples, { size: SPAM_FEATURES, cost: COST, passes: 10 });
}

/** Splits off each group in turn. A text that the group holds is not seen, even where another group repeats it. */
export function holdOutGroups(rows: SpamRow[]): { group: string; seen: SpamRow[]; unseen: SpamRow[] }[] {
  return [...new Set(rows.map(({ group }) => group))].map((group) => {
    const unseen = rows.filter((row) => row.group === group);
    const texts = new Set(unseen.map(({ text }) => plain(text)));
    return { group, unseen, seen: rows.filter(({ text }) => !texts.has(plain(text))) };
  });
}

/** A text less its case, spacing and punctuation, to find repeats by. */
export const plain = (text: string): string => text.toLowerCase().replace(/<[^>]*>|&#?\w+;|[^\p{L}\p{N}]/gu, "");

export function judge(verdicts: { marked: boolean; spam: boolean }[]): {
  mcc: number;
  caught: number;
  wronged: number;
} {
  const counts = [0, 0, 0, 0];
  for (const { marked, spam } of verdicts) counts[2 * Number(spam) + Number(marked)]++;
  const [passed, wronged, missed, caught] = counts;
  const spread = Math.sqrt((caught + wronged) * (caught + missed) * (passed + wronged) * (passed + missed));
  return {
    mcc: spread === 0 ? 0 : (caught * passed - wronged * missed) / spread,
    caught: caught / (caught + missed),
    wronged: wronged / (wronged + passed),
  };
}
