import { Gap } from "../../text/fold.ts";
import { Grammar } from "./grammar.ts";
import type { GrammarRules } from "./rules.ts";
import { foldedWords, keyOf, readWords } from "./words.ts";

const LAST_NOTE = /(?:\(([^()]*)\)|\[([^[\]]*)\]| [-–—] ((?:(?! [-–—] )[^()[\]])*))$/;
/** What follows one of these in a note is detail: "live, 1995: Leeds". */
const DETAIL = /[,:;]| [-–—/] /;
/** The most words of a bare note that stand before its telling word. */
const MAX_LEAD = 4;

/** Tells the notes that follow a title, by a grammar of them, from the title's own words. */
export class Notes {
  readonly #grammar: Grammar;
  /** Each word that tells a bare note, with the least number of the note's words before it. */
  readonly #bare = new Map<string, number>();

  constructor(rules: GrammarRules) {
    this.#grammar = new Grammar(rules);
    for (const word of rules.notes?.bare ?? []) this.#bare.set(keyOf(word), 0);
    for (const word of rules.notes?.qualified ?? []) this.#bare.set(keyOf(word), 1);
  }

  /** The title without the notes at its end that stand in brackets or after a dash. Other brackets stay. */
  strip(title: string): string {
    const found = LAST_NOTE.exec(title);
    if (!found || found.index === 0) return title;
    const note = found[1] ?? found[2] ?? found[3];
    const isNote = new Set([note.split(DETAIL)[0], note])
      .values()
      .some((text) => this.#grammar.parse(foldedWords(text)));
    return isNote ? this.strip(title.slice(0, found.index).trimEnd()) : title;
  }

  /** The title without bare notes too. That is less sure, so it suits a further name and not the only one. */
  stripBare(title: string, folded: readonly string[]): string {
    const stripped = this.strip(title);
    if (!folded.some((word) => this.#bare.has(word))) return stripped;
    const words = readWords(stripped);
    const row = words.map((word) => word.folded);
    const telling = row.findIndex((word, at) => at > 0 && this.#bare.has(word));
    const latest = telling - (this.#bare.get(row[telling]) ?? 0);
    for (let start = Math.max(1, telling - MAX_LEAD); start <= latest; start++) {
      if (!(words[start].gap & Gap.Space)) continue;
      const rest = stripped.slice(0, words[start].start).replace(/[\s,:;/–—-]+$/, "");
      const unfinished = this.#grammar.isOutside(row[start - 1]) || /(?:\b\d+|[([][^)\]]*)$/.test(rest);
      const parse = this.#grammar.parse(row.slice(start));
      if (!unfinished && parse?.guesses.every((at) => start + at > telling)) return this.strip(rest);
    }
    return stripped;
  }
}
