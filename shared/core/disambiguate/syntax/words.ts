import { KeyTable, MISSING } from "../../tables/key-table.ts";
import { Shape, type Tokens } from "../../text/tokens.ts";
import { Tag, tagger } from "./tagger.ts";

/** What the rules need to know of a word besides its tag. */
export const Trait = {
  /** Joins a subject to what is said of it: `is`, `sounds`. */
  Linking: 1,
  /** Opens a noun phrase: `the`, `your`. */
  Determiner: 2,
  /** Stands before a verb and never before a noun: `i`, `they`. */
  Doer: 4,
  CanBeVerb: 8,
  /** Ends as a verb with a singular subject does: `rocks`, `rocked`. */
  Inflected: 16,
  Possessive: 32,
  /** The `to` of both `listen to Smile` and `want to smile`. */
  To: 64,
  /** Is followed by `to` and a verb: `want`, `going`. */
  TakesInfinitive: 128,
  /** Opens a clause, not a noun phrase: `because`, `which`. */
  Clause: 256,
  EndsInIng: 512,
} as const;

/** A word as wink is given it: in lower case, and exactly one of its tokens. */
export interface Word {
  text: string;
  traits: number;
}

const oneOf = (words: string): RegExp => new RegExp(`^(?:${words.replaceAll(" ", "|")})$`);

const TRAITS: [RegExp, number][] = [
  [oneOf("am is are was were be been being (?:sound|seem|look|remain|stay)(?:s|ed)? feels? felt"), Trait.Linking],
  [oneOf("a an the this that these those my your his her its our their every another"), Trait.Determiner],
  [oneOf("i we they he she you"), Trait.Doer],
  [/(?:[^s]s|ed)$/, Trait.Inflected],
  [/ing$/, Trait.EndsInIng],
  [oneOf("'s"), Trait.Possessive],
  [oneOf("to"), Trait.To],
  [
    oneOf("(?:want|need|seem|start)(?:s|ed|ing)? try tries tried trying have has had got going able how"),
    Trait.TakesInfinitive,
  ],
  [oneOf("because if when while although though which who whether unless"), Trait.Clause],
];

/** Chat spellings, and contractions that wink does not split. */
// biome-ignore format: one table
const RESPELLED = new Map(Object.entries({
  im: "i am", thats: "that is", whats: "what is", hes: "he is", shes: "she is", theres: "there is", aint: "is not",
  u: "you", ur: "your", r: "are", n: "and", da: "the", luv: "love", fav: "favorite", fave: "favorite",
}));
const CONTRACTION = /^(i|you|he|she|it|we|they|that|there|who|what)(re|ve|ll|d)$/;
const CLITICS: Record<string, string> = { re: "are", ve: "have", ll: "will", d: "would" };
const TAKES_IS = oneOf("it he she that there here what who where how");

/** The endings from which wink guesses that an unknown word is not a noun. */
const ENDING = /(?:ing|ed|ly|able|tish|like|ous|ful|ary|less|ier|est|fy|ky)$/;
const ORDINAL = /^\d+(?:st|nd|rd|th)$/;
const STAND_IN = "zq";
const LONGEST_WORD = 32;

export const COMMA: Word = { text: ",", traits: 0 };

// Both hold only words of wink's lexicon and stand-ins, so they stop growing.
const spellings = new Map<string, Word[]>();
const byHash = new KeyTable();
const known: Word[][] = [];

/** The words that wink reads in place of a token: itself, the parts of a contraction, or a stand-in. */
export function wordsOf(tokens: Tokens, token: number): readonly Word[] {
  const shape = tokens.shapes[token];
  const length = tokens.length(token);
  if (shape & Shape.Possessive) return spell(isShortIs(tokens, token) ? "is" : "'s");
  if (length > LONGEST_WORD) return spell(STAND_IN);

  // An apostrophe, which folding drops, tells `we're` from `were`.
  if (tokens.ends[token] - tokens.starts[token] > length) {
    const parts = CONTRACTION.exec(tokens.word(token));
    if (parts) return spell(`${parts[1]} ${CLITICS[parts[2]]}`);
  }
  const index = byHash.get(tokens.highs[token], tokens.lows[token]);
  if (index !== MISSING) return known[index];

  const word = tokens.word(token);
  const text = RESPELLED.get(word) ?? (/^[a-z]+$/.test(word) && tagger().knows(word) ? word : undefined);
  if (text === undefined) return spell(standIn(word, shape));
  byHash.set(tokens.highs[token], tokens.lows[token], known.length);
  known.push(spell(text));
  return spell(text);
}

function isShortIs(tokens: Tokens, token: number): boolean {
  return token > 0 && tokens.length(token - 1) <= LONGEST_WORD && TAKES_IS.test(tokens.word(token - 1));
}

/** One of a few fixed words that wink tags as it would the unknown one. */
function standIn(word: string, shape: number): string {
  if (shape & Shape.Digit && /^\d/.test(word)) return ORDINAL.test(word) ? "first" : "7";
  if (shape & Shape.FirstCapital) return STAND_IN.toUpperCase();
  return STAND_IN + (ENDING.exec(word)?.[0] ?? "");
}

function spell(text: string): Word[] {
  let words = spellings.get(text);
  if (words === undefined) {
    words = text.split(" ").flatMap((part) => tagger().expand(part).map(describe));
    spellings.set(text, words);
  }
  return words;
}

function describe(text: string): Word {
  let traits = 0;
  for (const [pattern, trait] of TRAITS) if (pattern.test(text)) traits |= trait;
  if (tagger().allows(text, Tag.VERB)) traits |= Trait.CanBeVerb;
  return { text, traits };
}
