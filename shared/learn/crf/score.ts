import type { TypedSpan } from "../../core/discover/crf/spans.ts";
import { type Score, scoreOf } from "../evaluate/score.ts";

export interface SpanScores {
  /** Over all spans. */
  micro: Score;
  /** The mean F1 of the types that are labelled. */
  macro: number;
  types: Record<string, Score>;
}

/** Strict scoring, in per cent: a span is right if its start, end and type are a label's. One list for each text. */
export function scoreSpans(
  labelled: readonly (readonly TypedSpan[])[],
  found: readonly (readonly TypedSpan[])[],
): SpanScores {
  const keyed = (texts: typeof found, only?: string): Set<string> =>
    new Set(
      texts.flatMap((spans, text) =>
        spans
          .filter(({ type }) => !only || type === only)
          .map(({ start, end, type }) => `${text} ${start} ${end} ${type}`),
      ),
    );
  const score = (type?: string): Score => {
    const [wanted, given] = [keyed(labelled, type), keyed(found, type)];
    const right = wanted.intersection(given).size;
    return scoreOf(right, given.size - right, wanted.size - right);
  };
  const names = [...new Set([...labelled, ...found].flat().map(({ type }) => type))].sort();
  const types = Object.fromEntries(names.map((type) => [type, score(type)]));
  const f1s = Object.values(types).flatMap(({ f1, mentions }) => (mentions > 0 ? [f1] : []));
  const macro = Math.round((10 * f1s.reduce((sum, f1) => sum + f1, 0)) / Math.max(1, f1s.length)) / 10;
  return { micro: score(), macro, types };
}
