import type { Comment, LabelledComment, Span } from "../../contracts/comment.ts";
import type { CompiledCatalog } from "../../core/catalog/compile.ts";
import { Stat } from "../../core/domain/usage.ts";
import { Tokenizer } from "../../core/text/tokenize.ts";
import { Shape } from "../../core/text/tokens.ts";

/** In lower case, a word may still be a name if it has a capital this often: for any writer, and for a careful one. */
const NAME_LIKE = { careless: 0.3, careful: 0.8 };
const MOST_WORDS = 6;
const USES = 4;

const tokenizer = new Tokenizer();

/**
 * Labels a raw comment by its writer's capitals. A listed name, or one of the `surnames`, is a mention where it has
 * capitals inside a sentence and its neighbours have none. Where it only may be a name, it counts neither way.
 */
export function labelByCapitals(
  { text }: Comment,
  compiled: CompiledCatalog,
  surnames = new Map<string, string>(),
): LabelledComment {
  const { catalog, usage } = compiled;
  const tokens = tokenizer.comment(text);
  const { starts, ends, shapes, count } = tokens;
  const limit = /^\p{Lu}.*\p{Ll}/su.test(text) ? NAME_LIKE.careful : NAME_LIKE.careless;
  const mayBeName = (token: number): boolean => {
    const share = usage.stat(usage.ofTokens(tokens, token, token), Stat.Capitalised);
    if (!(shapes[token] & Shape.Upper)) return share > limit;
    return !(shapes[token] & Shape.SentenceStart) || share > NAME_LIKE.careless;
  };
  const hasCapital = (token: number): boolean =>
    token >= 0 && token < count && (shapes[token] & (Shape.Upper | Shape.SentenceStart)) === Shape.Upper;
  const mentions: LabelledComment["mentions"] = [];
  const ignore: Span[] = [];
  for (let first = 0; first < count; first++) {
    if (!mayBeName(first)) continue;
    const follows = first > 0 && (shapes[first - 1] & Shape.Upper) !== 0;
    for (let last = first; last < Math.min(first + MOST_WORDS, count); last++) {
      const span = { start: starts[first], end: ends[last] };
      const surface = text.slice(span.start, span.end);
      const surname = last === first && !follows ? surnames.get(tokens.word(first)) : undefined;
      const [entity] = compiled.lookUp(surname ?? surface);
      if (entity === undefined) continue;
      const standsOut = hasCapital(first) && hasCapital(last) && !follows && !hasCapital(last + 1);
      if (standsOut && /^\p{Lu}\p{Ll}{2}/u.test(surface) && span.start >= (mentions.at(-1)?.end ?? 0)) {
        mentions.push({ ...span, type: catalog.type(entity), entity: catalog.id(entity) });
      } else ignore.push(span);
    }
  }
  return { text, mentions, ignore };
}

/** A few comments for each of some words, in lower case and capitalised. A plain sample would miss the rare ones. */
export function usesOf(words: readonly string[], comments: readonly Comment[]): Comment[] {
  const wanted = new Map(words.flatMap((word) => [word, word.toLowerCase()].map((spelling) => [spelling, USES])));
  return comments.filter(({ text }) => {
    const word = text.match(/\p{L}+/gu)?.find((each) => wanted.get(each));
    if (word) wanted.set(word, (wanted.get(word) ?? 1) - 1);
    return word !== undefined;
  });
}
