import { Notes } from "../discover/grammar/notes.ts";
import type { Domain } from "../domain/domain.ts";
import { type Language, Role } from "../domain/rules.ts";
import { Stat, type Usage } from "../domain/usage.ts";
import { foldWords } from "../text/tokenize.ts";
import { Kind } from "./form.ts";

export type Emit = (kind: number, words: readonly string[]) => void;

const BRACKET = /[([]([^()[\]]*)[)\]]/g;
const SUBTITLE = /:\s|\s[-–—/]\s|,\s+(?=\S+\s*\d+$)/;
const MAX_PART_WORDS = 6;
const MAX_NAME_WORDS = 16;
/** Ordinary rates above which a part of a title, or a word from inside a name, is not distinctive. */
const COMMON_PART = 5.5;
const COMMON_WORD = 3;
const EVERYDAY_CAPITALS = 0.25;
/** Owners from this standing up are also known by two initials and by a clipped word. */
const FAMOUS = 70;

/** Derives the ways in which fans shorten and respell a name. */
export class AliasMaker {
  private readonly language: Language;
  private readonly notes?: Notes;
  private readonly usage: Usage;
  private readonly small: Set<string>;
  private readonly respellings: Map<string, string>;

  constructor({ language, notes }: Domain, usage: Usage) {
    this.notes = notes && new Notes(notes);
    this.language = language;
    this.usage = usage;
    this.small = new Set(language.smallWords);
    this.respellings = new Map(Object.entries(language.spellings).map(([chat, [plain]]) => [chat, plain]));
  }

  /** The whole name, written another way, or without its notes, article, bracket or subtitle. */
  variants(name: string, words: readonly string[], role: number, emit: Emit): void {
    const { symbols, numbers } = this.language;
    if (Object.hasOwn(symbols, name)) for (const word of symbols[name]) emit(Kind.Variant, [word]);
    if (name.includes("+") && words.length > 1) emit(Kind.Variant, foldWords(name.replaceAll("+", " & ")));
    if (/in['’]/i.test(name)) emit(Kind.Variant, foldWords(name.replace(/in['’](?!\p{L})/giu, "ing")));
    if (words.length < 2) return;

    const respell = (change: (word: string) => string | undefined): void => {
      if (words.some(change))
        emit(
          Kind.Variant,
          words.map((word) => change(word) ?? word),
        );
    };
    respell((word) => this.respellings.get(word));
    respell((word) => (/^\d\d?$/.test(word) ? numbers[Number(word)] : undefined));
    respell((word) => (numbers.includes(word) ? String(numbers.indexOf(word)) : undefined));

    const [title, titleWords] = this.withoutNotes(name, words, role);
    if (titleWords !== words) emit(Kind.Trimmed, titleWords);
    this.trimmed(title, titleWords, role, emit);
  }

  private trimmed(name: string, words: readonly string[], role: number, emit: Emit): void {
    const { articles } = this.language;
    const core = this.core(name, words);
    if (core !== words) emit(Kind.Trimmed, core);
    if (core.length > 1 && articles.includes(core[0])) emit(Kind.Trimmed, core.slice(1));
    const band = role === Role.Owner ? core.indexOf("and") : -1;
    if (band > 0 && articles.includes(core[band + 1])) emit(Kind.Trimmed, core.slice(0, band));
    if (core === words) return;
    for (const inside of [...Array.from(name.matchAll(BRACKET), (match) => match[1]), name.split(SUBTITLE)[1] ?? ""]) {
      const part = foldWords(inside);
      if (part.length > 1 && this.rate(part) < COMMON_PART) emit(Kind.Bracket, part);
    }
  }

  /** First names, surnames, distinctive words, the opening and closing words, and initials. */
  shortForms(name: string, all: readonly string[], role: number, standing: number, emit: Emit): void {
    const core = this.core(...this.withoutNotes(name, all, role));
    if (core.length > MAX_NAME_WORDS) return;
    const words = core.length > 1 && this.language.articles.includes(core[0]) ? core.slice(1) : core;
    const isOwner = role === Role.Owner;
    const offer = (kind: number, part: readonly string[], limit: number): void => {
      if (this.small.has(part[0]) && (part.length === 1 || kind === Kind.Closing)) return;
      if (this.small.has(part[part.length - 1]) && part.length < 3) return;
      if (part.join("").length >= (isOwner ? 2 : 4) && this.rate(part) < limit) emit(kind, part);
    };

    if (words.length > 1) {
      const limit = isOwner ? Number.POSITIVE_INFINITY : COMMON_PART;
      offer(Kind.FirstWord, words.slice(0, 1), limit);
      offer(Kind.LastWord, words.slice(-1), isOwner ? limit : COMMON_WORD);
      for (const word of words.slice(1, -1)) offer(Kind.Word, [word], COMMON_WORD);
      for (let count = 2; count < words.length && count <= MAX_PART_WORDS; count++) {
        offer(Kind.Opening, words.slice(0, count), COMMON_PART);
        offer(Kind.Closing, words.slice(-count), COMMON_PART);
      }
    }
    const famous = isOwner && standing >= FAMOUS;
    if (core.length > (famous ? 1 : 2)) this.initials(core, words, emit);
    for (const word of famous ? new Set([words[0], words[words.length - 1]]) : []) {
      for (const length of [3, 4])
        if (word?.length > length + 1) offer(Kind.Clipped, [word.slice(0, length)], COMMON_WORD);
    }
  }

  private initials(core: readonly string[], words: readonly string[], emit: Emit): void {
    const letters = (list: readonly string[]): string =>
      list.map((word) => (word === "s" ? "" : (/^\d+/.exec(word)?.[0] ?? word[0]))).join("");
    const large = words.filter((word) => !this.small.has(word));
    for (const initials of new Set([core, words, large].map(letters))) {
      if (initials.length >= Math.min(core.length, 3) && /^[a-z\d]+$/.test(initials)) emit(Kind.Initials, [initials]);
    }
    const figures = core.map((word) =>
      this.language.numbers.includes(word) ? `${this.language.numbers.indexOf(word)}` : word,
    );
    if (figures.some((word, at) => word !== core[at])) emit(Kind.Initials, [letters(figures)]);
    const and = words.indexOf("and");
    if (and > 0 && and < words.length - 1) {
      emit(Kind.Initials, [letters(words.slice(0, and)), "and", letters(words.slice(and + 1))]);
    }
  }

  /** A title and its words without credits and editions, which are no names of it. */
  private withoutNotes(name: string, words: readonly string[], role: number): [string, readonly string[]] {
    const title = role === Role.Owner ? name : (this.notes?.stripBare(name, words) ?? name);
    const left = title === name ? [] : foldWords(title);
    return left.length > 0 ? [title, left] : [name, words];
  }

  /** The name without brackets and subtitle; `words` itself if it has neither. */
  private core(name: string, words: readonly string[]): readonly string[] {
    const text = name.replace(BRACKET, " ").split(SUBTITLE)[0];
    const core = text === name ? words : foldWords(text);
    return core.length > 0 && core.length < words.length ? core : words;
  }

  /** How ordinary a phrase is. The domain's own everyday words, which other subjects lack, count too. */
  private rate(words: readonly string[]): number {
    const row = this.usage.ofWords(words);
    const everyday = this.usage.stat(row, Stat.Capitalised) < EVERYDAY_CAPITALS;
    return Math.max(this.usage.stat(row, Stat.OrdinaryRate), everyday ? this.usage.stat(row, Stat.DomainRate) - 1 : 0);
  }
}
