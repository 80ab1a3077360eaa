import { z } from "zod";
import type { Tag } from "../../../contracts/grammar.ts";
import { checkLimit, MAX_TEXT_LENGTH } from "../../../contracts/limits.ts";
import { checkFormat, validate } from "../../../contracts/validate.ts";
import { round } from "../../annotate/round.ts";
import { Crf, type ScoredSpan } from "../crf/crf.ts";
import type { TypedSpan } from "../crf/spans.ts";
import { EVIDENCE, type Evidence, featuresOf, type Reading } from "./features.ts";
import type { Label, Labeller } from "./labeller.ts";
import { readWords } from "./words.ts";

const FORMAT = 1;
/** A kind of label that is right less often than this corrects nothing, and teaches nothing. */
export const RELIABLE = 0.8;
/** A span of the CRF's that is no likelier than this may be corrected. */
const UNSURE = 0.5;

export interface CrfModel {
  crf: Crf;
  evidence: readonly Evidence[];
  /** How often each kind of the labeller's labels was right in the labelled texts. */
  precision: Record<string, number>;
}

const storedSchema = z.object({
  format: z.literal(FORMAT),
  evidence: z.array(z.enum(EVIDENCE)),
  precision: z.record(z.string(), z.number()),
  crf: z.unknown(),
});

export const writeCrfModel = (model: CrfModel): string => `${JSON.stringify({ format: FORMAT, ...model })}\n`;

export function readCrfModel(json: unknown): CrfModel {
  checkFormat(json, "the CRF", FORMAT);
  const { evidence, precision, crf } = validate(storedSchema, json, "BAD_MODEL");
  return { evidence, precision, crf: Crf.read(crf) };
}

export function readText(labeller: Labeller, text: string): Reading {
  checkLimit(text.length, MAX_TEXT_LENGTH, "characters");
  const words = readWords(text);
  const listed = labeller.lists.find(words);
  return { words, listed, labels: labeller.label(words, listed) };
}

type Found = TypedSpan & Pick<Tag, "by" | "confidence">;

/** Tags a text with the CRF and corrects it, or without a model by the labeller alone. */
export function tagText(labeller: Labeller, text: string, model?: CrfModel): Tag[] {
  const reading = readText(labeller, text);
  const found: Found[] = model
    ? correct(model.crf.spans(model.crf.chain(featuresOf(labeller, reading, model.evidence))), reading.labels, model)
    : reading.labels.map((label) => ({ ...label, by: "grammar" }));
  return found.map(({ start: first, end: after, type, by, confidence }) => {
    const [start, end] = [reading.words[first].start, reading.words[after - 1].end];
    return {
      start,
      end,
      surface: text.slice(start, end),
      type,
      by,
      ...(confidence && { confidence: round(confidence) }),
    };
  });
}

/** A reliable label replaces the CRF's spans that differ from it, if the CRF is unsure of them. */
function correct(spans: readonly ScoredSpan[], labels: readonly Label[], { precision }: CrfModel): Found[] {
  const owners: (Found | undefined)[] = [];
  for (const span of spans) claim(owners, { ...span, by: "crf" });
  for (const { start, end, type, kind } of labels) {
    const confidence = precision[kind] ?? 0;
    const rivals = owners.slice(start, end).filter((owner) => owner !== undefined);
    const agrees = rivals[0]?.start === start && rivals[0].end === end && rivals[0].type === type;
    if (
      confidence < RELIABLE ||
      agrees ||
      rivals.some((rival) => rival.by === "crf" && Number(rival.confidence) > UNSURE)
    )
      continue;
    claim(owners, { start, end, type, by: "grammar", confidence });
  }
  // What a correction leaves of a span keeps its type.
  const found: Found[] = [];
  for (const [at, owner] of owners.entries()) {
    if (owner && owner === owners[at - 1]) found[found.length - 1].end++;
    else if (owner) found.push({ ...owner, start: at, end: at + 1 });
  }
  return found;
}

function claim(owners: (Found | undefined)[], span: Found): void {
  for (let at = span.start; at < span.end; at++) owners[at] = span;
}
