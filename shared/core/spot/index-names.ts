import type { Catalog } from "../catalog/catalog.ts";
import type { Standing } from "../catalog/standing.ts";
import { Role } from "../domain/rules.ts";
import { Tokenizer } from "../text/tokenize.ts";
import type { AliasMaker, Emit } from "./aliases.ts";
import { type Dictionary, DictionaryBuilder, nameWords } from "./dictionary.ts";
import { Form, Kind, MAX_RANK, makeForm, spellingHash, writingFlags } from "./form.ts";
import { WordIndexBuilder, type WordIndexData } from "./word-index.ts";

/** What each kind of spelling takes off an entity's standing, for owners and for titles. */
const OWNER_PENALTY = [0, 5, 8, 8, 30, 20, 20, 18, 20, 35, 25, 45];
const TITLE_PENALTY = [0, 5, 8, 15, 25, 30, 35, 45, 50, 55, 40, 60];
/** An owner outranks a title of the same standing, and a collection a work. */
const ROLE_BONUS = [20, 4, 0];
/** A short form that ranks lower than this needs its owner nearby. */
const LEAST_FREE = 38;
/** Only so many entities, the best known, get short forms and tolerate misspelling. */
const MAX_WELL_KNOWN = 600_000;

/**
 * Indexes every name and alias. With an `AliasMaker`, also the derived aliases and the words to correct toward.
 * Given `only` some entities, it takes them all as well known.
 */
export function indexNames(
  catalog: Catalog,
  roles: Uint8Array,
  standing: Standing,
  aliases?: AliasMaker,
  only?: number[],
): { dictionary: Dictionary; words: WordIndexData } {
  const dictionary = new DictionaryBuilder();
  const wordIndex = new WordIndexBuilder();
  const tokenizer = new Tokenizer();
  const fameOf = (entity: number): number => (standing.level[entity] + standing.level[catalog.owner(entity)]) >> 1;
  const obscure = only ? 0 : catalog.size - MAX_WELL_KNOWN;
  const leastFame = obscure > 0 ? standing.level.map((_, entity) => fameOf(entity)).sort()[obscure] + 1 : 0;

  for (const entity of only ?? roles.keys()) {
    const fame = fameOf(entity);
    const role = roles[entity];
    const names = [catalog.name(entity), ...catalog.aliases(entity)];
    const add = (kind: number, words: readonly string[], flags: number, spelling: number): void => {
      const score = fame + ROLE_BONUS[role] - (role === Role.Owner ? OWNER_PENALTY : TITLE_PENALTY)[kind];
      const rank = Math.min(Math.max(score >> 1, 0), MAX_RANK);
      const needsOwner = kind > Kind.Trimmed && score < LEAST_FREE ? Form.NeedsOwner : 0;
      dictionary.add(words, entity, makeForm(kind, words.length, role, rank, flags | needsOwner, spelling));
    };

    const spelt = names.map((name, at) => {
      const tokens = tokenizer.name(name);
      const last = tokens.count - 1;
      const flags = writingFlags(tokens, 0, last);
      const spelling = last < 0 ? 0 : spellingHash(name, tokens.starts[0], tokens.ends[last]);
      const words = last < 0 ? nameWords(name) : [];
      for (let token = 0; token <= last; token++) words.push(tokens.word(token));
      add(at === 0 ? Kind.Name : Kind.Alias, words, flags, spelling);
      return { name, words, flags };
    });
    if (!aliases) continue;
    for (const { name, words, flags } of spelt) {
      const emit: Emit = (kind, part) => add(kind, part, flags & (Form.Stop | Form.Punctuated), 0);
      aliases.variants(name, words, role, emit);
      if (fame < leastFame) continue;
      aliases.shortForms(name, words, role, fame, emit);
      for (const word of words) wordIndex.add(word, fame + ROLE_BONUS[role]);
    }
  }
  return { dictionary: dictionary.finish(catalog.data.owners), words: wordIndex.finish() };
}
