import type { LabelledComment, Span } from "../../contracts/comment.ts";
import { NO_ENTITY } from "../../core/catalog/catalog.ts";
import type { CompiledCatalog } from "../../core/catalog/compile.ts";
import { withoutOverlaps } from "../../core/disambiguate/choose.ts";
import { FORM, NO_NAME } from "../../core/spot/dictionary.ts";
import { Form, Kind, kindOf, MAX_FORM_WORDS, wordsOf, writingFlags } from "../../core/spot/form.ts";
import { Spotter } from "../../core/spot/spotter.ts";
import { Tokenizer } from "../../core/text/tokenize.ts";
import { compare, type Found } from "../evaluate/score.ts";

/** A spot read as one of the entities that have its name. */
export interface Sense {
  spot: Span;
  strength: 1;
  entity: number;
  owner: number;
  found: Found;
}

/** What naive mode could make of a comment under any restriction, so that the text is read only once. */
export interface NaiveReading {
  comment: LabelledComment;
  pageOwner: number;
  /** The senses of each exact name: those of the page's owner, then the best known. */
  spots: Sense[][];
}

/** Says whether a part of the catalog holds a sense. */
export type Keeps = (sense: Sense, reading: NaiveReading) => boolean;

export const ofPage: Keeps = ({ owner }, { pageOwner }) => owner === pageOwner;

export function pageOwnerOf(compiled: CompiledCatalog, { about }: LabelledComment): number {
  const [page] = about ? compiled.lookUp(about) : [];
  return page === undefined ? NO_ENTITY : compiled.catalog.owner(page);
}

export function readNaively(comments: readonly LabelledComment[], compiled: CompiledCatalog): NaiveReading[] {
  const { catalog, dictionary } = compiled;
  const tokenizer = new Tokenizer();
  const spotter = new Spotter(dictionary);
  return comments.map((comment) => {
    const pageOwner = pageOwnerOf(compiled, comment);
    const tokens = tokenizer.comment(comment.text);
    const { count, firsts, lasts, starts, ends, names } = spotter.spot(tokens);
    const spots = Array.from({ length: count }, (_, at) => {
      const spot = { start: starts[at], end: ends[at] };
      const stop = writingFlags(tokens, firsts[at], lasts[at]) & Form.Stop;
      const words = Math.min(lasts[at] - firsts[at] + 1, MAX_FORM_WORDS);
      const senses: Sense[] = [];
      for (let posting = names[at]; posting !== NO_NAME; posting = dictionary.next(posting)) {
        const [entity, form] = [dictionary.postings[posting], dictionary.postings[posting + FORM]];
        if (kindOf(form) > Kind.Alias || stop & ~form || words > wordsOf(form)) continue;
        const found = { ...spot, entity: catalog.id(entity), type: catalog.type(entity), confidence: 1 };
        senses.push({ spot, strength: 1, entity, owner: catalog.owner(entity), found });
      }
      return senses.sort((a, b) => Number(b.owner === pageOwner) - Number(a.owner === pageOwner));
    });
    return { comment, pageOwner, spots: spots.filter((senses) => senses.length > 0) };
  });
}

/** The mentions that naive mode gives with a part of the catalog. */
export function naiveMentions(reading: NaiveReading, keeps: Keeps): Sense[] {
  const chosen: Sense[] = [];
  for (const senses of reading.spots) {
    const sense = senses.find((sense) => keeps(sense, reading));
    if (sense) chosen.push(sense);
  }
  return withoutOverlaps(chosen);
}

/** Linked precision in per cent, unrounded; NaN if nothing was found. */
export function naivePrecision(readings: readonly NaiveReading[], keeps: Keeps): number {
  let [right, wrong] = [0, 0];
  for (const reading of readings) {
    const found = naiveMentions(reading, keeps).map(({ found }) => found);
    if (found.length === 0) continue;
    const outcome = compare(reading.comment, found);
    right += outcome.right.length;
    wrong += outcome.wrong.length;
  }
  return (100 * right) / (right + wrong);
}
