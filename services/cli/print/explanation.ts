import type {
  CatalogExplanation,
  ExplainedCandidate,
  ExplainedCue,
  ExplainedSpot,
} from "../../../shared/contracts/explanation.ts";
import { counted } from "../terminal.ts";

/** The reasons behind one catalog's mentions, for a person to read. */
export function explanationLines({ catalog, entities, page, cues, spots }: CatalogExplanation): string[] {
  const heading = `${catalog}: ${counted(entities, "entity", "entities")}${page ? `, on the page of ${page}` : ""}`;
  return [heading, ...[...cues.map(cueLine), ...spots.flatMap(spotLines)].map((line) => `  ${line}`)];
}

function cueLine({ name, surface, restriction, entities }: ExplainedCue): string {
  return `cue ${name}${surface && ` "${surface}"`}: ${restriction} leaves ${counted(entities, "entity", "entities")}`;
}

function spotLines({ surface, accepted, candidates, features }: ExplainedSpot): string[] {
  const weights = features.map(({ name, weight }) => `${name} ${weight < 0 ? "" : "+"}${weight.toFixed(2)}`);
  const reasons = [...candidates.map(candidateLine), ...(weights.length > 0 ? [weights.join(", ")] : [])];
  return [`"${surface}": ${accepted ? "a mention" : "not a mention"}`, ...reasons.map((line) => `  ${line}`)];
}

function candidateLine({ confidence, entity, form, edits, against, pattern }: ExplainedCandidate): string {
  const notes = [
    `by ${form}`,
    edits > 0 && counted(edits, "edit"),
    pattern && `pattern ${pattern}`,
    against.length > 0 && `against ${against.join(", ")}`,
  ];
  return `${confidence.toFixed(2)} ${entity} (${notes.filter(Boolean).join("; ")})`;
}
