import { z } from "zod";
import { foldWords } from "../text/tokenize.ts";

/** What a type is to the engine: an artist is an owner, an album a collection, a track a work. */
export const ROLES = ["owner", "collection", "work"] as const;
export const Role = { Owner: 0, Collection: 1, Work: 2 } as const;

export const FACTS = [
  "age",
  "daysFromBirthday",
  "career",
  "yearsSinceFirstCollection",
  "yearsSinceLatestCollection",
  "collections",
  "daysSinceRelease",
] as const;
export type Fact = (typeof FACTS)[number];

export const words = z.string().transform((text) => text.split(/\s+/).filter(Boolean));
const wordLists = z.record(z.string(), words);

/** The contents of `domain.json`. */
export const rulesSchema = z.object({
  format: z.literal(1),
  name: z.string().min(1),
  types: z.record(z.string(), z.enum(ROLES)).refine((types) => Object.keys(types).length > 0, "name at least one type"),
  /** The attributes that hold dates and members, and the value of `kind` that marks a group. */
  attrs: z
    .object({
      born: z.string().default("born"),
      released: z.string().default("released"),
      members: z.string().default("members"),
      kind: z.string().default("kind"),
      group: z.string().default("group"),
    })
    .prefault({}),
  /** For spreadsheets: other words for a type or an attribute, and the attributes whose cells hold lists. */
  roster: z.object({ synonyms: wordLists.default({}), lists: z.array(z.string()).default([]) }).prefault({}),
  /** What restrictions call each fact. */
  facts: z.record(z.string(), z.enum(FACTS)).default({}),
  /** Domain terms, by the type that they point to, or under any other key. */
  terms: wordLists.default({}),
  /** Word classes, which patterns name as `@class`. */
  words: wordLists.default({}),
  patterns: z
    .array(
      z.object({ types: z.array(z.string()), match: z.array(z.string()), capitalised: z.boolean().default(false) }),
    )
    .default([]),
  cues: z.array(z.object({ name: z.string(), match: z.array(z.string()), restrict: z.array(z.string()) })).default([]),
});
export type Rules = z.output<typeof rulesSchema>;

/** The contents of `language.json`. */
export const languageSchema = z.object({
  format: z.literal(1),
  articles: words,
  /** Words that a short form never starts or ends with, and that initials may skip. */
  smallWords: words,
  /** Chat spellings and what they stand for. */
  spellings: wordLists,
  /** Set phrases, which count as ordinary language however few the sample held. */
  greetings: z.array(z.string()).default([]),
  numbers: words,
  ordinals: words,
  /** How names that are a symbol are said. */
  symbols: wordLists,
});
export type Language = z.output<typeof languageSchema>;

/** Besides a role, a term may point to the domain in general or, under the key `away`, to another field. */
export const Term = { None: -1, General: 3, Away: 4 } as const;

/** Each folded term with its role or `Term`. */
export function readTerms(rules: Rules): Map<string, number> {
  return new Map(
    Object.entries(rules.terms).flatMap(([key, terms]) => {
      const role = roleOfType(rules, key);
      return terms.map((term) => [
        foldWords(term).join(""),
        role >= 0 ? role : key === "away" ? Term.Away : Term.General,
      ]);
    }),
  );
}

/** The role of a type, or -1 if the domain does not know it. */
export function roleOfType(rules: Rules, type: string): number {
  return Object.hasOwn(rules.types, type) ? ROLES.indexOf(rules.types[type]) : -1;
}
