import type { Form, Forms } from "./forms.ts";
import { abbreviates, isNumeral, type Spelling } from "./spelling.ts";

/** Of the uses of all the names that a short form fits, one must have this share. */
const CLEAR_SHARE = 0.8;
/** How many uses of names that initials fit by chance there may be, for each use of the name that they are given to. */
const CHANCE = 0.05;
const MOST_INITIALS = 8;
const MOST_WORDS = 16;

function clearlyMeant(candidates: Iterable<Form>): Form | undefined {
  const all = [...candidates];
  const uses = all.reduce((sum, { count }) => sum + count, 0);
  return all.find(({ count }) => count >= uses * CLEAR_SHARE);
}

/** The ways to make initials of words: of all, of all but the small ones, and as in P&G. */
export function initialsOf(words: readonly string[], smallWords: Set<string>): string[] {
  if (words.length < 2 || words.length > MOST_WORDS) return [];
  let [all, large, joined] = ["", "", ""];
  for (const word of words) {
    const initial = word[0] > "9" ? word[0] : (/^\d+/.exec(word)?.[0] ?? "");
    all += initial;
    if (!smallWords.has(word)) [large, joined] = [large + initial, joined + initial];
    else if (word === "and") joined += word;
  }
  return all === large ? [all] : [all, large, joined];
}

/** The initials of its spellings, with those of their optional endings that are whole words. */
function allInitials(forms: Forms, form: Form): Set<string> {
  const all = new Set(initialsOf(form.words, forms.smallWords));
  for (const { words } of form.spellings) {
    for (let length = words.length; words !== form.words && length >= form.words.length; length--) {
      if (length > form.words.length && words[length - 1].length < 5) continue;
      for (const initials of initialsOf(words.slice(0, length), forms.smallWords)) all.add(initials);
    }
  }
  return all;
}

function mayBeInitials(forms: Forms, { words, spellings, scope }: Form): boolean {
  const letters = words.join("");
  if (words.length > 1) return words.every((word) => word === "and" || word.length <= 2) && words.includes("and");
  if (letters.length < 3 || letters.length > MOST_INITIALS || !/^[a-z\d]+$/.test(letters)) return false;
  if (spellings.some(({ written }) => /^[^\s\p{Ll}]{3,}(?!\S)/u.test(written.text))) return true;
  return !forms.isOrdinary(letters) && (forms.isSmall(scope) || !/[aeiou].*[aeiou]/.test(letters));
}

/** Merges BCG into Boston Consulting Group, unless it fits several names, or would fit some name of such a list anyway. */
export function mergeInitials(forms: Forms): void {
  const shorts = forms.all().filter((form) => mayBeInitials(forms, form));
  const fitting = new Map(shorts.map((short) => [short, new Set<Form>()]));
  const lengths = new Map(shorts.map(({ scope }) => [scope, [] as number[]]));
  for (const form of forms.all()) {
    const byLength = lengths.get(form.scope);
    if (!byLength) continue;
    for (const initials of allInitials(forms, form)) {
      byLength[initials.length] = (byLength[initials.length] ?? 0) + 1;
      const short = initials.length > 2 && forms.find(form.scope, [initials]);
      if (short) fitting.get(short)?.add(form);
    }
  }
  for (const [short, fits] of fitting) {
    const letters = short.words.join("");
    fits.delete(short);
    const full = clearlyMeant(fits);
    // First letters are uneven: they vary about as much as 15 equally likely ones would.
    const byChance = (lengths.get(short.scope)?.[letters.length] ?? 0) / 15 ** letters.replace("and", "").length;
    if (full && byChance <= full.count * CHANCE) forms.merge(short, full);
  }
}

/** Dotted initials, as in B.C., stand for several words. */
const isClipped = ({ dotted, words, written }: Spelling, word: string): boolean =>
  (dotted & (1 << words.indexOf(word))) !== 0 && !/\b\w\. ?\w\b/.test(written.text);

/** Merges Intl. Business Machines and J. Lennon into the one name that spells the word out. */
export function mergeAbbreviations(forms: Forms): void {
  const clipped = ({ scope, words }: Form, at: number): string => `${scope}\n${words.with(at, `${words[at][0]}.`)}`;
  const shorts = forms.all().flatMap((form) => {
    const { words, spellings } = form;
    if (words.length < 2 || words.length > MOST_WORDS || !spellings.some(({ dotted }) => dotted)) return [];
    return words.flatMap((word, at) => {
      const isDotted = spellings.some((each) => isClipped(each, word));
      // In a long list, a few letters fit other names by chance.
      const isTelling = word.length > 3 || forms.isSmall(form.scope);
      return isDotted && isTelling && !isNumeral(word) ? { form, at, fitting: [] as Form[] } : [];
    });
  });
  const byKey = Map.groupBy(shorts, ({ form, at }) => clipped(form, at));
  // A quick test that rules out most words: the first letters that may come after each word.
  const neighbours = new Map<string | undefined, Set<string>>();
  for (const { form, at } of shorts) neighbours.getOrInsert(form.words.at(at - 1), new Set()).add(form.words[at][0]);
  for (const form of forms.all()) {
    for (const [at, word] of form.words.entries()) {
      if (form.words.length > MOST_WORDS || !neighbours.get(form.words.at(at - 1))?.has(word[0])) continue;
      for (const short of byKey.get(clipped(form, at)) ?? []) {
        if (abbreviates(short.form.words[at], word)) short.fitting.push(form);
      }
    }
  }
  for (const { form, fitting } of shorts) {
    const full = clearlyMeant(fitting);
    if (full) forms.merge(form, full);
  }
}
