import type { LabelledText } from "../../contracts/grammar.ts";
import type { Labeller } from "../../core/discover/grammar/labeller.ts";
import { type CrfModel, tagText } from "../../core/discover/grammar/tag.ts";
import { type SpanScores, scoreSpans } from "../crf/score.ts";

export function scoreTags(labeller: Labeller, texts: readonly LabelledText[], model?: CrfModel): SpanScores {
  return scoreSpans(
    texts.map(({ mentions }) => mentions),
    texts.map(({ text }) => tagText(labeller, text, model)),
  );
}
