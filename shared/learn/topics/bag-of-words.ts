import { foldWords } from "../../core/text/tokenize.ts";
import { logOdds, trainLogistic } from "../logistic.ts";

/** The usual baseline: TF-IDF, and a logistic regression for each label. */
export function bagOfWords(examples: { text: string; label: string }[]): (text: string) => string {
  const uses = Map.groupBy(
    examples.flatMap(({ text }) => [...new Set(foldWords(text))]),
    (word) => word,
  );
  const words = new Map(
    uses
      .entries()
      .map(([word, { length }], at) => [word, { at, idf: 1 + Math.log((1 + examples.length) / (1 + length)) }]),
  );
  const read = (text: string): { features: number[]; values: number[] } => {
    const found = [
      ...Map.groupBy(
        foldWords(text).flatMap((word) => words.get(word) ?? []),
        (word) => word,
      ),
    ];
    const values = found.map(([{ idf }, { length }]) => idf * (1 + Math.log(length)));
    const norm = Math.hypot(...values);
    return { features: found.map(([{ at }]) => at), values: values.map((value) => value / norm) };
  };
  const rows = examples.map(({ text }) => read(text));
  const labels = [...new Set(examples.map(({ label }) => label))];
  const models = labels.map((label) =>
    trainLogistic(
      rows.map((row, at) => ({ ...row, label: examples[at].label === label })),
      { size: words.size, cost: 10 },
    ),
  );
  return (text) => {
    const row = read(text);
    const scores = models.map((model) => logOdds(model, row));
    return labels[scores.indexOf(Math.max(...scores))];
  };
}
