import type { Form, Forms } from "./forms.ts";
import { isNumeral } from "./spelling.ts";

const RARE_SUPPORT = 5;
/** In scripts that are written without spaces, each letter is a token, and their order is the word. */
const SYLLABLE = /^[^\0-\u0dff]\p{M}*$/u;

/** Whether a name's words in another order would still be that name. George Michael's would not. */
function mayReorder(forms: Forms, { words, scope }: Form): boolean {
  const large = words.filter((word) => !forms.smallWords.has(word));
  const isLong = forms.isSmall(scope) && (large.length > 2 || words.includes("and"));
  const isRare = (word: string): boolean => forms.support(word) <= RARE_SUPPORT && !forms.isOrdinary(word);
  if (large.length < 2 || !(isLong || large.some(isRare))) return false;
  return words.filter(isNumeral).length < 2 && !words.some((word) => SYLLABLE.test(word));
}

/** Merges "Lennon, John", and then names that have the same words in any order. */
export function mergeReordered(forms: Forms): void {
  for (const form of forms.all()) {
    if (!form.spellings.every(({ comma }) => comma > 0)) continue;
    const { words, comma } = form.spellings[0];
    const plain = !words.every(isNumeral) && forms.find(form.scope, [...words.slice(comma), ...words.slice(0, comma)]);
    if (plain) forms.merge(form, plain);
  }
  const firsts = new Map<string, Form>();
  for (const form of forms.all()) {
    if (!mayReorder(forms, form)) continue;
    forms.merge(form, firsts.getOrInsert(`${form.scope}\n${form.words.toSorted()}`, form));
  }
}
