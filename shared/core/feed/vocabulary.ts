import { stopwords } from "@orama/stopwords/english";
import { stem } from "porter2";
import { KeyTable, MISSING } from "../tables/key-table.ts";
import { highHash, lowHash } from "../text/hash.ts";
import { foldWords, Tokenizer } from "../text/tokenize.ts";
import type { Tokens } from "../text/tokens.ts";

export const STOP = -1;
/** The term of a word that no comment has had. */
export const UNKNOWN = -2;

/** So much of a comment is indexed. */
const MAX_READ = 100_000;
const MAX_WORD_LENGTH = 40;
/** The index has 25 bits for a term. */
const MAX_TERMS = 2 ** 25;

const STOP_WORDS = new Set([...stopwords.flatMap(foldWords), ..."abcdefghijklmnopqrstuvwxyz"]);
/** Folding drops apostrophes, and without theirs these contractions are words. */
const TWINS = new Set(["hell", "id", "ill", "shed", "shell", "wed", "well"]);

const tokenizer = new Tokenizer();

/** The next call overwrites them. */
export const tokensOf = (text: string): Tokens => tokenizer.comment(text.slice(0, MAX_READ));

/** Undefined for a stop word. */
export function stemOf(word: string): string | undefined {
  return (STOP_WORDS.has(word) && !TWINS.has(word)) || word.length > MAX_WORD_LENGTH ? undefined : stem(word);
}

/** Numbers the stems, which are then called terms. It keeps hashes, and no word itself. */
export class Vocabulary {
  private readonly stems = new KeyTable();
  /** From a word to its term plus one, so that each word is stemmed once. */
  private readonly words = new KeyTable();

  get size(): number {
    return this.stems.size;
  }

  /** The term of a token, which is numbered if it is new. */
  learn(tokens: Tokens, token: number): number {
    const term = this.find(tokens, token);
    if (term !== UNKNOWN) return term;
    if (this.words.size >= MAX_TERMS) return STOP;
    const root = stemOf(tokens.word(token));
    const learned = root === undefined ? STOP : this.stems.intern(highHash(root), lowHash(root));
    this.words.set(tokens.highs[token], tokens.lows[token], learned + 1);
    return learned;
  }

  /** The term of a token that has been learned. */
  find(tokens: Tokens, token: number): number {
    const known = this.words.get(tokens.highs[token], tokens.lows[token]);
    if (known === 0 || isContraction(tokens, token)) return STOP;
    return known === MISSING ? UNKNOWN : known - 1;
  }

  termOf(root: string): number {
    const term = this.stems.get(highHash(root), lowHash(root));
    return term === MISSING ? UNKNOWN : term;
  }
}

export const isContraction = (tokens: Tokens, token: number): boolean =>
  tokens.ends[token] - tokens.starts[token] > tokens.length(token) && TWINS.has(tokens.word(token));
