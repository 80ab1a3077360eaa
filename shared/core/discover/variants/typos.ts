import { Cost, editCost } from "../../spot/spelling.ts";
import { type Correction, findCorrections, WordIndexBuilder } from "../../spot/word-index.ts";
import { type Form, type Forms, REAL_WORD } from "./forms.ts";

/** Points for and against a typo, which is accepted from 0 up. */
const POINTS = {
  start: 0.5,
  wordLetter: 1.5,
  /** The rest of the name agrees. */
  otherWords: 3,
  otherLetter: 0.5,
  /** For each doubling of the right name's count over the wrong one's. */
  dominance: 2.5,
  /** For each doubling of the names that it might resemble by chance. */
  crowd: -0.8,
  plainEdit: -8,
  /** A letter is changed for one far from it on the keyboard. */
  farKey: -4,
  firstLetter: -5,
  /** The right word is known outside the list, and the wrong one is not. */
  unheardOf: 3,
};
const MOST_LETTERS = 12;

export type Corrector = (word: string) => Correction[];

/** For each word that may be a slip, the list's words that it may stand for. A real word stands for none. */
export function correctorOf(forms: Forms): Corrector {
  const builder = new WordIndexBuilder();
  for (const word of forms.vocabulary()) builder.add(word, Math.log2(forms.support(word)) + forms.rate(word));
  const index = builder.finish();
  const corrections = new Map<string, Correction[]>();
  for (const typed of forms.vocabulary()) {
    const [rate, support] = [forms.rate(typed), forms.support(typed)];
    if (rate >= REAL_WORD) continue;
    const likely = findCorrections(index, typed).filter(
      ({ word }) =>
        (rate === 0 || forms.rate(word) >= rate + 2) && (support <= 2 || forms.support(word) >= support * 20),
    );
    if (likely.length > 0) corrections.set(typed, likely);
  }
  return (word) => corrections.get(word) ?? [];
}

function pointsFor(forms: Forms, form: Form, target: Form, typed: string, { word, cost }: Correction): number {
  const others = form.words.reduce((sum, each) => sum + each.length, -typed.length);
  const typing = editCost(typed, word);
  return (
    POINTS.start +
    POINTS.wordLetter * Math.min(word.length, MOST_LETTERS) +
    (others > 2 ? POINTS.otherWords : 0) +
    POINTS.otherLetter * Math.min(others, MOST_LETTERS) +
    POINTS.dominance * Math.min(Math.log2(target.count / form.count), 4) +
    POINTS.crowd * Math.log2(forms.sizeOf(form.scope)) +
    (POINTS.plainEdit * (cost + typing)) / (2 * Cost.Plain) +
    (typed.length === word.length && cost >= Cost.Plain ? POINTS.farKey : 0) +
    (typed[0] === word[0] ? 0 : POINTS.firstLetter) +
    (forms.rate(word) > 0 && forms.rate(typed) === 0 ? POINTS.unheardOf : 0)
  );
}

/** Merges each name into the one that it most likely is with a word mistyped, looking at the words from `first` on. */
export function mergeTypos(forms: Forms, correct: Corrector, first: 0 | -1): void {
  const slips: { form: Form; target: Form; points: number }[] = [];
  for (const form of forms.all()) {
    for (let at = first && form.words.length - 1; at < form.words.length; at++) {
      const typed = form.words[at];
      for (const correction of correct(typed)) {
        const target = forms.find(form.scope, form.words.with(at, correction.word));
        const points = target ? pointsFor(forms, form, target, typed, correction) : -1;
        if (target && points >= 0) slips.push({ form, target, points });
      }
    }
  }
  const targets = new Set<Form>();
  for (const { form, target } of slips.sort((a, b) => b.points - a.points)) {
    if (targets.has(form)) continue;
    targets.add(target);
    forms.merge(form, target);
  }
}
