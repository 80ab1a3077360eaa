import type { Comment } from "../../contracts/comment.ts";
import type { CompiledCatalog } from "../../core/catalog/compile.ts";
import type { Domain } from "../../core/domain/domain.ts";
import { buildUsage } from "../../core/domain/usage.ts";
import { readUsage, type UsageFile } from "../../core/domain/usage-file.ts";
import { Spotter } from "../../core/spot/spotter.ts";
import { Tokenizer } from "../../core/text/tokenize.ts";
import { PairCounter } from "./pair-counter.ts";
import { PhraseCounter } from "./phrase-counter.ts";

/** Batches of comments that can be read more than once. */
export type Comments = () => AsyncIterable<Comment[]> | Iterable<Comment[]>;

/**
 * Learns usage from unlabelled comments on the domain and, if there are any, on other subjects.
 */
export async function learnUsage(
  compiled: CompiledCatalog,
  { rules, usage: known }: Domain,
  domain: Comments,
  other: Comments,
): Promise<UsageFile> {
  const tokenizer = new Tokenizer();
  const phrases = new PhraseCounter(new Spotter(compiled.dictionary), rules);
  for await (const batch of other()) for (const { text } of batch) phrases.add(tokenizer.comment(text), "ordinary");
  for await (const batch of domain()) for (const { text } of batch) phrases.add(tokenizer.comment(text), "domain");
  const usage = phrases.finish();

  const pairs = new PairCounter(compiled, buildUsage(known ? [readUsage(known), usage] : [usage]));
  for await (const batch of domain()) for (const { text, about } of batch) pairs.add(tokenizer.comment(text), about);
  return { ...usage, pairs: pairs.finish() };
}
