import { NamedropError } from "../../contracts/errors.ts";
import { Gap } from "../text/fold.ts";
import { Tokenizer } from "../text/tokenize.ts";
import { BREAK } from "./comment-index.ts";
import { isContraction, stemOf } from "./vocabulary.ts";

/** A set of places among them is the bits of one integer. */
const MAX_WORDS = 32;
const MAX_WEIGHT = 100;

/** A word or a quoted phrase, with a minus before it or a weight after it. A quote left open ends with the query. */
const PART =
  /(?<minus>(?<!\S)-)?(?:["“”„](?<phrase>[^"“”]*)["“”]?|(?<word>[^\s"“”„^]+))?(?:\s*\^(?<weight>[^\s"“”„,;]*))?/g;

export interface Query {
  /** A stem that is given twice adds up its weights. */
  stems: Map<string, { weight: number; places: number }>;
  /** The places whose word follows the one before in a phrase. */
  runsOn: number;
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
  const parts = [...text.matchAll(PART)].map(({ groups }) => groups as Record<string, string | undefined>);
  const hasQuotes = parts.some(({ minus, phrase }) => !minus && phrase !== undefined);
  const query: Query = { stems: new Map(), runsOn: 0, banned: [] };
  let place = 0;
  let isInPhrase = false;
  for (const { minus, phrase, word, weight } of parts) {
    const written = phrase ?? word;
    const extra = readWeight(weight);
    if (written === undefined) continue;
    const run = stemsOf(written);
    if (minus || hasQuotes) isInPhrase = false;
    if (minus && run.some(Boolean)) query.banned.push(run.filter((stem) => stem !== null));
    for (const stem of minus ? [] : run) {
      if (stem !== null) {
        const known = query.stems.getOrInsert(stem, { weight: 0, places: 0 });
        known.weight += extra;
        known.places |= 1 << place;
        if (isInPhrase) query.runsOn |= 1 << place;
        place++;
      }
      isInPhrase = stem !== null;
    }
  }
  const count = place + query.banned.flat().length;
  if (count > MAX_WORDS) throw refuse(`it has ${count} words besides stop words, and the limit is ${MAX_WORDS}`);
  if (count === 0 && text.trim() !== "") {
    throw refuse("it has only stop words and symbols, which are not indexed; to find a name, give it as the entity");
  }
  return query;
}
