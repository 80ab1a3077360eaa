import { Lattice } from "../../core/discover/generate/lattice.ts";
import { Story } from "../../core/discover/generate/story.ts";
import { storyToken } from "../../core/discover/unknown/clues.ts";
import { LONGEST } from "../../core/discover/unknown/token-features.ts";
import { Tokenizer } from "../../core/text/tokenize.ts";
import type { Lesson, Reading } from "./lessons.ts";

/** So many entries of each type are observed, evenly spread over the catalog. */
const ENTRIES = 6000;

function observe(story: Story, lessons: readonly Lesson[], change: number): void {
  for (const { clues, names } of lessons) story.observe(clues.tokens, names, change);
}

/** A story that has observed the catalog's entries and the lessons. */
export function learnStory({ finder, types, rename }: Reading, lessons: readonly Lesson[]): Story {
  const { catalog } = finder.reader.compiled;
  const story = new Story(types.length + 1);
  const tokenizer = new Tokenizer();
  const byLabel = Map.groupBy(catalog.entities, (entity) => types.indexOf(rename(catalog.type(entity))) + 1);
  for (const [label, entities] of byLabel) {
    for (let at = 0; at < entities.length && label > 0; at += Math.max(entities.length / ENTRIES, 1)) {
      const tokens = tokenizer.name(catalog.name(entities[Math.floor(at)]));
      const name = Array.from({ length: tokens.count }, (_, token) => storyToken(tokens, token));
      if (name.length > 0 && name.length <= LONGEST) story.observeEntry(name, label);
    }
  }
  observe(story, lessons, 1);
  return story;
}

/** Gives each lesson its lattice, with what the story `observed` of the lesson's fold taken back meanwhile. */
export function tellApart(story: Story, observed: Lesson[], lessons: Lesson[]): (Lesson & { lattice: Lattice })[] {
  return [...Map.groupBy(lessons, ({ fold }) => fold)].flatMap(([fold, ofFold]) => {
    const own = observed.filter((lesson) => lesson.fold === fold);
    observe(story, own, -1);
    const told = ofFold.map((lesson) => ({ ...lesson, lattice: new Lattice(story, lesson.clues.tokens, LONGEST) }));
    observe(story, own, 1);
    return told;
  });
}
