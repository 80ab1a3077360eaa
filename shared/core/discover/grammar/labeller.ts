import type { DerivedName, RemovedName } from "../../../contracts/grammar.ts";
import type { TypedSpan } from "../crf/spans.ts";
import { Grammar } from "./grammar.ts";
import { eachRow, type Listed, Lists } from "./lists.ts";
import { cleanLists, deriveNames } from "./refine.ts";
import type { GrammarRules } from "./rules.ts";
import type { Word } from "./words.ts";

export interface Label extends TypedSpan {
  /** What speaks for it. Training measures how often each kind of label is right. */
  kind: string;
}

type Candidate = Label & { score: number };

/** What a labelling scores for each word that it explains, and pays for each name. */
const WORTH = { known: 10, loose: 8.5, guessed: 3, name: -4 };

/** Labels texts by a grammar and lists alone. */
export class Labeller {
  readonly grammar: Grammar;
  readonly lists: Lists;
  readonly removed: RemovedName[];
  readonly derived: DerivedName[];

  constructor(rules: GrammarRules, names: Record<string, Iterable<string>>, { clean = true, derive = true } = {}) {
    const { type, derives } = rules;
    this.lists = new Lists(names);
    this.grammar = new Grammar(rules, this.lists.names(type));
    this.removed = clean ? cleanLists(this.grammar, this.lists) : [];
    this.derived = derive && derives ? deriveNames(this.grammar, this.lists) : [];
    for (const { name, refusedAs } of this.derived) if (!refusedAs) this.lists.add(derives as string, name);
  }

  /** The names that together explain the words best. */
  label(words: readonly Word[], listed = this.lists.find(words)): Label[] {
    const ending = Map.groupBy([...this.#listed(listed), ...this.#parsed(words, listed)], ({ end }) => end);
    const scores = new Float64Array(words.length + 1);
    const last: (Candidate | undefined)[] = [];
    for (let end = 1; end <= words.length; end++) {
      scores[end] = scores[end - 1];
      for (const candidate of ending.get(end) ?? []) {
        const score = scores[candidate.start] + candidate.score + WORTH.name;
        if (score > scores[end]) [scores[end], last[end]] = [score, candidate];
      }
    }
    const labels: Label[] = [];
    for (let end = words.length; end > 0; end = last[end]?.start ?? end - 1) {
      const label = last[end];
      if (label) labels.push(label);
    }
    return labels.reverse();
  }

  #listed(listed: readonly Listed[]): Candidate[] {
    const { trust } = this.grammar.rules;
    return listed.map(({ start, end, types }) => {
      const type = trust.find((each) => types.includes(each)) ?? types[0];
      const kind = `${types.length > 1 ? "shared" : "listed"} ${type} ${end - start > 1 ? "phrase" : "word"}`;
      return { start, end, type, kind, score: WORTH.known * (end - start) };
    });
  }

  /** Rows that follow a pattern, and rows of the open class alone, which may be of the derived type. */
  #parsed(words: readonly Word[], listed: readonly Listed[]): Candidate[] {
    const { grammar } = this;
    const { type, derives, open } = grammar.rules;
    const folded = words.map((word) => word.folded);
    const known = this.#knownOpen(listed);
    const found: Candidate[] = [];
    eachRow(words, (start, end) => {
      const row = folded.slice(start, end);
      const length = row.length;
      if (derives && row.every((word) => grammar.isOpen(word))) {
        found.push({ start, end, type: derives, kind: `loose ${derives}`, score: WORTH.loose * length });
      }
      const parse = grammar.parse(row);
      if (!parse) return;
      const guesses = parse.guesses.filter((at) => !known(start, end, start + at));
      // One unknown word may fill the open class. Beside a known one, it is more likely another name.
      const [at] = guesses;
      const alone = parse.classes[at - 1] !== open && parse.classes[at + 1] !== open;
      const unknown = at !== undefined && grammar.classesOf(row[at]).length === 0 && !grammar.isOutside(row[at]);
      if (guesses.length > 1 || (guesses.length === 1 && !(alone && unknown))) return;
      const score = WORTH.known * (length - guesses.length) + WORTH.guessed * guesses.length + Math.log(parse.share);
      found.push({ start, end, type, kind: `${guesses.length > 0 ? "guessed" : "parsed"} ${type}`, score });
    });
    return found;
  }

  /** Tells whether a word is part of a name of the derived type that lies within a row. */
  #knownOpen(listed: readonly Listed[]): (start: number, end: number, word: number) => boolean {
    const { derives = "" } = this.grammar.rules;
    const around = new Map<number, Listed[]>();
    for (const name of listed.filter(({ types }) => types.includes(derives))) {
      for (let word = name.start; word < name.end; word++) around.getOrInsert(word, []).push(name);
    }
    return (start, end, word) => around.get(word)?.some((name) => name.start >= start && name.end <= end) ?? false;
  }
}
