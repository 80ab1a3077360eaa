import type { Span } from "../../contracts/comment.ts";
import { overlap } from "../../core/disambiguate/spot.ts";
import type { Outcome } from "./score.ts";
import type { Trial } from "./trial.ts";

export const ERROR_KINDS = ["not a mention", "wrong type", "wrong entity", "too unsure", "no candidate"] as const;

export interface Mistake extends Span {
  kind: (typeof ERROR_KINDS)[number];
  id?: string;
  text: string;
  surface: string;
  found?: string | null;
  confidence?: number;
  labelled?: string | null;
}

/** Each wrong output and each missed label, by kind. An output that took a label's place is one mistake, not two. */
export function listMistakes({ comment, candidates }: Trial, { wrong, missed }: Outcome): Mistake[] {
  const { id, text } = comment;
  const at = ({ start, end }: Span): Pick<Mistake, "id" | "text" | "surface" | "start" | "end"> => ({
    id,
    text,
    start,
    end,
    surface: text.slice(start, end),
  });
  const mistakes = wrong.map((found): Mistake => {
    const label = missed.find((label) => overlap(label, found));
    const kind = label === undefined ? "not a mention" : label.type === found.type ? "wrong entity" : "wrong type";
    return { kind, ...at(found), found: found.entity, confidence: found.confidence, labelled: label?.entity };
  });
  for (const label of missed) {
    if (wrong.some((found) => overlap(label, found))) continue;
    const offered = candidates.some((candidate) => candidate.entity === label.entity && overlap(candidate, label));
    mistakes.push({ kind: offered ? "too unsure" : "no candidate", ...at(label), labelled: label.entity });
  }
  return mistakes;
}
