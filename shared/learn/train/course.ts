import type { Comment, LabelledComment } from "../../contracts/comment.ts";
import { NamedropError } from "../../contracts/errors.ts";
import type { Catalog } from "../../core/catalog/catalog.ts";
import { type CompiledCatalog, compileCatalog, readCounts } from "../../core/catalog/compile.ts";
import { Judge } from "../../core/disambiguate/judge.ts";
import { Reader } from "../../core/disambiguate/reader.ts";
import type { Domain } from "../../core/domain/domain.ts";
import { seededRandom, shuffle } from "../logistic.ts";
import type { CascadeSettings } from "./cascade.ts";
import { ExampleWriter, readTemplates } from "./examples.ts";
import { fitGate, OPEN_GATE } from "./fit-gate.ts";
import { fitLexical, readContexts } from "./fit-lexical.ts";
import { FOLDS, foldsByPage, type Lesson, type Room } from "./lessons.ts";
import { drawRoster, subCatalog, withLookAlikes, withoutPopularity } from "./variants.ts";
import { labelWeakly } from "./weak-labels.ts";

export interface TrainingData {
  compiled: CompiledCatalog;
  domain: Domain;
  labelled: LabelledComment[];
  /** Raw comments on the domain. */
  unlabelled: Comment[];
  /** Comments on other subjects, taken to mention nothing. */
  other: Comment[];
  seed: number;
  progress?: (message: string) => void;
}

/** What the cascade is fitted on. `main` are the labelled comments against the whole catalog. */
export interface Course extends CascadeSettings {
  main: Lesson[];
  lessons: Lesson[];
}

const LEAST_MENTIONS = 50;
/** Without labels, so many weakly labelled comments take their place. */
const MOST_WEAK_LESSONS = 12_000;
const MOST_UNLABELLED = 200_000;
const MOST_OTHER = 20_000;
const COMMENTS_PER_ROSTER = 120;
const MOST_ROSTERS = 40;
/** Each example is written so many times, and a roster serves one part of them. */
const EXAMPLE_ROUNDS = 16;
const EXAMPLE_PARTS = 3;
const MISPLACED = 150;
const WEIGHTS = { other: 0.5, noPopularity: 0.3, roster: 0.5, example: 0.7, weakContext: 0.15 };

/** Labels what needs it, fits the gate and the lexical scores, and lays out the lessons for the rest. */
export async function prepareCourse(data: TrainingData): Promise<Course> {
  const { compiled, domain, seed, progress } = data;
  const random = seededRandom(seed);
  const sample = <T>(items: readonly T[], most: number): T[] => shuffle([...items], random).slice(0, most);
  const roomFor = (catalog: CompiledCatalog): Room => {
    const reader = new Reader(catalog, domain, OPEN_GATE);
    return { reader, judge: new Judge(reader) };
  };
  const room = roomFor(compiled);
  const lessonsOf = (comments: LabelledComment[], weight: number): Lesson[] =>
    foldsByPage(comments).map((fold, at) => ({ comment: comments[at], room, fold, weight }));

  progress?.("labelling the raw comments");
  const weak = sample(data.unlabelled, MOST_UNLABELLED).map((comment) => labelWeakly(comment, room));
  const main = lessonsOf(data.labelled.length > 0 ? data.labelled : weak.splice(0, MOST_WEAK_LESSONS), 1);
  const known = main
    .flatMap(({ comment }) => comment.mentions)
    .filter(({ entity }) => compiled.catalog.find(entity ?? "") >= 0);
  if (known.length < LEAST_MENTIONS) {
    const cause = `training needs ${LEAST_MENTIONS} mentions of entities in the catalog, and the comments give ${known.length}`;
    throw new NamedropError("BAD_LABELS", cause);
  }
  const other = lessonsOf(
    sample(data.other, MOST_OTHER).map((comment) => ({ ...comment, mentions: [] })),
    WEIGHTS.other,
  );

  // The same labels against other catalogs, so that confidence holds for a roster and without popularity.
  progress?.("compiling variants of the catalog");
  const variants: Lesson[] = [];
  const counts = readCounts(domain);
  const addVariant = async (catalog: Catalog, lessons: Lesson[], weight: number): Promise<void> => {
    const listed = compiled.index.standing.hasPopularity ? catalog : withLookAlikes(compiled.catalog, catalog, lessons);
    const room = roomFor(await compileCatalog(listed, domain, { counts }));
    for (const lesson of lessons) variants.push({ ...lesson, room, weight: lesson.weight * weight });
  };
  if (compiled.index.standing.hasPopularity) {
    await addVariant(
      withoutPopularity(compiled.catalog),
      [...main, ...sample(other, main.length / 2)],
      WEIGHTS.noPopularity,
    );
  }
  const byPage = main.toSorted((a, b) => (a.comment.about ?? "").localeCompare(b.comment.about ?? "", "en"));
  const size = Math.max(COMMENTS_PER_ROSTER, Math.ceil(main.length / MOST_ROSTERS));
  for (let start = 0; start < byPage.length; start += size) {
    const lessons = byPage.slice(start, start + size);
    const roster = drawRoster(
      compiled,
      lessons.map(({ comment }) => comment),
      random,
    );
    await addVariant(
      subCatalog(compiled.catalog, roster, random() < 0.6 ? 1 : 0),
      [...lessons, ...sample(other, 2 * size)],
      WEIGHTS.roster,
    );
  }

  const templates = readTemplates(domain.examples);
  const writer = new ExampleWriter(compiled, domain.rules, random);
  const examples: Lesson[] = [];
  for (let round = 0; round < EXAMPLE_ROUNDS * EXAMPLE_PARTS && templates.length > 0; round++) {
    const written = templates.flatMap((template, at) => {
      const example = (at + round) % EXAMPLE_PARTS === 0 ? writer.write(template) : undefined;
      return example ? [{ ...example, room, fold: at % FOLDS, weight: WEIGHTS.example }] : [];
    });
    for (const { comment, fold } of sample(other, MISPLACED)) {
      const example = writer.misplace(comment.text);
      if (example) written.push({ ...example, room, fold, weight: WEIGHTS.example });
    }
    if (round < EXAMPLE_PARTS) examples.push(...written);
    const roster = subCatalog(
      compiled.catalog,
      new Set(written.flatMap(({ entities }) => entities)),
      random() < 0.75 ? 0.6 + 0.4 * random() : 0,
    );
    await addVariant(roster, [...written, ...sample(other, written.length)], 1);
  }

  progress?.("fitting the gate");
  const lessons = [...main, ...other, ...variants];
  const gate = fitGate(lessons, seed);

  progress?.("fitting the lexical scores");
  const weakLessons = weak.map((comment) => ({ comment, room, fold: -1, weight: WEIGHTS.weakContext }));
  const contexts = [...main, ...other, ...examples, ...weakLessons].flatMap((lesson) =>
    readContexts(lesson, domain.rules),
  );
  const lexical = Array.from({ length: FOLDS + 1 }, (_, fold) =>
    fitLexical(
      contexts.filter((context) => context.fold !== fold),
      seed,
    ),
  );
  return { main, lessons, gate, lexical, seed, progress };
}
