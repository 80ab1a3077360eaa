import type { Comment } from "../../contracts/comment.ts";
import type { CompiledCatalog } from "../../core/compile.ts";
import { Spotter } from "../../core/spot/spotter.ts";
import { Tokenizer } from "../../core/text/tokenize.ts";
import { buildUsage } from "../../core/usage/usage.ts";
import type { UsageFile } from "../../core/usage/usage-file.ts";
import { PairCounter } from "./pair-counter.ts";
import { PhraseCounter } from "./phrase-counter.ts";

/** Batches of comments that can be read more than once. */
export type Comments = () => AsyncIterable<Comment[]> | Iterable<Comment[]>;

/**
 * Learns usage from unlabelled comments on the domain and, if there are any, on other subjects.
 * `known` is usage that the result will be added to.
 */
export async function learnUsage(
  compiled: CompiledCatalog,
  domain: Comments,
  other: Comments,
  known: UsageFile[],
): Promise<UsageFile> {
  const tokenizer = new Tokenizer();
  const phrases = new PhraseCounter(new Spotter(compiled.dictionary));
  for await (const batch of other()) for (const { text } of batch) phrases.add(tokenizer.comment(text), "ordinary");
  for await (const batch of domain()) for (const { text } of batch) phrases.add(tokenizer.comment(text), "domain");
  const usage = phrases.finish();

  const pairs = new PairCounter(compiled, buildUsage([...known, usage]));
  for await (const batch of domain()) for (const { text, about } of batch) pairs.add(tokenizer.comment(text), about);
  return { ...usage, pairs: pairs.finish() };
}
