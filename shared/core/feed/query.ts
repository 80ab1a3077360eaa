import { NamedropError } from "../../contracts/errors.ts";
import { Gap } from "../text/fold.ts";
import { Tokenizer } from "../text/tokenize.ts";
import { BREAK } from "./comment-index.ts";
import { isContraction, stemOf } from "./vocabulary.ts";

const MAX_STEMS = 64;
const MAX_WEIGHT = 100;

/** A word or a quoted phrase, with a minus before it or a weight after it. A quote left open ends with the query. */
const PART =
  /(?<minus>(?<!\S)-)?(?:["“”„](?<phrase>[^"“”]*)["“”]?|(?<word>[^\s"“”„^]+))?(?:\s*\^(?<weight>[^\s"“”„,;]*))?/g;

export interface Query {
  /** By stem. A word that is given twice adds up its weights. */
  weights: Map<string, number>;
  /** Stems that follow one another in a phrase. */
  pairs: [string, string][];
  /** A comment that has all the stems of one of these in a row is left out. */
  banned: string[][];
}

const refuse = (message: string): NamedropError => new NamedropError("BAD_QUERY", `query: ${message}`);
const tokenizer = new Tokenizer();

/** Its stems, with null where a phrase ends. */
function stemsOf(text: string): (string | null)[] {
  const tokens = tokenizer.name(text);
  const stems: (string | null)[] = [];
  for (let token = 0; token <= tokens.count; token++) {
    if (tokens.gaps[token] & (BREAK | Gap.Comma)) stems.push(null);
    const stem = token < tokens.count && !isContraction(tokens, token) && stemOf(tokens.word(token));
    if (stem) stems.push(stem);
  }
  return stems;
}

function readWeight(written = "1"): number {
  const weight = Number(written);
  if (weight >= 1 / MAX_WEIGHT && weight <= MAX_WEIGHT) return weight;
  throw refuse(`after ^ expected a weight from ${1 / MAX_WEIGHT} to ${MAX_WEIGHT}, as in tickets^3`);
}

/** The phrases are those in quotes. If there are none, they are the query's words as they stand. */
export function parseQuery(text = ""): Query {
  const weights = new Map<string, number>();
  const banned: string[][] = [];
  const quoted: (string | null)[] = [];
  const loose: (string | null)[] = [];
  for (const { groups = {} } of text.matchAll(PART)) {
    const { minus, phrase, word = "", weight } = groups as Record<string, string | undefined>;
    const run = stemsOf(phrase ?? word);
    const stems = run.filter((stem) => stem !== null);
    const extra = readWeight(weight);
    if (minus) {
      if (stems.length > 0) banned.push(stems);
      loose.push(null);
      continue;
    }
    for (const stem of stems) weights.set(stem, (weights.get(stem) ?? 0) + extra);
    if (phrase === undefined) loose.push(...run);
    else quoted.push(...run, null);
  }
  const count = weights.size + banned.flat().length;
  if (count > MAX_STEMS) throw refuse(`it has ${count} words besides stop words, and the limit is ${MAX_STEMS}`);
  if (count === 0 && text.trim() !== "") {
    throw refuse("it has only stop words and symbols, which are not indexed; to find a name, give it as the entity");
  }
  const run = quoted.length > 0 ? quoted : loose;
  const pairs = new Map<string, [string, string]>();
  for (const [at, second] of run.entries()) {
    const first = run[at - 1];
    if (first && second) pairs.set(`${first} ${second}`, [first, second]);
  }
  return { weights, pairs: [...pairs.values()], banned };
}
