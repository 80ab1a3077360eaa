import type { Form, Forms } from "./forms.ts";
import { abbreviates, isNumeral, type Spelling } from "./spelling.ts";

/** The most words that are taken off a name, one a round. */
const ROUNDS = 5;
/** A stem is significant if one of its words stands in no more names than this. */
const RARE_WORD = 10;
/** An ending that follows so many of a list's significant stems tells none of them apart. */
const COMMON_SHARE = 0.006;
const COMMON_STEMS = 20;
/** The same for an ending that is written as an abbreviation. */
const ABBREVIATION_SHARE = 0.001;
const CONFIDENCE = 0.6;
/** A full stop after a word with this rate more often ends a sentence. */
const EVERYDAY = 6;
const NO_VOWEL = /^[b-df-hj-np-tv-xz]{3,}$/;

/** A name as its stem and its ending: the last word, or all of a bracket. */
interface Split {
  form: Form;
  stem: string[];
  ending: string;
  isAbbreviated: boolean;
}

function split(forms: Forms, form: Form): Split | undefined {
  const { words, spellings } = form;
  const aside = spellings.find((each) => each.aside > 0 && each.words.at(-1) === words.at(-1));
  const length = aside ? aside.words.length - aside.aside : 1;
  const items = words.slice(-length);
  let stem = words.slice(0, -length);
  if (stem.at(-1) === "and") stem = stem.slice(0, -1);
  if (stem.length === 0 || (!aside && forms.smallWords.has(stem[stem.length - 1]))) return undefined;
  // A year dates an edition, as in (2011 Remaster). Any other number makes another thing.
  const named = length === 1 ? items : items.filter((word) => !/^(?:19|20)\d\d$/.test(word));
  if (named.some((word) => isNumeral(word) && (word !== "i" || word === items.at(-1)))) return undefined;
  const ending = length === 1 ? named[0] : named.toSorted().join(" ");
  if (ending.length < 2) return undefined;
  const isDotted = ({ dotted, words }: Spelling): boolean => (dotted & (1 << words.lastIndexOf(ending))) !== 0;
  const isAbbreviated = !aside && ending.length <= 4 && (spellings.some(isDotted) || NO_VOWEL.test(ending));
  return { form, stem, ending, isAbbreviated };
}

/** Tells from all the names with one ending whether it is optional. `whole` is the number of names in the list. */
type Test = (forms: Forms, splits: Split[], whole: number) => boolean;

const isFrequentAbbreviation: Test = (forms, splits, whole) => {
  const abbreviated = splits.filter((each) => each.isAbbreviated).length;
  if (splits.length < whole * ABBREVIATION_SHARE || abbreviated < splits.length / 4) return false;
  const isInside = ({ form, ending }: Split): boolean => form.spellings.some(({ words }) => words.at(-1) !== ending);
  const isSure = splits.every((each) => each.form.words.at(-2) === "and" || isInside(each));
  return isSure || abbreviated >= COMMON_STEMS || forms.rate(splits[0].ending) < EVERYDAY;
};

const isFrequentAddition: Test = (forms, splits, whole) => {
  const leastKnown = Math.max(2, Math.floor(whole ** 0.25));
  if (splits.length < leastKnown) return false;
  const significant = splits.filter(({ stem }) => stem.some((word) => forms.support(word) <= RARE_WORD));
  const known = significant.filter(({ form, stem }) => forms.find(form.scope, stem));
  if (known.length >= leastKnown && known.length >= significant.length * CONFIDENCE) return true;
  if (significant.length < Math.max(COMMON_STEMS, whole * COMMON_SHARE)) return false;
  // Surnames are common too, but nobody is known by two given names alone.
  if (!known.some(({ stem }) => stem.length > 1)) return false;
  // So is "Systems", but other words follow it, and Acme Systems is not Acme Networks.
  const closing = splits.filter(({ form, ending }) => form.spellings.some(({ words }) => words.at(-1) === ending));
  return closing.length >= forms.support(splits[0].ending) * 0.75;
};

/** Whether an ending spells out an optional one that follows the same stem, as Corporation does Corp. */
function spellsOut(forms: Forms, splits: Split[], short: string): boolean {
  const { ending } = splits[0];
  if (short.length < 3 || ending.includes(" ") || !abbreviates(short, ending)) return false;
  const both = splits.filter(({ form, stem }) => forms.find(form.scope, [...stem, short]));
  return both.length >= Math.max(forms.isSmall(splits[0].form.scope) ? 1 : 2, splits.length / 20);
}

/**
 * Mines the frequent sets of words that end names without telling them apart, and takes them off, which leaves each
 * name its significant words. Sets grow as in FP-growth: {co, ltd} is looked for among the names that had {ltd}.
 */
export function dropOptionalEndings(forms: Forms): Set<string> {
  let names = forms.all();
  const whole = names.length;
  const optional = new Set<string>();
  // Abbreviations go first, since the stems that they bare are evidence for the rest.
  for (const test of [isFrequentAbbreviation, isFrequentAddition]) {
    for (let round = 0; round < ROUNDS && names.length > 0; round++) {
      const splits = names.map((form) => split(forms, form)).filter((each) => each !== undefined);
      const groups = Map.groupBy(splits, ({ ending }) => ending);
      for (const [ending, group] of groups) if (test(forms, group, whole)) optional.add(ending);
      const byInitial = Map.groupBy(optional, (ending) => ending[0]);
      for (const [ending, group] of groups) {
        if (byInitial.get(ending[0])?.some((short) => spellsOut(forms, group, short))) optional.add(ending);
      }
      // The shortest first, so that a stem has lost its own ending before longer names are merged into it.
      const peeled = [...optional].flatMap((ending) => groups.get(ending) ?? []);
      for (const { form, stem } of peeled.sort((a, b) => a.stem.length - b.stem.length)) forms.rewrite(form, stem);
      names = [...new Set(peeled.flatMap(({ form, stem }) => forms.find(form.scope, stem) ?? []))];
    }
    names = forms.all();
  }
  return optional;
}

/** Merges a name with its only subtitle in brackets. Two, or a single word, tell namesakes apart: Nirvana (UK). */
export function mergeSubtitles(forms: Forms): void {
  const isBracketed = ({ aside, written }: Spelling): boolean => aside > 0 && /[)\]]$/.test(written.text);
  const splits = forms
    .all()
    .flatMap((form) => (forms.isSmall(form.scope) && form.spellings.some(isBracketed) && split(forms, form)) || []);
  for (const [bare, [only, other]] of Map.groupBy(splits, ({ form, stem }) => forms.find(form.scope, stem))) {
    if (bare && !other && only.ending.includes(" ")) forms.merge(only.form, bare);
  }
}
