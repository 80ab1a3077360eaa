import type { LabelledComment } from "../../contracts/comment.ts";
import { parseEntity } from "../../contracts/entity.ts";
import { Finder, type NamedCatalog } from "../../core/annotate/finder.ts";
import { buildCatalog } from "../../core/catalog/builder.ts";
import { compileCatalog } from "../../core/catalog/compile.ts";
import { LIKELY } from "../../core/disambiguate/choose.ts";
import { readClues } from "../../core/discover/unknown/clues.ts";
import { tagNames } from "../../core/discover/unknown/tagger.ts";
import { Tokenizer } from "../../core/text/tokenize.ts";
import { loadDomain } from "../../io/domain/domains.ts";
import { type SpanScores, scoreSpans } from "../crf/score.ts";
import { type TaggerData, trainTagger } from "./train.ts";

/** Trains a tagger, and scores every name that it finds, since these sets have no links. */
export function scoreTagger(data: Omit<TaggerData, "seed">, heldOut: LabelledComment[]): SpanScores {
  const { tagger } = trainTagger({ ...data, seed: 1 });
  const finder = new Finder(data.catalog, []);
  const tokenizer = new Tokenizer();
  const found = heldOut.map((comment) => {
    const clues = readClues(finder.find(tokenizer.comment(comment.text), comment, LIKELY), tagger.habits);
    return tagNames(clues, tagger).filter(({ confidence }) => confidence >= LIKELY);
  });
  return scoreSpans(
    heldOut.map(({ mentions }) => mentions),
    found,
  );
}

/** Each fold is scored by a tagger that learned from the others. */
export function scoreFolds(catalog: NamedCatalog, folds: LabelledComment[][]): SpanScores[] {
  const typeNames = { album: "work", track: "work" };
  return folds.map((fold, at) => scoreTagger({ catalog, labelled: folds.toSpliced(at, 1).flat(), typeNames }, fold));
}

export async function brandCatalog(names: string[]): Promise<NamedCatalog> {
  const domain = await loadDomain("brands");
  const entities = names.map((name, at) => parseEntity({ id: `brand:${at}`, type: "brand", name }));
  return { name: domain.name, domain, compiled: await compileCatalog(buildCatalog(entities), domain) };
}
