import { z } from "zod";
import type { AnnotatedComment, Comment, Versions } from "./contracts/comment.ts";
import type { Entity } from "./contracts/entity.ts";
import { parseEntity } from "./contracts/entity.ts";
import { NamedropError } from "./contracts/errors.ts";
import { readComment } from "./contracts/read-comment.ts";
import { validate } from "./contracts/validate.ts";
import { Annotator } from "./core/annotate/annotator.ts";
import { buildCatalog } from "./core/catalog/builder.ts";
import type { Catalog } from "./core/catalog/catalog.ts";
import { compileCatalog } from "./core/catalog/compile.ts";
import { findMisfits } from "./core/restrict/count.ts";
import { openCatalog } from "./io/catalogs/open-catalogs.ts";
import { loadDomain } from "./io/domain/domains.ts";
import { loadUnknown } from "./io/domain/unknown.ts";
import { openTopicModel } from "./io/topics/model-file.ts";

export type { AnnotatedComment, Comment, Mention, Sentiment, TopicScore, Versions } from "./contracts/comment.ts";
export type { Entity } from "./contracts/entity.ts";
export { type ErrorCode, NamedropError } from "./contracts/errors.ts";
export type { Explanation } from "./contracts/explanation.ts";
export type { DerivedName, LabelledText, NamePattern, RemovedName, Tag } from "./contracts/grammar.ts";
export { createGrammar, type GrammarOptions, type NameGrammar } from "./grammar.ts";

// These types name none from core or io, which would make every user install Node's types.
export interface Restriction {
  name: string;
  expression: string;
  /** The `source` of the comments that it holds for; without one, all comments. */
  source?: string;
}

export interface CatalogSource {
  /** The path of a catalog file, or the entities themselves. */
  catalog: string | Iterable<Entity>;
  /** A shipped domain's name, or a folder. The default is `music`. */
  domain?: string;
  /** A model file to use in place of the domain's. */
  model?: string;
  /** A file from `catalog learn`. */
  usage?: string;
}

export interface Options extends CatalogSource {
  /** Further catalogs to use at the same time. */
  also?: CatalogSource[];
  restrictions?: Restriction[];
  /** The least confidence of a mention. */
  threshold?: number | "precise" | "balanced" | "thorough";
  /** Takes every exact name as a mention. */
  naive?: boolean;
  explain?: boolean;
  /** Adds names that the catalog lacks, as mentions whose `entity` is null. */
  unknown?: boolean;
  /** A file from `train --unknown`, to use in place of the domain's. It implies `unknown`. */
  tagger?: string;
  /** A file from `topics train`. */
  topics?: string;
}

export interface CommentAnnotator {
  readonly versions: Versions;
  /** Throws a `NamedropError` for what is not a comment. The comment itself is left as it was. */
  annotate(comment: Comment | string): AnnotatedComment;
}

const isIterable = (value: unknown): boolean => Symbol.iterator in Object(value);
const source = z.looseObject({
  catalog: z.custom(isIterable, "expected the path of a file, or a list of entities"),
  domain: z.string().optional(),
  model: z.string().optional(),
  usage: z.string().optional(),
});
const optionsSchema = source.extend({
  also: z.array(source).optional(),
  unknown: z.boolean().optional(),
  tagger: z.string().optional(),
  topics: z.string().optional(),
  restrictions: z.array(z.object({ expression: z.string(), source: z.string().optional() })).optional(),
});

function catalogOf(entities: Iterable<Entity>): Catalog {
  const catalog = buildCatalog(Array.from(entities, parseEntity));
  if (catalog.size === 0) throw new NamedropError("BAD_ENTITY", "the catalog holds no entities");
  return catalog;
}

export async function createAnnotator(options: Options): Promise<CommentAnnotator> {
  validate(optionsSchema, options, "BAD_SETTING");
  const { also = [] } = options;
  const catalogs = await Promise.all(
    [options, ...also].map(async ({ catalog, domain: name, model, usage }) => {
      const domain = await loadDomain(name, { model, usage });
      const compiled = await (typeof catalog === "string"
        ? openCatalog(catalog, domain)
        : compileCatalog(catalogOf(catalog), domain));
      return { name: domain.name, compiled, domain };
    }),
  );
  const [misfit] = (options.restrictions ?? []).flatMap(({ expression }) => findMisfits(expression, catalogs));
  if (misfit) throw new NamedropError("BAD_RESTRICTION", misfit);
  const topics = await openTopicModel(options.topics);
  const annotator = new Annotator({ ...options, topics, unknown: await loadUnknown(options), catalogs });
  return {
    versions: annotator.versions,
    annotate: (comment) =>
      annotator.annotate(readComment(typeof comment === "string" ? { text: comment } : { ...comment })),
  };
}
