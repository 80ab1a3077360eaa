import { LIKELY } from "../../core/disambiguate/choose.ts";
import type { ClueToken } from "../../core/discover/unknown/clues.ts";
import { NO_HABIT } from "../../core/discover/unknown/habits.ts";
import { between, type Stretch, sameStretch } from "../../core/discover/unknown/listings.ts";
import { mix } from "../../core/text/hash.ts";
import { type Lesson, type Reading, readLesson } from "./lessons.ts";

/** The share of a lesson's names that are disguised. */
const SHARE = 0.6;
/** Below this ordinary rate, a word of a name owes its counts to the name. */
const RARE = 4;
/** The highest rank of what stays listed at a hidden name. */
const OBSCURE = 36;
const UNCOUNTED = { ordinaryRate: 0, domainRate: 0, capitalised: 0.5, quoted: 0, beside: [0, 0, 0], habit: NO_HABIT };
/** Such a name is seldom written in full. */
const UNWIELDY = /[([]| - |^.{36}/;

function casedLike(name: string, surface: string): string {
  if (surface === surface.toLowerCase()) return name.toLowerCase();
  if (surface === surface.toUpperCase() && surface.length > 4) return name.toUpperCase();
  return name === name.toLowerCase() ? name.replace(/(?<!\S)\S/gu, (letter) => letter.toUpperCase()) : name;
}

/** Most labelled names are in the catalog. Disguised, they teach what an unknown one looks like. */
export class Disguiser {
  private readonly reading: Reading;
  private readonly random: () => number;
  private readonly entities: Map<string, number[]>;

  constructor(reading: Reading, random: () => number) {
    const { catalog } = reading.finder.reader.compiled;
    this.reading = reading;
    this.random = random;
    this.entities = Map.groupBy(catalog.entities, (entity) => reading.rename(catalog.type(entity)));
  }

  /** The lesson as it would read if the catalog lacked these names. Half of them no comment has used before. */
  hide(lesson: Lesson, hidden: Stretch[] = lesson.names.filter(() => this.random() < SHARE)): Lesson {
    const { clues } = lesson;
    const touches = (stretch: Stretch): boolean => hidden.some((name) => between(name, stretch) < 0);
    const spells = (stretch: Stretch): boolean => hidden.some((name) => sameStretch(name, stretch));
    const tokens: ClueToken[] = [...clues.tokens];
    for (const { first, last } of hidden) {
      const [salt, isNew] = [Math.floor(this.random() * 2 ** 31), this.random() < 0.5];
      for (let at = first; at <= last; at++) {
        const { key, use, pair } = tokens[at];
        if (use.ordinaryRate < RARE) tokens[at] = { ...tokens[at], key: mix(key, salt), use: isNew ? UNCOUNTED : use };
        if (isNew && at > first && pair.ordinaryRate < RARE) tokens[at] = { ...tokens[at], pair: UNCOUNTED };
      }
    }
    // An everyday phrase is often the name of something else too.
    const hasNamesake = this.random() < 0.5;
    const listings = clues.listings
      .filter((listing) => !spells(listing) || (hasNamesake && listing.ordinaryRate > 0))
      .map((listing) => {
        if (touches(listing))
          return { ...listing, rank: Math.min(listing.rank, OBSCURE), onPage: false, partner: undefined };
        return listing.partner && touches(listing.partner) ? { ...listing, partner: undefined } : listing;
      });
    const guesses = clues.guesses.filter((guess) => !touches(guess) || (!spells(guess) && guess.strength < LIKELY));
    return { ...lesson, clues: { ...clues, tokens, listings, guesses }, disguised: hidden.length > 0 };
  }

  /**
   * The lesson with some names replaced by any others of their type, and those hidden. Comments name the famous, while
   * the names that a catalog lacks look like its long tail.
   */
  swap(lesson: Lesson): Lesson {
    const { comment, names, fold } = lesson;
    if (comment.ignore?.length || names.length === 0) return lesson;
    let text = "";
    let from = 0;
    const mentions = names.map(({ mention: { start, end, type } }) => {
      const surface = comment.text.slice(start, end);
      const stranger = this.random() < SHARE && this.drawName(type);
      text += comment.text.slice(from, start);
      const moved = text.length;
      text += stranger ? casedLike(stranger, surface) : surface;
      from = end;
      return { start: moved, end: text.length, type, entity: stranger ? null : surface };
    });
    const swapped = readLesson({ ...comment, text: text + comment.text.slice(from), mentions }, this.reading, fold);
    return this.hide(
      swapped,
      swapped.names.filter(({ mention }) => mention.entity === null),
    );
  }

  private drawName(type: string): string | undefined {
    const entities = this.entities.get(this.reading.rename(type));
    const name =
      entities &&
      this.reading.finder.reader.compiled.catalog.name(entities[Math.floor(this.random() * entities.length)]);
    return name && !UNWIELDY.test(name) ? name : undefined;
  }
}
