import { RELATION_NAMES, ROLE_NAMES } from "./syntax/syntax.ts";

/** The classes of parts of speech that features tell apart. */
const TAG_CLASSES = ["noun", "name", "verb", "adjective", "determiner", "preposition", "pronoun", "none"] as const;

const each = (prefix: string, names: readonly string[]): string[] => names.map((name) => `${prefix}: ${name}`);

/** Known for every candidate. */
const PLAIN = {
  usage: [
    "ordinaryRate",
    "domainRate",
    "domainLean",
    "usuallyCapitalised",
    "usuallyQuoted",
    "rarestWordRate",
    "surprise",
    "wordsUsuallyCapitalised",
    "shareOfFullName",
    "usuallyBesideTerm",
    "usuallyOfType",
  ],
  form: [
    "words",
    "letters",
    "digits",
    "unspaced",
    "kind",
    "shortForm",
    "editCost",
    "addedSpaces",
    "sameSpelling",
    "addedPunctuation",
    "nameInCapitals",
  ],
  capitals: [
    "firstCapital",
    "allCapitals",
    "capitalShare",
    "capitalsTell",
    "sentenceStart",
    "commentHasCapitals",
    "commentCapitalShare",
  ],
  punctuation: ["inQuotes", "leftEdge", "rightEdge", "bothEdges", "possessive", "shareOfComment", "commentWords"],
  neighbours: [
    "capitalBefore",
    "capitalAfter",
    "rateBefore",
    "rateAfter",
    "nameLikeBefore",
    "nameLikeAfter",
    "phraseBefore",
    "phraseAfter",
  ],
  lexical: ["contextSaysName", "contextSaysType"],
  terms: [
    "termInSentence",
    "termElsewhere",
    "termBefore",
    "termAfter",
    "feelingInSentence",
    "feelingElsewhere",
    "termsOfType",
    "awayTerms",
    "topicality",
    "ordinariness",
  ],
  popularity: [
    "role",
    "popularity",
    "ownerPopularity",
    "standing",
    "ownerStanding",
    "buzz",
    "ownerBuzz",
    "rank",
    "place",
    "lead",
    "leadInRole",
    "buzzLead",
    "namesake",
    "namesakeLead",
    "unreleased",
    "recent",
    "scopeSize",
    "fameAgainstChance",
  ],
  page: ["hasPage", "ownerIsPage", "creditsPage", "linkedToPage", "inThread", "ownerInThread", "rivalIsNearer"],
  comment: [
    "gateOdds",
    "ownerNamed",
    "ownerTitles",
    "ownerLinked",
    "ownerBeside",
    "otherOwnerBeside",
    "sameRoleBeside",
    "insideLonger",
    "aroundShorter",
    "acrossOther",
    "otherMentions",
    "pattern",
  ],
} as const;

/** Known once every candidate has had a first look. */
const SECOND = [
  "firstLook",
  "rivalCandidates",
  "sureOwnerNamed",
  "sureOwnerTitles",
  "sureRepeated",
  "sureSameCollection",
  "sureOwnerBeside",
  "sureOtherOwnerBeside",
  "sureSameRoleBeside",
  "sureInsideLonger",
  "sureAroundShorter",
  "sureAcrossOther",
  "sureOtherMentions",
  "secondLook",
] as const;

/** Known only for candidates that are still in doubt. */
const SYNTAX = {
  "parts of speech": ["tag", "tagBefore", "tagAfter"].flatMap((place) => each(place, TAG_CLASSES)),
  dependencies: [
    ...each("role", ROLE_NAMES.slice(1)),
    ...each("feeling", RELATION_NAMES.slice(1)),
    ...each("term", RELATION_NAMES.slice(1)),
    "relatedFeeling",
    "relatedTerm",
    "relatedTermOfType",
  ],
};

export const FEATURE_GROUPS: Record<string, readonly string[]> = { ...PLAIN, "second look": SECOND, ...SYNTAX };
export const FEATURE_NAMES: readonly string[] = Object.values(FEATURE_GROUPS).flat();
export const PLAIN_FEATURES = Object.values(PLAIN).flat().length;

type Named = (typeof PLAIN)[keyof typeof PLAIN][number] | (typeof SECOND)[number];

/** Each feature's place in a candidate's row. */
export const F = Object.fromEntries(
  FEATURE_NAMES.slice(0, PLAIN_FEATURES + SECOND.length).map((name, at) => [name, at]),
) as Readonly<Record<Named, number>>;
