import { NamedropError } from "../../../contracts/errors.ts";
import { type Background, type Form, Forms } from "./forms.ts";
import { dropOptionalEndings, mergeSubtitles } from "./item-sets.ts";
import { initialsOf, mergeAbbreviations, mergeInitials } from "./short-forms.ts";
import { readSpelling, type Spelling, type Written } from "./spelling.ts";
import { correctorOf, mergeTypos } from "./typos.ts";
import { mergeReordered } from "./word-order.ts";

/** They take about a kilobyte of heap each. */
const MAX_NAMES = 3_000_000;

export function checkNameCount(count: number): void {
  if (count <= MAX_NAMES) return;
  throw new NamedropError("TOO_LARGE", `at most ${MAX_NAMES.toLocaleString("en")} different names can be clustered`);
}

export interface Cluster<T extends Written> {
  /** The spelling of its first member. */
  name: string;
  /** The most used first. Among equals, the one that the others were corrected to. */
  members: T[];
  count: number;
}

export interface Clustering<T extends Written> {
  /** The most used first. */
  clusters: Cluster<T>[];
  /** The sets of closing words that were found to make no difference. */
  optional: string[];
}

const byUse = (a: Written, b: Written): number => b.count - a.count || (a.text < b.text ? -1 : +(a.text > b.text));

/** Drops articles, and brackets that only give the initials. Writes numbers and chat spellings one way. */
function tidy(forms: Forms): void {
  const { articles, numbers, spellings: chat } = forms.language;
  const plain = new Map(numbers.map((word, number) => [word, String(number)]));
  for (const [word, [meant]] of Object.entries(chat)) if (/^\D{2,}$|^[unr]$/.test(word)) plain.set(word, meant);
  for (const form of forms.all()) {
    let { words } = form;
    const spelling = form.spellings.find((each) => each.words === words);
    if (words.length < 2 || !spelling) continue;
    const { aside, comma, dotted } = spelling;
    const [head, rest] = [words.slice(0, aside), words.slice(aside)];
    const shortens = (short: string[], long: string[]): boolean =>
      short.length === 1 && initialsOf(long, forms.smallWords).includes(short[0]);
    if (aside > 0) words = shortens(rest, head) ? head : shortens(head, rest) ? rest : words;
    if (comma === words.length - 1 && articles.includes(words[comma])) words = words.slice(0, -1);
    else if (articles.includes(words[0]) && !(dotted & 1) && words.length > (words[0] === articles[0] ? 1 : 2)) {
      // Among many names, The Jam and Jam are more often two.
      if (words.length > 2 || forms.isSmall(form.scope) || !forms.isOrdinary(words[1])) words = words.slice(1);
    }
    if (words.length > 1 && words.some((word) => plain.has(word))) words = words.map((word) => plain.get(word) ?? word);
    if (words !== form.words) forms.rewrite(form, words);
  }
}

function clusterOf<T extends Written>({ spellings, count, words }: Form<T>): Cluster<T> {
  const kept = (each: Spelling): number => words.filter((word) => each.words.includes(word)).length;
  const isPlain = ({ comma, written }: Spelling): number => Number(comma === 0 && /\p{Lu}.*\p{Ll}/u.test(written.text));
  spellings.sort(
    (a, b) =>
      b.written.count - a.written.count || kept(b) - kept(a) || isPlain(b) - isPlain(a) || byUse(a.written, b.written),
  );
  return { name: spellings[0].written.text, members: spellings.map(({ written }) => written), count };
}

/** Finds which names are ways of writing one name. The result does not depend on their order. */
export function clusterNames<T extends Written>(names: readonly T[], background: Background): Clustering<T> {
  checkNameCount(names.length);
  const forms = new Forms(names.toSorted(byUse).values().map(readSpelling), background);
  const correct = correctorOf(forms);
  tidy(forms);
  // A mistyped ending is mended before endings come off, and a mistyped stem afterwards.
  mergeTypos(forms, correct, -1);
  const optional = dropOptionalEndings(forms);
  mergeTypos(forms, correct, 0);
  mergeSubtitles(forms);
  mergeAbbreviations(forms);
  mergeReordered(forms);
  mergeInitials(forms);
  const clusters = forms.all().map(clusterOf);
  clusters.sort((a, b) => b.count - a.count || byUse(a.members[0], b.members[0]));
  return { clusters, optional: [...optional] };
}
