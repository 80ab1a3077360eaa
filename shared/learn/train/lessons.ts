import type { LabelledComment, Span } from "../../contracts/comment.ts";
import { isRefuted } from "../../core/annotate/compare.ts";
import type { Judge } from "../../core/disambiguate/judge.ts";
import type { Reader } from "../../core/disambiguate/reader.ts";
import type { Scene } from "../../core/disambiguate/scene.ts";
import { type Candidate, overlap, type Spot } from "../../core/disambiguate/spot.ts";
import { highHash, mix } from "../../core/text/hash.ts";
import { Tokenizer } from "../../core/text/tokenize.ts";

export const FOLDS = 5;
/** The weight of a wrong link for a name that the catalog lacks. */
const UNLISTED_WEIGHT = 0.3;

/** A catalog that lessons are read against. */
export interface Room {
  reader: Reader;
  judge: Judge;
}

export interface Lesson {
  comment: LabelledComment;
  room: Room;
  fold: number;
  weight: number;
}

const tokenizer = new Tokenizer();

export function sceneOf({ comment, room }: Pick<Lesson, "comment" | "room">): Scene {
  return room.reader.scene(tokenizer.comment(comment.text), comment);
}

/** Splits comments into folds of about equal size, keeping each page in one fold. */
export function foldsByPage(comments: readonly LabelledComment[]): number[] {
  const pages = new Map<string, number>();
  for (const { about } of comments) if (about) pages.set(about, (pages.get(about) ?? 0) + 1);
  const sizes = new Array<number>(FOLDS).fill(0);
  const folds = new Map<string | undefined, number>();
  // With too few pages to go round, comments are dealt one by one.
  for (const [page, size] of pages.size < FOLDS ? [] : [...pages].sort((a, b) => b[1] - a[1])) {
    const smallest = sizes.indexOf(Math.min(...sizes));
    folds.set(page, smallest);
    sizes[smallest] += size;
  }
  return comments.map(({ about, text }) => folds.get(about) ?? (mix(highHash(text), 0) >>> 0) % FOLDS);
}

const misfit = (a: Span, b: Span): number => Math.abs(a.start - b.start) + Math.abs(a.end - b.end);

/** For each labelled entity, the closest fitting of the things that stand for it. */
export function closestFits<T>(
  comment: LabelledComment,
  things: readonly T[],
  span: (thing: T) => Span,
  means: (thing: T, id: string) => boolean,
): Set<T> {
  const fits = new Set<T>();
  for (const mention of comment.mentions) {
    const { entity } = mention;
    const right = things.filter((thing) => entity !== null && overlap(span(thing), mention) && means(thing, entity));
    if (right.length > 0)
      fits.add(right.reduce((a, b) => (misfit(span(b), mention) < misfit(span(a), mention) ? b : a)));
  }
  return fits;
}

/** Calls `visit` with each candidate that the labels decide. A worse span for the right entity is left undecided. */
export function labelCandidates(
  { comment, room }: Lesson,
  spots: readonly Spot[],
  visit: (candidate: Candidate, label: boolean, weight: number) => void,
): void {
  const { catalog } = room.reader.compiled;
  const candidates = spots.flatMap((spot) => spot.candidates);
  const means = (candidate: Candidate, id: string): boolean => catalog.find(id) === candidate.entity;
  const right = closestFits(comment, candidates, ({ spot }) => spot, means);
  for (const candidate of candidates) {
    const labels = comment.mentions.filter((mention) => overlap(mention, candidate.spot));
    if (right.has(candidate)) visit(candidate, true, 1);
    else if (labels.some(({ entity }) => entity !== null && means(candidate, entity))) continue;
    else if (comment.wrong && isRefuted(comment, candidate.spot, catalog.id(candidate.entity)))
      visit(candidate, false, 1);
    else if (comment.ignore?.some((span) => overlap(span, candidate.spot))) continue;
    else visit(candidate, false, labels.some(({ entity }) => entity === null) ? UNLISTED_WEIGHT : 1);
  }
}
