import type { Comment } from "../../contracts/comment.ts";
import type { CompiledCatalog } from "../../core/catalog/compile.ts";
import type { Domain } from "../../core/domain/domain.ts";
import { Count, type UsageFile } from "../../core/domain/usage-file.ts";
import { learnUsage } from "../usage/learn-usage.ts";

/** A phrase of several words that is seldom a name is kept from so many uses up. */
const LEAST_PHRASE_USES = 6;

/**
 * Usage for no field in particular, counted in comments on every subject. "Google" is common there but is no ordinary
 * word, so a phrase's ordinary uses are only those that it has as the share of it in lower case.
 */
export async function countCommonUsage(
  names: CompiledCatalog,
  domain: Domain,
  comments: Comment[],
): Promise<UsageFile> {
  const all = (): Comment[][] => [comments];
  const usage = await learnUsage(names, domain, all, all);
  const { [Count.Domain]: uses, [Count.Telling]: telling, [Count.Capitalised]: capitalised } = usage.counts;
  const ordinary = uses.map((count, at) => Math.round(count * (1 - capitalised[at] / (telling[at] + 0.5))));
  const isName = (phrase: string): boolean => names.lookUp(phrase).length > 0;
  const kept = usage.phrases.map(
    (phrase, at) => !phrase.includes(" ") || uses[at] >= LEAST_PHRASE_USES || isName(phrase),
  );
  const keep = <T>(items: T[]): T[] => items.filter((_, at) => kept[at]);
  const counts = usage.counts.with(Count.Ordinary, ordinary).map(keep);
  return { ...usage, phrases: keep(usage.phrases), counts, pairs: [] };
}
