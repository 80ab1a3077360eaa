import { Term } from "../domain/rules.ts";
import { roleOf } from "../spot/form.ts";
import { FEATURE_NAMES } from "./feature-names.ts";
import type { Scene } from "./scene.ts";
import type { Candidate } from "./spot.ts";
import {
  REACH_AFTER,
  REACH_BEFORE,
  RELATION_NAMES,
  Relation,
  ROLE_NAMES,
  type Syntax,
  TAG_NAMES,
} from "./syntax/syntax.ts";

const CLASS_OF_TAG: Record<string, string> = {
  NOUN: "noun",
  PROPN: "name",
  VERB: "verb",
  AUX: "verb",
  ADJ: "adjective",
  ADV: "adjective",
  DET: "determiner",
  ADP: "preposition",
  PART: "preposition",
  PRON: "pronoun",
  NONE: "none",
};

const places = (prefix: string, names: readonly string[]): number[] =>
  names.map((name) => FEATURE_NAMES.indexOf(`${prefix}: ${name}`));
const tagClasses = TAG_NAMES.map((tag) => CLASS_OF_TAG[tag]);
const [TAG, TAG_BEFORE, TAG_AFTER] = ["tag", "tagBefore", "tagAfter"].map((prefix) => places(prefix, tagClasses));
const ROLE = places("role", ROLE_NAMES);
const FEELING = places("feeling", RELATION_NAMES);
const TERM = places("term", RELATION_NAMES);
const [ANY_FEELING, ANY_TERM, TERM_OF_TYPE] = ["relatedFeeling", "relatedTerm", "relatedTermOfType"].map((name) =>
  FEATURE_NAMES.indexOf(name),
);

/** Writes the parts of speech around a spot, and its relations to sentiment words and domain terms. */
export function describeSyntax({ tokens, words }: Scene, { spot, form, row }: Candidate, syntax: Syntax): void {
  const set = (place: number): void => {
    if (place >= 0) row[place] = 1;
  };
  set(TAG[syntax.last]);
  set(TAG_BEFORE[syntax.before]);
  set(TAG_AFTER[syntax.after]);
  set(ROLE[syntax.role]);
  const end = Math.min(spot.last + REACH_AFTER + 1, tokens.count);
  for (let token = Math.max(spot.first - REACH_BEFORE, 0); token < end; token++) {
    const { polarity, term } = words[token];
    const relation = polarity === 0 && term === Term.None ? Relation.None : syntax.relation(token);
    if (relation === Relation.None) continue;
    if (polarity !== 0) {
      set(FEELING[relation]);
      set(ANY_FEELING);
    }
    if (term === Term.None) continue;
    set(TERM[relation]);
    set(ANY_TERM);
    if (term === roleOf(form)) set(TERM_OF_TYPE);
  }
}
